package dev.orrery.ecs;

import java.util.function.LongPredicate;

/** A map from entity to entity that allocates only to change its capacity. An absent key gives {@link Entity#NONE}. */
final class EntityMap {
    private static final int LEAST_CAPACITY = 16;

    /** Keys and values in turn, open-addressed and at most five eighths full. */
    private long[] table = new long[2 * LEAST_CAPACITY];

    private int size;
    /** Where the last sweep ended. */
    private int hand;

    int size() {
        return size;
    }

    int capacity() {
        return table.length / 2;
    }

    long get(long key) {
        return table[find(key) + 1];
    }

    void put(long key, long value) {
        if (size >= capacity() / 8 * 5) {
            rehash(2 * capacity());
        }
        int at = find(key);
        if (table[at] == Entity.NONE) {
            table[at] = key;
            size++;
        }
        table[at + 1] = value;
    }

    void remove(long key) {
        int at = find(key);
        if (table[at] != Entity.NONE) {
            removeAt(at);
        }
    }

    /** Looks at that many positions, going on from the last sweep, and removes the entries whose value fails a test. */
    void sweep(int positions, LongPredicate keep) {
        for (int left = positions; left > 0; left--) {
            hand = (hand + 2) & (table.length - 1);
            while (table[hand] != Entity.NONE && !keep.test(table[hand + 1])) {
                removeAt(hand);
            }
        }
    }

    /** Shrinks a large table that is nearly empty. */
    void trim() {
        if (capacity() > Math.max(1024, 16L * size)) {
            rehash(Math.max(LEAST_CAPACITY, 4 * Integer.highestOneBit(size)));
        }
    }

    /** Closes the gap with each later entry of the run that would not be found beyond it. */
    private void removeAt(int position) {
        int mask = table.length - 1;
        int gap = position;
        for (int at = (gap + 2) & mask; table[at] != Entity.NONE; at = (at + 2) & mask) {
            if (((at - home(table[at])) & mask) >= ((at - gap) & mask)) {
                table[gap] = table[at];
                table[gap + 1] = table[at + 1];
                gap = at;
            }
        }
        table[gap] = Entity.NONE;
        table[gap + 1] = Entity.NONE;
        size--;
    }

    private int home(long key) {
        return (int) ((key * 0x9E3779B97F4A7C15L) >>> (Long.numberOfLeadingZeros(table.length) + 1)) & ~1;
    }

    private int find(long key) {
        int at = home(key);
        while (table[at] != key && table[at] != Entity.NONE) {
            at = (at + 2) & (table.length - 1);
        }
        return at;
    }

    private void rehash(int capacity) {
        long[] old = table;
        table = new long[2 * capacity];
        size = 0;
        for (int at = 0; at < old.length; at += 2) {
            if (old[at] != Entity.NONE) {
                put(old[at], old[at + 1]);
            }
        }
    }
}
