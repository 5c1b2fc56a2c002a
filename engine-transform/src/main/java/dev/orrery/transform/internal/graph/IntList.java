package dev.orrery.transform.internal.graph;

import java.util.Arrays;

/** A list or stack of ints that allocates only to grow. */
public final class IntList {
    /** A list that one large edit grew past this gives its array back when it is cleared. */
    private static final int LARGEST_KEPT = 1 << 18;

    private int[] values = new int[64];
    private int size;

    public void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, size * 2);
        }
        values[size++] = value;
    }

    public int get(int index) {
        return values[index];
    }

    public int last() {
        return values[size - 1];
    }

    public int removeLast() {
        return values[--size];
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public void clear() {
        size = 0;
        if (values.length > LARGEST_KEPT) {
            values = new int[64];
        }
    }
}
