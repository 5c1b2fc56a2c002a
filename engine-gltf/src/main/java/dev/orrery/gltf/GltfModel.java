package dev.orrery.gltf;

import dev.orrery.animation.Animators;
import dev.orrery.animation.ClipSet;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.World;
import dev.orrery.render.Renderable;
import dev.orrery.render.Renderables;
import dev.orrery.transform.Hierarchy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/** The scene of a glTF file, as a prefab with its clips, skins and meshes. Immutable: threads and worlds may share it. */
public final class GltfModel {
    private final Prefab prefab;
    private final List<GltfSkin> skins;
    /** From a mesh's index in the file to its place in {@link #meshes}. */
    private final Map<Integer, Integer> meshPlaces = new HashMap<>();

    GltfModel(Prefab prefab, List<GltfSkin> skins) {
        this.prefab = prefab;
        this.skins = skins;
        prefab.meshes().forEach(mesh -> meshPlaces.put(mesh.index(), meshPlaces.size()));
    }

    /**
     * Creates a copy in a world, and returns its root: an entity to place as you like, with the scene's root nodes as
     * its children. It has an animator if the file has animations. Each node has its name, its rest pose
     * and its skin, and one with a mesh is a {@link Renderable} whose key {@link GltfMeshes} explains.
     *
     * <p>This changes the world's structure, so call it between ticks or in an exclusive system.
     */
    public long instantiate(World world) {
        return instantiate(world, (node, entity) -> {});
    }

    /**
     * As {@link #instantiate(World)}, and tells a callback of each of the {@link #nodes} and its entity, in order. If that
     * throws, the copy is destroyed again.
     */
    public long instantiate(World world, ObjLongConsumer<GltfNode> onNode) {
        int firstKey = GltfMeshes.of(world).add(this);
        return Hierarchy.of(world).instantiate(prefab.world(), prefab.root(), (original, copy) -> {
            if (original != prefab.root()) {
                GltfNode node = prefab.nodeOf(original);
                if (node.mesh() != null && world.has(copy, Renderable.TYPE)) {
                    Renderables.of(world)
                            .setMesh(
                                    copy,
                                    firstKey + Renderables.of(prefab.world()).mesh(original));
                }
                onNode.accept(node, copy);
            }
        });
    }

    /**
     * Names the model, its clips and its skins as assets of a format, so that its copies can be saved, and returns the
     * builder. A load then gives their meshes the keys of the world that they come to. All the names begin with this one.
     */
    public SaveFormat.Builder register(SaveFormat.Builder format, String name) {
        format.asset(name, this).asset(name + "#clips", clips());
        prefab.skins().forEach((key, skin) -> format.asset(name + "#" + key, skin));
        return format;
    }

    int placeOfMesh(int index) {
        Integer place = meshPlaces.get(index);
        if (place == null) {
            throw new IllegalArgumentException("It shows meshes[" + index
                    + "], which the model's scene no longer has. Keep the old model under the old name.");
        }
        return place;
    }

    /** Returns the nodes depth first: parents before children, and siblings in the file's order. */
    public List<GltfNode> nodes() {
        return prefab.nodes();
    }

    /**
     * Returns a clip for each animation, in the file's order. One whose name is empty or repeated has "#" and its index
     * added. Morph weights are float tracks of their node's {@link GltfNode#target}.
     */
    public ClipSet clips() {
        return prefab.clips();
    }

    /**
     * Returns the weight of a morph target of a node, in the copy that has this root: the clips' if any has a track for
     * it, and otherwise the file's. In a system, declare that you read {@link Animators#TYPE}.
     *
     * @throws IndexOutOfBoundsException if the node's mesh has no such morph target
     */
    public float morphWeight(World world, long root, GltfNode node, int index) {
        return prefab.weights().isAnimated(node.target())
                ? Animators.of(world).getFloat(root, node.target(), index)
                : prefab.weights().atRest(node.target())[index];
    }

    /** Returns the meshes that the nodes use, in the order of their keys. */
    public List<GltfMesh> meshes() {
        return prefab.meshes();
    }

    /** Returns the skins whose joints are in the scene, in the file's order. */
    public List<GltfSkin> skins() {
        return skins;
    }
}
