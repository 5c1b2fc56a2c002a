package dev.orrery.render.internal.draw;

import java.util.Arrays;

/** A stable sort of numbered keys, whose time and memory follow their number and not their range. For one thread. */
final class RadixSort {
    private static final int NARROWEST_DIGIT = 8;
    private static final int WIDEST_DIGIT = 11;

    /** Made by {@link #item}. Sorting may replace the array. */
    long[] items;

    private long[] spare;
    private final int[] counts;

    RadixSort(int capacity) {
        items = new long[capacity];
        spare = new long[capacity];
        counts = new int[1 << digitFor(capacity)];
    }

    static long item(int key, int number) {
        return (long) key << Integer.SIZE | number;
    }

    static int key(long item) {
        return (int) (item >>> Integer.SIZE);
    }

    static int number(long item) {
        return (int) item;
    }

    private static int digitFor(int count) {
        return Math.max(NARROWEST_DIGIT, Math.min(WIDEST_DIGIT, Integer.SIZE - Integer.numberOfLeadingZeros(count)));
    }

    /** Sorts the first items by key, taken as unsigned, given the union of the keys' bits. */
    void sort(int count, int union) {
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(union);
        int digit = Math.min(bits, digitFor(count));
        for (int done = 0; done < bits; done += digit) {
            sortByDigit(count, Integer.SIZE + done, (1 << digit) - 1);
        }
    }

    /** Sorts the first items by the keys that an array has for their numbers. */
    void sortBy(int count, int[] keys) {
        int union = 0;
        for (int i = 0; i < count; i++) {
            int number = number(items[i]);
            items[i] = item(keys[number], number);
            union |= keys[number];
        }
        sort(count, union);
    }

    private void sortByDigit(int count, int shift, int mask) {
        long[] from = items;
        long[] to = spare;
        int[] next = counts;
        Arrays.fill(next, 0, mask + 1, 0);
        for (int i = 0; i < count; i++) {
            next[(int) (from[i] >>> shift) & mask]++;
        }
        for (int digit = 0, total = 0; digit <= mask; digit++) {
            int size = next[digit];
            next[digit] = total;
            total += size;
        }
        for (int i = 0; i < count; i++) {
            to[next[(int) (from[i] >>> shift) & mask]++] = from[i];
        }
        items = to;
        spare = from;
    }
}
