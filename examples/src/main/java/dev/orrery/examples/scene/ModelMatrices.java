package dev.orrery.examples.scene;

import dev.orrery.ecs.World;
import dev.orrery.examples.gltf.GltfAnimation;
import dev.orrery.examples.gltf.GltfNode;
import dev.orrery.examples.gltf.GltfScene;
import dev.orrery.loop.EngineLoop;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;

/** Finds the world matrices of a glTF scene at one moment, by ticking a loop once. */
public final class ModelMatrices {
    private ModelMatrices() {}

    /** Returns a matrix for each of {@link GltfScene#nodes}. With no animation, they are at rest. */
    public static List<Matrix4x3f> resolve(GltfScene model, @Nullable GltfAnimation animation, float seconds) {
        World world = new World();
        Transforms transforms = Transforms.of(world);
        Hierarchy hierarchy = Hierarchy.of(world);
        long[] entities = new long[model.nodes().size()];
        float[] pose = new float[LocalTransform.FLOATS];
        for (int i = 0; i < entities.length; i++) {
            GltfNode node = model.nodes().get(i);
            entities[i] = transforms.create();
            node.restPose(pose, 0);
            transforms.setPose(entities[i], pose, 0);
            if (node.parent() != GltfNode.NONE) {
                hierarchy.setParent(entities[i], entities[node.parent()]);
            }
        }

        EngineLoop.Builder builder = EngineLoop.builder().world(world).add(new TransformSystem());
        if (animation != null) {
            for (int node : animation.animatedNodes()) {
                AnimationSystem.animate(world, entities[node], 0, node);
            }
            builder.add(new AnimationSystem(
                    new SceneClock(), (copy, node, now, dest, at) -> animation.sample(node, seconds, dest, at)));
        }
        try (EngineLoop loop = builder.build()) {
            loop.tick(Simulation.TICK_NANOS);
        }
        return Arrays.stream(entities)
                .mapToObj(entity -> transforms.worldMatrix(entity, new Matrix4x3f()))
                .toList();
    }
}
