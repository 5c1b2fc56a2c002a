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
    // What an entry has for an anchor, if not the entry of its nearest listed ancestor.
    private static final int ROOT = -1;
    private static final int UNLISTED_ANCESTORS = -2;
    private static final int BELOW_COMPUTED = -3;

    private static final int UNKNOWN_WAVE = -1;
    private static final int LAST_WAVE = Integer.MAX_VALUE;

    private final Hierarchy hierarchy;
    private final ComputedTransforms computed;
    private final AtomicInteger highestUnplaced = new AtomicInteger();

    /** By entity index. It is never cleared, so a value counts only if that entry names the entity. */
    private int[] entryOf = {};

    private int[] anchors = {};
    private int[] waveOf = {};
    private int[] sorted = {};
    private int[] starts = {};
    private int[] depthOf = {};
    private int[] depthStarts = {};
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

    void begin(int entries) {
        count = entries;
        hasChildren = false;
        if (anchors.length < entries) {
            anchors = new int[withSpare(entries)];
        }
    }

    void list(long entity, int entry) {
        int index = Entity.index(entity);
        if (index < entryOf.length) {
            entryOf[index] = entry;
        } else {
            highestUnplaced.accumulateAndGet(index, Math::max);
        }
    }

    /** Makes room for the entities that did not fit. If there were any it returns true, and all must be listed again. */
    boolean grow() {
        int highest = highestUnplaced.getAndSet(0);
        if (highest < entryOf.length || highest == 0) {
            return false;
        }
        entryOf = new int[withSpare(highest + 1)];
        return true;
    }

    /** Finds an entry's anchor, once all are listed. Of two entries for one entity, one has lost its place by then. */
    void link(long[] entities, int entry) {
        long entity = entities[entry];
        if (entryOf[Entity.index(entity)] != entry) {
            throw new IllegalArgumentException(
                    Entity.toString(entity) + " is listed twice for write-back. Give each entity one pose.");
        }
        long parent = hierarchy.parent(entity);
        if (parent == Entity.NONE) {
            anchors[entry] = ROOT;
            return;
        }
        anchors[entry] = anchorFrom(parent, entities);
        if (!hasChildren) {
            hasChildren = true;
        }
    }

    private int anchorFrom(long parent, long[] entities) {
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
        return anchors[entry] == ROOT;
    }

    /** Returns the entry of the nearest listed ancestor, or a negative number. */
    int anchor(int entry) {
        return anchors[entry];
    }

    long parent(long entity) {
        return hierarchy.parent(entity);
    }

    /**
     * Sorts the entries, and returns the number of waves. One more follows, of all that lie below a computed entity,
     * with ancestors first.
     */
    int sort(long[] entities) {
        if (waveOf.length < count) {
            waveOf = new int[withSpare(count)];
            sorted = new int[waveOf.length];
            starts = new int[waveOf.length + 3];
        }
        Arrays.fill(waveOf, 0, count, UNKNOWN_WAVE);
        int waves = 0;
        for (int entry = 0; entry < count; entry++) {
            if (!isRoot(entry) && numberWaves(entry) != LAST_WAVE) {
                waves = Math.max(waves, waveOf[entry] + 1);
            }
        }
        // A counting sort, two places along, so that filling the waves leaves each start in its own place.
        Arrays.fill(starts, 0, waves + 3, 0);
        for (int entry = 0; entry < count; entry++) {
            if (!isRoot(entry)) {
                starts[Math.min(waveOf[entry], waves) + 2]++;
            }
        }
        for (int wave = 2; wave < waves + 3; wave++) {
            starts[wave] += starts[wave - 1];
        }
        for (int entry = 0; entry < count; entry++) {
            if (!isRoot(entry)) {
                sorted[starts[Math.min(waveOf[entry], waves) + 1]++] = entry;
            }
        }
        if (starts[waves + 1] > starts[waves]) {
            sortLastWave(starts[waves], entities);
        }
        return waves;
    }

    /** A counting sort by depth, since the library's sorts may allocate. */
    private void sortLastWave(int start, long[] entities) {
        if (depthOf.length < count) {
            depthOf = new int[withSpare(count)];
        }
        int deepest = 0;
        for (int entry = 0; entry < count; entry++) {
            if (waveOf[entry] == LAST_WAVE) {
                depthOf[entry] = hierarchy.depth(entities[entry]);
                deepest = Math.max(deepest, depthOf[entry]);
            }
        }
        if (depthStarts.length < deepest + 2) {
            depthStarts = new int[withSpare(deepest + 2)];
        }
        Arrays.fill(depthStarts, 0, deepest + 2, 0);
        for (int entry = 0; entry < count; entry++) {
            if (waveOf[entry] == LAST_WAVE) {
                depthStarts[depthOf[entry] + 1]++;
            }
        }
        for (int depth = 1; depth <= deepest; depth++) {
            depthStarts[depth] += depthStarts[depth - 1];
        }
        for (int entry = 0; entry < count; entry++) {
            if (waveOf[entry] == LAST_WAVE) {
                sorted[start + depthStarts[depthOf[entry]]++] = entry;
            }
        }
    }

    /** Numbers an entry and its anchors, each once in all, with {@link #sorted} as the stack. Returns the entry's wave. */
    private int numberWaves(int entry) {
        int depth = 0;
        for (int at = entry; at >= 0 && !isRoot(at) && waveOf[at] == UNKNOWN_WAVE; at = anchors[at]) {
            sorted[depth++] = at;
        }
        while (depth > 0) {
            int at = sorted[--depth];
            int anchor = anchors[at];
            int before = anchor >= 0 ? waveOf[anchor] : anchor == BELOW_COMPUTED ? LAST_WAVE : UNKNOWN_WAVE;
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
