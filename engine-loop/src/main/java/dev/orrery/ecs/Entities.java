package dev.orrery.ecs;

import dev.orrery.ecs.internal.AccessGuard;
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
     *
     * For the array to shrink, the living must gather at its start. So once most have died, only the indices below a
     * ceiling are reused. Free ones at the end are then forgotten, and start again above the newest of their generations.
     */

    private static final int ROW_BITS = 10;
    private static final long DOOMED = 1L << 36;
    private static final int GENERATION_SHIFT = 37;
    private static final long LAST_GENERATION = (1 << 26) - 1;

    /** Fewer indices than this are not worth giving back. */
    private static final int FEW = 4096;

    private static final long[] NO_ENTRIES = {};

    private final AccessGuard guard;
    private final int limit;
    private final ArrayChanges<long[]> changes = new ArrayChanges<>(Entities::unused);
    /** Index zero belongs to {@link Entity#NONE}. */
    private long[] entries = {-1};

    private int used = 1;
    /** The most that {@link #used} has been since the last trim. */
    private int peak = 1;
    /** The list of free indices holds those below this. It is at most {@link #used}. */
    private int ceiling = 1;

    private long newestForgotten;
    private int firstFree;
    private int count;

    Entities(AccessGuard guard, int limit) {
        this.guard = guard;
        this.limit = limit;
    }

    int count() {
        guard.checkWhole();
        return count;
    }

    int indexLimit() {
        return entries.length;
    }

    /** Sends every look-up to its slow path, which finds the world stopped. */
    void stop() {
        entries = NO_ENTRIES;
    }

    void checkRoomFor(int more) {
        if (more > limit - count) {
            throw new IllegalStateException("A world holds at most " + limit + " entities, and this one has " + count
                    + ". Destroy some first.");
        }
    }

    /** Returns a new id, which must be given a row at once. */
    long allocate() {
        while (firstFree == 0 && ceiling < used) {
            int from = ceiling;
            ceiling = Math.min(used, 2 * ceiling);
            listFree(from);
        }
        int index = firstFree;
        long generation = newestForgotten + 1;
        if (index != 0) {
            firstFree = (int) entries[index];
            generation = generationAt(index) + 1;
        } else {
            if (used == entries.length) {
                entries = Arrays.copyOf(entries, Math.max(64, used + used / 2));
                Arrays.fill(entries, used, entries.length, -1);
            }
            index = used++;
            ceiling = used;
            peak = Math.max(peak, used);
        }
        count++;
        return generation << 32 | index;
    }

    /** Returns the ids that the next calls of {@link #allocate} will give, and changes nothing. */
    long[] foresee(int more) {
        checkRoomFor(more);
        long[] ids = new long[more];
        int found = 0;
        for (int index = firstFree; index != 0 && found < more; index = (int) entries[index]) {
            ids[found++] = (generationAt(index) + 1) << 32 | index;
        }
        for (int index = ceiling; found < more; index++) {
            if (index >= used) {
                ids[found++] = (newestForgotten + 1) << 32 | index;
            } else if (entries[index] < 0 && generationAt(index) < LAST_GENERATION) {
                ids[found++] = (generationAt(index) + 1) << 32 | index;
            }
        }
        return ids;
    }

    void setRow(long entity, Chunk chunk, int row) {
        changes.mark((int) entity);
        entries[(int) entity] = (entity >>> 32) << GENERATION_SHIFT | (long) chunk.index() << ROW_BITS | row;
    }

    void free(long entity) {
        changes.mark((int) entity);
        long generation = entity >>> 32;
        entries[(int) entity] = Long.MIN_VALUE | generation << GENERATION_SHIFT | firstFree;
        if (generation < LAST_GENERATION && (int) entity < ceiling) {
            firstFree = (int) entity;
        }
        count--;
    }

    private long generationAt(int index) {
        return entries[index] >>> GENERATION_SHIFT & LAST_GENERATION;
    }

    /** Makes the list of free indices anew, from an index up to the ceiling, lowest first. */
    private void listFree(int from) {
        firstFree = 0;
        for (int index = ceiling - 1; index >= from; index--) {
            if (entries[index] < 0 && generationAt(index) < LAST_GENERATION) {
                entries[index] = Long.MIN_VALUE | generationAt(index) << GENERATION_SHIFT | firstFree;
                changes.mark(index);
                firstFree = index;
            }
        }
    }

    void tidy() {
        if (ceiling > FEW && count < ceiling / 4) {
            ceiling = Math.max(FEW / 4, 2 * count);
            listFree(1);
        }
        // A worn index is kept, or it would pass its age on to all new ones.
        while (used > ceiling && entries[used - 1] < 0 && generationAt(used - 1) < LAST_GENERATION / 2) {
            newestForgotten = Math.max(newestForgotten, generationAt(--used));
        }
    }

    void trim() {
        if (entries.length > Math.max(FEW, 3 * peak)) {
            entries = Arrays.copyOf(entries, peak + peak / 2);
            changes.markAll();
        }
        peak = used;
    }

    boolean isAlive(long entity) {
        int index = (int) entity;
        if (index < 0 || index >= entries.length) {
            guard.checkWhole();
            return false;
        }
        return entries[index] >> GENERATION_SHIFT == entity >>> 32;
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
        guard.checkWhole();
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

    private static long[] unused(int length) {
        long[] blank = new long[length];
        Arrays.fill(blank, -1);
        return blank;
    }

    /** The living and the ids to come, as a snapshot has them. */
    final class Saved {
        private final ArrayChanges.Copy<long[]> copy = changes.newCopy();
        private int savedUsed;
        private int savedCeiling;
        private int savedFirstFree;
        private int savedCount;
        private long savedForgotten;

        void save() {
            changes.save(entries, copy);
            savedUsed = used;
            savedCeiling = ceiling;
            savedFirstFree = firstFree;
            savedCount = count;
            savedForgotten = newestForgotten;
        }

        void restore() {
            entries = changes.restore(entries, copy);
            used = savedUsed;
            ceiling = savedCeiling;
            firstFree = savedFirstFree;
            count = savedCount;
            newestForgotten = savedForgotten;
            peak = Math.max(peak, used);
        }

        /** Returns an entity's entry, or -1 if it was not alive. */
        long locate(long entity) {
            long entry = (int) entity < savedUsed ? copy.array[(int) entity] : -1;
            return entry >> GENERATION_SHIFT == entity >>> 32 ? entry : -1;
        }
    }
}
