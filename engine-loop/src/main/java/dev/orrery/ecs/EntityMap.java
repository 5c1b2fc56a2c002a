package dev.orrery.ecs;

/** A map from entity to entity that allocates only to grow. An absent key gives {@link Entity#NONE}. */
final class EntityMap {
    /** Keys and values in turn, open-addressed and at most half full. */
    private long[] table = new long[32];
    /** The occupied positions, so that clearing costs what was put rather than the capacity. */
    private int[] occupied = new int[8];

    private int size;

    long get(long key) {
        return table[find(key) + 1];
    }

    void put(long key, long value) {
        if (size == occupied.length) {
            grow();
        }
        int at = find(key);
        if (table[at] == Entity.NONE) {
            table[at] = key;
            occupied[size++] = at;
        }
        table[at + 1] = value;
    }

    void clear() {
        while (size > 0) {
            int at = occupied[--size];
            table[at] = Entity.NONE;
            table[at + 1] = Entity.NONE;
        }
    }

    private int find(long key) {
        int mask = table.length - 2;
        int at = (int) ((key * 0x9E3779B97F4A7C15L) >>> 32) & mask;
        while (table[at] != key && table[at] != Entity.NONE) {
            at = (at + 2) & mask;
        }
        return at;
    }

    private void grow() {
        long[] old = table;
        table = new long[old.length * 2];
        occupied = new int[occupied.length * 2];
        size = 0;
        for (int at = 0; at < old.length; at += 2) {
            if (old[at] != Entity.NONE) {
                put(old[at], old[at + 1]);
            }
        }
    }
}
