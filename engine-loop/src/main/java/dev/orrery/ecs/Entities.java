package dev.orrery.ecs;

import java.util.Arrays;

/** Hands out entity ids, and knows where each entity's row is. */
final class Entities {
    /*
     * One long for each index, so that finding an entity costs one cache miss:
     *
     *   living:  0 | generation (26) | doomed (1) | chunk (26) | row (10)
     *   free:    1 | generation (26) | the next free index (37)
     *
     * A free entry is negative, so its top bits match no id. An index whose generations are used up is never reused.
     */

    private static final int ROW_BITS = 10;
    private static final long DOOMED = 1L << 36;
    private static final int GENERATION_SHIFT = 37;
    private static final long LAST_GENERATION = (1 << 26) - 1;

    private final int limit;
    /** Index zero belongs to {@link Entity#NONE}. */
    private long[] entries = {-1};

    private int used = 1;
    private int firstFree;
    private int count;

    Entities(int limit) {
        this.limit = limit;
    }

    int count() {
        return count;
    }

    void checkRoomFor(int more) {
        if (more > limit - count) {
            throw new IllegalStateException("A world holds at most " + limit + " entities, and this one has " + count
                    + ". Destroy some first.");
        }
    }

    /** Returns a new id, which must be given a row at once. */
    long allocate() {
        int index = firstFree;
        long generation = 1;
        if (index != 0) {
            firstFree = (int) entries[index];
            generation = (entries[index] >>> GENERATION_SHIFT & LAST_GENERATION) + 1;
        } else {
            if (used == entries.length) {
                entries = Arrays.copyOf(entries, Math.max(64, used + used / 2));
                Arrays.fill(entries, used, entries.length, -1);
            }
            index = used++;
        }
        count++;
        return generation << 32 | index;
    }

    void setRow(long entity, Chunk chunk, int row) {
        entries[(int) entity] = (entity >>> 32) << GENERATION_SHIFT | (long) chunk.index() << ROW_BITS | row;
    }

    void free(long entity) {
        long generation = entity >>> 32;
        entries[(int) entity] = Long.MIN_VALUE | generation << GENERATION_SHIFT | firstFree;
        if (generation < LAST_GENERATION) {
            firstFree = (int) entity;
        }
        count--;
    }

    boolean isAlive(long entity) {
        int index = (int) entity;
        return index >= 0 && index < entries.length && entries[index] >> GENERATION_SHIFT == entity >>> 32;
    }

    /** Returns the entry of a living entity, for {@link #chunkIn} and {@link #rowIn}. */
    long locate(long entity) {
        if (!isAlive(entity)) {
            throw notAlive(entity);
        }
        return entries[(int) entity];
    }

    private static IllegalArgumentException notAlive(long entity) {
        return new IllegalArgumentException("Cannot use " + Entity.toString(entity) + ": "
                + (entity < 0
                        ? "it comes from a command buffer, and only commands understand it."
                        : "it is not alive in this world. Check isAlive() first."));
    }

    static int chunkIn(long entry) {
        return (int) ((entry & (DOOMED - 1)) >>> ROW_BITS);
    }

    static int rowIn(long entry) {
        return (int) entry & (Chunk.MAX_ROWS - 1);
    }

    long at(int index) {
        return index < 0 || index >= entries.length || entries[index] < 0
                ? Entity.NONE
                : entries[index] >>> GENERATION_SHIFT << 32 | index;
    }

    /** Marks a living entity as being destroyed, until it next moves. Returns false if it already was. */
    boolean doom(long entity) {
        long entry = locate(entity);
        entries[(int) entity] = entry | DOOMED;
        return (entry & DOOMED) == 0;
    }
}
