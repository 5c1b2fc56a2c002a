package dev.orrery.motion;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.ComputedTransforms;
import dev.orrery.transform.Hierarchy;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Sorts a list of entities into waves, each of which has its listed ancestors in earlier ones. Roots need no wave.
 * Threads may call {@link #list}, and later {@link #link}, for different entries at once.
 */
final class WriteOrder {
    // What an entry has for an ancestor, if not the entry of its nearest listed ancestor.
    private static final int ROOT = -1;
    private static final int UNLISTED_ANCESTORS = -2;
    private static final int BELOW_COMPUTED = -3;

    private static final int UNKNOWN_WAVE = -1;
    private static final int LAST_WAVE = Integer.MAX_VALUE;

    private final Hierarchy hierarchy;
    private final ComputedTransforms computed;
    private final AtomicInteger highestUnlisted = new AtomicInteger();

    /** By entity index. It is never cleared, so a value counts only if that entry names the entity. */
    private int[] entryOf = {};

    private int[] ancestors = {};
    private int[] waveOf = {};
    private int[] sorted = {};
    private int[] starts = {};
    private int count;
    private boolean hasChildren;

    WriteOrder(World world) {
        hierarchy = Hierarchy.of(world);
        computed = ComputedTransforms.of(world);
    }

    /** Returns a capacity that spares a growing list from allocating each time. */
    static int withSpare(int size) {
        return size + size / 4;
    }

    int entryCapacity() {
        return ancestors.length;
    }

    int indexCapacity() {
        return entryOf.length;
    }

    void begin(int entries) {
        count = entries;
        hasChildren = false;
        if (ancestors.length < entries) {
            ancestors = new int[withSpare(entries)];
        }
    }

    void list(long entity, int entry) {
        int index = Entity.index(entity);
        if (index < entryOf.length) {
            entryOf[index] = entry;
        } else {
            highestUnlisted.accumulateAndGet(index, Math::max);
        }
    }

    /** Makes room for the entities that did not fit. If there were any it returns true, and all must be listed again. */
    boolean grow() {
        int highest = highestUnlisted.getAndSet(0);
        if (highest < entryOf.length || highest == 0) {
            return false;
        }
        entryOf = new int[withSpare(highest + 1)];
        return true;
    }

    /** Finds an entry's ancestor, once all are listed. Of two entries for one entity, one has been overwritten by then. */
    void link(long[] entities, int entry) {
        long entity = entities[entry];
        if (entryOf[Entity.index(entity)] != entry) {
            throw new IllegalArgumentException(
                    Entity.toString(entity) + " is listed twice for write-back. Give each entity one pose.");
        }
        long parent = hierarchy.parent(entity);
        if (parent == Entity.NONE) {
            ancestors[entry] = ROOT;
            return;
        }
        ancestors[entry] = ancestorFrom(parent, entities);
        if (!hasChildren) {
            hasChildren = true;
        }
    }

    private int ancestorFrom(long parent, long[] entities) {
        for (long above = parent; above != Entity.NONE; above = hierarchy.parent(above)) {
            if (computed.isComputed(above)) {
                return BELOW_COMPUTED;
            }
            int index = Entity.index(above);
            int entry = index < entryOf.length ? entryOf[index] : count;
            if (entry < count && entities[entry] == above) {
                return entry;
            }
        }
        return UNLISTED_ANCESTORS;
    }

    boolean hasChildren() {
        return hasChildren;
    }

    boolean isRoot(int entry) {
        return ancestors[entry] == ROOT;
    }

    /** Returns the entry of the nearest listed ancestor, or a negative number. */
    int ancestor(int entry) {
        return ancestors[entry];
    }

    /**
     * Sorts the entries, and returns the number of waves. One more follows, of all that lie below a computed entity,
     * with ancestors first.
     */
    int sort(long[] entities) {
        if (waveOf.length < count) {
            waveOf = new int[withSpare(count)];
            sorted = new int[waveOf.length];
        }
        Arrays.fill(waveOf, 0, count, UNKNOWN_WAVE);
        int waves = 0;
        for (int entry = 0; entry < count; entry++) {
            if (!isRoot(entry) && numberWaves(entry) != LAST_WAVE) {
                waves = Math.max(waves, waveOf[entry] + 1);
            }
        }
        int keys = waves + 1;
        for (int entry = 0; entry < count; entry++) {
            if (waveOf[entry] == LAST_WAVE) {
                waveOf[entry] = waves + hierarchy.depth(entities[entry]);
                keys = Math.max(keys, waveOf[entry] + 1);
            }
        }
        // A counting sort, since the library's may allocate. It counts two cells along, so that filling leaves each
        // start.
        if (starts.length < keys + 2) {
            starts = new int[withSpare(keys + 2)];
        }
        Arrays.fill(starts, 0, keys + 2, 0);
        for (int entry = 0; entry < count; entry++) {
            if (!isRoot(entry)) {
                starts[waveOf[entry] + 2]++;
            }
        }
        for (int key = 2; key < keys + 2; key++) {
            starts[key] += starts[key - 1];
        }
        for (int entry = 0; entry < count; entry++) {
            if (!isRoot(entry)) {
                sorted[starts[waveOf[entry] + 1]++] = entry;
            }
        }
        starts[waves + 1] = starts[keys];
        return waves;
    }

    /** Numbers an entry and its ancestors, each once in all, with {@link #sorted} as the stack. Returns the entry's wave. */
    private int numberWaves(int entry) {
        int depth = 0;
        for (int at = entry; at >= 0 && !isRoot(at) && waveOf[at] == UNKNOWN_WAVE; at = ancestors[at]) {
            sorted[depth++] = at;
        }
        while (depth > 0) {
            int at = sorted[--depth];
            int ancestor = ancestors[at];
            int before = ancestor >= 0 ? waveOf[ancestor] : ancestor == BELOW_COMPUTED ? LAST_WAVE : UNKNOWN_WAVE;
            waveOf[at] = before == LAST_WAVE ? LAST_WAVE : before == UNKNOWN_WAVE ? 0 : before + 1;
        }
        return waveOf[entry];
    }

    int waveStart(int wave) {
        return starts[wave];
    }

    int sorted(int position) {
        return sorted[position];
    }
}
