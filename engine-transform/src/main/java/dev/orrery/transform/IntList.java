package dev.orrery.transform;

import java.util.Arrays;

/** A list or stack of ints that allocates only to grow. */
final class IntList {
    /** A list that one large edit grew past this gives its array back when it is cleared. */
    private static final int LARGEST_KEPT = 1 << 18;

    private int[] values = new int[64];
    private int size;

    void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, size * 2);
        }
        values[size++] = value;
    }

    int get(int index) {
        return values[index];
    }

    int last() {
        return values[size - 1];
    }

    int removeLast() {
        return values[--size];
    }

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    void clear() {
        size = 0;
        if (values.length > LARGEST_KEPT) {
            values = new int[64];
        }
    }
}
