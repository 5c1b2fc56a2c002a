package dev.orrery.render.internal.index;

import dev.orrery.ecs.Entity;
import java.util.Arrays;

/**
 * Finds entities in an array. The table is built by the first question after a change, so a program that never asks pays
 * nothing. Any number of threads may ask at once; the other methods are for the one thread that writes the array.
 */
public final class EntityPositions {
    // Chains of positions, each stored as one more than it is. The table's length is a power of two.
    private int[] heads = new int[0];
    private int[] next = heads;
    private int mask;

    /** Written after the table, so a thread that reads true sees all of that. */
    private volatile boolean built;

    /** Notes that the array has changed. */
    public void invalidate() {
        if (built) {
            built = false;
        }
    }

    /** As {@link #invalidate}, and gives back the table's memory. */
    public void release() {
        invalidate();
        heads = next = new int[0];
    }

    /** Returns where an entity is among the first {@code count} of the array, or -1. */
    public int find(long entity, long[] entities, int count) {
        if (count == 0) {
            return -1;
        }
        if (!built) {
            build(entities, count);
        }
        int position = heads[hash(entity)] - 1;
        while (position >= 0 && entities[position] != entity) {
            position = next[position] - 1;
        }
        return position;
    }

    private synchronized void build(long[] entities, int count) {
        if (built) {
            return;
        }
        if (next.length < entities.length) {
            heads = new int[2 * Integer.highestOneBit(entities.length)];
            next = new int[entities.length];
        }
        mask = 2 * Integer.highestOneBit(count) - 1;
        Arrays.fill(heads, 0, mask + 1, 0);
        for (int position = 0; position < count; position++) {
            int chain = hash(entities[position]);
            next[position] = heads[chain];
            heads[chain] = position + 1;
        }
        built = true;
    }

    /** Entities that were created together stay in one cache line. */
    private int hash(long entity) {
        int index = Entity.index(entity);
        return (index + (int) (((index >>> 4) * 0x9E37_79B9_7F4A_7C15L) >>> 32)) & mask;
    }
}
