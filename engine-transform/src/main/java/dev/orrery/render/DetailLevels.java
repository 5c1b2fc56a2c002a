package dev.orrery.render;

import dev.orrery.ecs.SaveReader;
import dev.orrery.ecs.SaveWriter;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/**
 * Which mesh keys give way to others at a distance, for {@link Cameras#setDetailLevels}. An entity keeps its own key and
 * bounds, and each camera's list has it under the key for its {@linkplain DrawList#distance distance}. The choice depends
 * on nothing else, so it repeats. Immutable; any thread may use it, in any number of worlds.
 */
public final class DetailLevels {
    /** Replaces no key. A new camera has this. */
    public static final DetailLevels NONE = builder().build();

    private static final int SAVED_BYTES = 12;

    // The levels, in order of mesh key and then of distance. One more key, which no mesh has, ends the last key's.
    private final int[] meshes;
    private final float[] distances;
    private final int[] replacements;

    /** An open hash table of each key's first level, and -1 where it is empty. */
    private final int[] firstLevels;

    private final int shift;

    private DetailLevels(Map<Integer, Map<Float, Integer>> levels) {
        int count = levels.values().stream().mapToInt(Map::size).sum();
        meshes = new int[count + 1];
        distances = new float[count];
        replacements = new int[count];
        firstLevels = new int[4 * Integer.highestOneBit(levels.size() + 1)];
        shift = Integer.numberOfLeadingZeros(firstLevels.length - 1);
        Arrays.fill(firstLevels, -1);
        int level = 0;
        for (Map.Entry<Integer, Map<Float, Integer>> mesh : levels.entrySet()) {
            firstLevels[slotOf(mesh.getKey())] = level;
            for (Map.Entry<Float, Integer> each : mesh.getValue().entrySet()) {
                meshes[level] = mesh.getKey();
                distances[level] = each.getKey();
                replacements[level++] = each.getValue();
            }
        }
        meshes[count] = -1;
    }

    /** Starts a table with no levels. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the key that is drawn for a mesh key at a distance. */
    public int meshAt(int mesh, float distance) {
        int drawn = mesh;
        int level = firstLevels[slotOf(mesh)];
        for (; level >= 0 && meshes[level] == mesh && distances[level] <= distance; level++) {
            drawn = replacements[level];
        }
        return drawn;
    }

    private int slotOf(int mesh) {
        int slot = (mesh * 0x9E37_79B9) >>> shift;
        while (firstLevels[slot] >= 0 && meshes[firstLevels[slot]] != mesh) {
            slot = (slot + 1) & (firstLevels.length - 1);
        }
        return slot;
    }

    boolean isEmpty() {
        return distances.length == 0;
    }

    void write(SaveWriter out) {
        out.writeInt(distances.length);
        for (int level = 0; level < distances.length; level++) {
            out.writeInt(meshes[level]);
            out.writeFloat(distances[level]);
            out.writeInt(replacements[level]);
        }
    }

    static DetailLevels read(SaveReader in) {
        Builder builder = builder();
        for (int left = in.readCount(SAVED_BYTES); left > 0; left--) {
            builder.add(in.readInt(), in.readFloat(), in.readInt());
        }
        return builder.build();
    }

    /** Collects levels, in any order. For one thread at a time. */
    public static final class Builder {
        private final Map<Integer, Map<Float, Integer>> levels = new TreeMap<>();

        private Builder() {}

        /**
         * Has the entities with a mesh key drawn under another from a distance on, up to their key's next level. The
         * replacement's own levels do not apply to them.
         *
         * @throws IllegalArgumentException if a key is not from 0 to {@link Renderable#maxMesh()}, the distance is negative
         *     or not finite, or the mesh has a level at that distance already
         */
        public Builder add(int mesh, float distance, int replacement) {
            if (Math.min(mesh, replacement) < 0 || Math.max(mesh, replacement) > Renderable.maxMesh()) {
                throw new IllegalArgumentException("The mesh keys of a level of detail must be from 0 to "
                        + Renderable.maxMesh() + ", but are " + mesh + " and " + replacement + ".");
            }
            if (!(distance >= 0 && distance <= Float.MAX_VALUE)) {
                throw new IllegalArgumentException("The distance of a level of detail of mesh " + mesh
                        + " must be finite and not negative, but is " + distance + ".");
            }
            // Adding zero turns -0 into 0, which the map would tell apart.
            if (levels.computeIfAbsent(mesh, key -> new TreeMap<>()).putIfAbsent(distance + 0f, replacement) != null) {
                throw new IllegalArgumentException(
                        "Mesh " + mesh + " has a level of detail at the distance " + distance + " already.");
            }
            return this;
        }

        /** Returns the table. */
        public DetailLevels build() {
            return new DetailLevels(levels);
        }
    }
}
