package dev.orrery.ecs;

import java.util.Arrays;

/** Hands out entity ids, and knows where each entity's row is. */
final class Entities {
    /*
     * One long for each slot, so that finding an entity costs one cache miss:
     *
     *   living:  0 | generation (26) | doomed (1) | chunk (26) | row (10)
     *   free:    1 | generation (26) | the next free slot (37)
     *
     * A free slot is negative, so its top bits match no id. A slot whose generations are used up is never reused.
     */

    private static final int ROW_BITS = 10;
    private static final long DOOMED = 1L << 36;
    private static final int GENERATION_SHIFT = 37;
    private static final long LAST_GENERATION = (1 << 26) - 1;

    private final int limit;
    /** Slot zero belongs to {@link Entity#NONE}. */
    private long[] slots = {-1};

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

    /** Returns a new id, which must be placed at once. */
    long allocate() {
        int index = firstFree;
        long generation = 1;
        if (index != 0) {
            firstFree = (int) slots[index];
            generation = (slots[index] >>> GENERATION_SHIFT & LAST_GENERATION) + 1;
        } else {
            if (used == slots.length) {
                slots = Arrays.copyOf(slots, Math.max(64, used + used / 2));
                Arrays.fill(slots, used, slots.length, -1);
            }
            index = used++;
        }
        count++;
        return generation << 32 | index;
    }

    void place(long entity, Chunk chunk, int row) {
        slots[(int) entity] = (entity >>> 32) << GENERATION_SHIFT | (long) chunk.index() << ROW_BITS | row;
    }

    void free(long entity) {
        long generation = entity >>> 32;
        slots[(int) entity] = Long.MIN_VALUE | generation << GENERATION_SHIFT | firstFree;
        if (generation < LAST_GENERATION) {
            firstFree = (int) entity;
        }
        count--;
    }

    boolean isAlive(long entity) {
        int index = (int) entity;
        return index >= 0 && index < slots.length && slots[index] >> GENERATION_SHIFT == entity >>> 32;
    }

    /** Returns the slot of a living entity, for {@link #chunkIn} and {@link #rowIn}. */
    long locate(long entity) {
        if (!isAlive(entity)) {
            throw notAlive(entity);
        }
        return slots[(int) entity];
    }

    private static IllegalArgumentException notAlive(long entity) {
        return new IllegalArgumentException("Cannot use " + Entity.toString(entity) + ": "
                + (entity < 0
                        ? "it comes from a command buffer, and only commands understand it."
                        : "it is not alive in this world. Check isAlive() first."));
    }

    static int chunkIn(long slot) {
        return (int) ((slot & (DOOMED - 1)) >>> ROW_BITS);
    }

    static int rowIn(long slot) {
        return (int) slot & (Chunk.MAX_ROWS - 1);
    }

    long at(int index) {
        return index < 0 || index >= slots.length || slots[index] < 0
                ? Entity.NONE
                : slots[index] >>> GENERATION_SHIFT << 32 | index;
    }

    /** Marks a living entity as being destroyed, until it next moves. Returns false if it already was. */
    boolean doom(long entity) {
        long slot = locate(entity);
        slots[(int) entity] = slot | DOOMED;
        return (slot & DOOMED) == 0;
    }
}
