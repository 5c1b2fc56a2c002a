package dev.orrery.gltf;

import dev.orrery.ecs.World;
import dev.orrery.render.Renderable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which glTF mesh each mesh key of a world stands for. A model's meshes get a run of keys when it is first instantiated
 * there, downward from {@link Renderable#maxMesh}, so they clash neither with another model's nor with keys of your own
 * that count up from zero.
 *
 * <p>Add and remove models as you change the world's structure. At other times, any number of threads may read.
 */
public final class GltfMeshes {
    /* Both are indexed by the distance from the highest key. */
    private final BitSet taken = new BitSet();
    private @Nullable GltfMesh[] meshes = new GltfMesh[0];

    private final Map<GltfModel, Integer> firstKeys = new HashMap<>();

    private GltfMeshes() {}

    /** Returns the world's table. */
    public static GltfMeshes of(World world) {
        return world.service(GltfMeshes.class, unused -> new GltfMeshes());
    }

    /** Returns the mesh that has a key, or null if the key is not a model's. */
    public @Nullable GltfMesh mesh(int key) {
        int fromTop = Renderable.maxMesh() - key;
        return fromTop >= 0 && fromTop < meshes.length ? meshes[fromTop] : null;
    }

    /**
     * Gives a model its keys, unless it has them, and returns that of the first of its {@link GltfModel#meshes}. The keys
     * depend only on the order of adding and removing, so add models in one order wherever a saved world is loaded.
     *
     * @throws IllegalStateException if no run of keys is long enough
     */
    public int add(GltfModel model) {
        return firstKeys.computeIfAbsent(model, this::takeKeys);
    }

    /** Forgets a model whose copies are all gone, which frees its keys and lets it be collected. */
    public void remove(GltfModel model) {
        Integer firstKey = firstKeys.remove(model);
        if (firstKey != null) {
            int end = Renderable.maxMesh() - firstKey + 1;
            int start = end - model.meshes().size();
            taken.clear(start, end);
            Arrays.fill(meshes, start, end, null);
        }
    }

    private int takeKeys(GltfModel model) {
        int count = model.meshes().size();
        int start = taken.nextClearBit(0);
        for (int next = taken.nextSetBit(start); next >= 0 && next < start + count; next = taken.nextSetBit(start)) {
            start = taken.nextClearBit(next);
        }
        int end = start + count;
        if (end > Renderable.maxMesh() + 1) {
            throw new IllegalStateException("The world has no " + count + " mesh keys left for this model."
                    + " Call GltfMeshes.remove for models that are no longer used.");
        }
        if (end > meshes.length) {
            meshes = Arrays.copyOf(meshes, Math.max(end, 2 * meshes.length));
        }
        taken.set(start, end);
        for (int i = 0; i < count; i++) {
            meshes[end - 1 - i] = model.meshes().get(i);
        }
        return Renderable.maxMesh() + 1 - end;
    }
}
