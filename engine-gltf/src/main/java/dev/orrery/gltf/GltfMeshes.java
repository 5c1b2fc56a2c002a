package dev.orrery.gltf;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.World;
import dev.orrery.render.Renderable;
import dev.orrery.render.Renderables;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which glTF mesh each mesh key of a world stands for. A model's meshes get a run of keys when it is first instantiated
 * there, downward from {@link Renderable#maxMesh}, so they clash neither with another model's nor with keys of your own
 * that count up from zero.
 *
 * <p>Add and remove models as you change the world's structure. At other times, any number of threads may read.
 */
public final class GltfMeshes {
    /** On the entities that were given a mesh. It brings this table to any world that one is copied or loaded into. */
    static final ComponentType<Column> TAG = ComponentType.tag("GltfMesh").withSetUp(GltfMeshes::of);

    /* Both are indexed by the distance from the highest key. */
    private final BitSet taken = new BitSet();
    private @Nullable Owned[] meshes = new Owned[0];

    private final Map<GltfModel, Integer> firstKeys = new HashMap<>();

    private record Owned(GltfModel model, GltfMesh mesh) {}

    private final World world;

    private GltfMeshes(World world) {
        this.world = world;
        world.onCopy(this::carryKeys);
    }

    /** Returns the world's table. */
    public static GltfMeshes of(World world) {
        return world.service(GltfMeshes.class, GltfMeshes::new);
    }

    /** Returns the mesh that has a key, or null if the key is not a model's. */
    public @Nullable GltfMesh mesh(int key) {
        int fromTop = Renderable.maxMesh() - key;
        Owned owned = fromTop >= 0 && fromTop < meshes.length ? meshes[fromTop] : null;
        return owned == null ? null : owned.mesh;
    }

    /**
     * Gives a model its keys, unless it has them, and returns that of the first of its {@link GltfModel#meshes}.
     * Instantiating a model does this, and so does loading or copying entities that show it.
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

    /** Returns what gives the copies of another world's entities this world's keys for the same meshes. */
    private Consumer<long[]> carryKeys(World source, long[] originals) {
        GltfMeshes theirs = of(source);
        if (theirs == this || theirs.isEmpty()) {
            return copies -> {};
        }
        Renderables renderables = Renderables.of(world);
        int[] keys = Arrays.stream(originals)
                .mapToInt(each -> source.has(each, Renderable.TYPE)
                        ? Renderables.of(source).mesh(each)
                        : -1)
                .toArray();
        return copies -> {
            for (int i = 0; i < copies.length; i++) {
                GltfMesh mesh = theirs.mesh(keys[i]);
                // An add hook may have given the copy another mesh.
                if (mesh != null
                        && world.isAlive(copies[i])
                        && world.has(copies[i], Renderable.TYPE)
                        && renderables.mesh(copies[i]) == keys[i]) {
                    GltfModel model = theirs.model(keys[i]);
                    renderables.setMesh(copies[i], add(model) + model.placeOfMesh(mesh.index()));
                }
            }
        };
    }

    boolean isEmpty() {
        return firstKeys.isEmpty();
    }

    /** The key must be a model's. */
    GltfModel model(int key) {
        return Objects.requireNonNull(meshes[Renderable.maxMesh() - key]).model;
    }

    /** Throws as adding some models in this order would, and changes nothing. */
    void checkRoom(List<GltfModel> models) {
        BitSet trial = (BitSet) taken.clone();
        for (GltfModel model : models) {
            if (!firstKeys.containsKey(model)) {
                takeRun(trial, model.meshes().size());
            }
        }
    }

    private int takeKeys(GltfModel model) {
        int count = model.meshes().size();
        int end = takeRun(taken, count);
        if (end > meshes.length) {
            meshes = Arrays.copyOf(meshes, Math.max(end, 2 * meshes.length));
        }
        for (int i = 0; i < count; i++) {
            meshes[end - 1 - i] = new Owned(model, model.meshes().get(i));
        }
        return Renderable.maxMesh() + 1 - end;
    }

    /** Sets the first run of clear bits that is long enough, and returns its end. */
    private static int takeRun(BitSet taken, int count) {
        int start = taken.nextClearBit(0);
        for (int next = taken.nextSetBit(start); next >= 0 && next < start + count; next = taken.nextSetBit(start)) {
            start = taken.nextClearBit(next);
        }
        int end = start + count;
        if (end > Renderable.maxMesh() + 1) {
            throw new IllegalStateException("The world has no " + count + " mesh keys left for this model."
                    + " Call GltfMeshes.remove for models that are no longer used.");
        }
        taken.set(start, end);
        return end;
    }
}
