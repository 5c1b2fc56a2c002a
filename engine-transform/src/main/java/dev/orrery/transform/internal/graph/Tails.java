package dev.orrery.transform.internal.graph;

import dev.orrery.ecs.ArrayChanges;
import java.util.Arrays;

/**
 * How many entities are in each level's tail. A tail holds descendants of its level, of any depth, and the pass computes
 * it on one thread, right after that level. It is for where a level would have too few rows to pay for its chunks: deep in
 * a chain, and below the roots of a small world.
 */
public final class Tails {
    /** From here on, every level has one. Skeletons and scene graphs end above it, and so are wholly in parallel levels. */
    static final int FIRST_DEEP = 32;

    /** A pass looks at all of a tail, which at this size takes about a microsecond. What does not fit starts the next level. */
    public static final int MOST_ROWS = 256;

    /** A world becomes small at this many entities, and large past twice as many, so that a wavering count moves no rows. */
    private static final int SMALL_WORLD = 512;

    final ArrayChanges<int[]> changes = new ArrayChanges<>(int[]::new);
    /** By level. */
    int[] sizes = new int[0];

    boolean smallWorld = true;

    /** Returns the partition of a level's chunks, or of its tail's. */
    static int partition(int level, boolean tail) {
        return 2 * level + (tail ? 1 : 0);
    }

    public static int levelOf(int partition) {
        return partition >> 1;
    }

    public static boolean isTail(int partition) {
        return (partition & 1) != 0;
    }

    /** Takes note of the world's size, and returns whether the roots have thereby gained their tail or lost it. */
    boolean followWorldSize(int entities) {
        boolean was = smallWorld;
        smallWorld = entities <= (was ? 2 * SMALL_WORLD : SMALL_WORLD);
        return smallWorld != was;
    }

    boolean exists(int level) {
        return level >= FIRST_DEEP || (level == 0 && smallWorld);
    }

    boolean hasRoom(int level) {
        return level >= sizes.length || sizes[level] < MOST_ROWS;
    }

    /** Notes that a partition has gained entities, or lost them. */
    void count(int partition, int more) {
        if (isTail(partition)) {
            int level = levelOf(partition);
            if (level >= sizes.length) {
                sizes = Arrays.copyOf(sizes, 2 * level + 1);
            }
            changes.mark(level);
            sizes[level] += more;
        }
    }

    /** There are no more levels than entities. */
    void trim(int indexLimit) {
        if (SideArrays.isOversized(sizes.length, indexLimit)) {
            sizes = Arrays.copyOf(sizes, indexLimit);
        }
    }
}
