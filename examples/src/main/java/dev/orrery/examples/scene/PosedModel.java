package dev.orrery.examples.scene;

import dev.orrery.animation.AnimationSystem;
import dev.orrery.animation.Animators;
import dev.orrery.animation.Skin;
import dev.orrery.animation.Skins;
import dev.orrery.ecs.World;
import dev.orrery.gltf.GltfModel;
import dev.orrery.gltf.GltfSkin;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;

/** One copy of a model in a world of its own, at rest at first. A node is named by its position. For one thread. */
public final class PosedModel {
    private final World world = new World();
    private final Transforms transforms = Transforms.of(world);
    private final AnimationSystem animation = new AnimationSystem();
    private final TransformSystem pass = new TransformSystem();
    private final List<Long> entities = new ArrayList<>();
    private final Map<Integer, Long> byIndex = new HashMap<>();
    private final long root;

    /** Instantiates the model. */
    public PosedModel(GltfModel model) {
        root = model.instantiate(world, (node, entity) -> {
            entities.add(entity);
            byIndex.put(node.index(), entity);
        });
    }

    /** Takes the pose of a clip that plays once, and so holds its first key before that and its last after. */
    public void hold(String clip, double seconds) {
        Animators.of(world).playOnce(root, clip);
        seek(seconds);
    }

    /** Takes the pose of a clip that loops. */
    void loop(String clip, double seconds) {
        Animators.of(world).play(root, clip);
        seek(seconds);
    }

    private void seek(double seconds) {
        Animators.of(world).seek(root, seconds);
        animation.advance(world, 0);
    }

    float[] pose(int node, float[] dest) {
        return transforms.pose(entities.get(node), dest, 0);
    }

    /** Returns the world matrix of each node. */
    public List<Matrix4x3f> worldMatrices() {
        pass.resolve(world);
        return entities.stream()
                .map(entity -> transforms.worldMatrix(entity, new Matrix4x3f()))
                .toList();
    }

    /** Returns each joint's world matrix times its inverse bind matrix, whether or not a mesh uses the skin. */
    public List<Matrix4x3f> jointMatrices(GltfSkin skin) {
        Skins skins = Skins.of(world);
        long holder = transforms.create();
        long[] joints = skin.joints().stream().mapToLong(byIndex::get).toArray();
        skins.add(holder, Skin.of(skin.inverseBindMatrices(), new Vector3f(), new Vector3f()), joints);
        pass.resolve(world);
        List<Matrix4x3f> matrices = IntStream.range(0, joints.length)
                .mapToObj(joint -> skins.jointMatrix(holder, joint, new Matrix4x3f()))
                .toList();
        world.destroy(holder);
        return matrices;
    }
}
