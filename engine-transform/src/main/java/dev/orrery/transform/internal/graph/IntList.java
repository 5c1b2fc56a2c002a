package dev.orrery.transform.internal.graph;

import java.util.Arrays;

/** A list or stack of ints that allocates only to grow. */
public final class IntList {
    private int[] values = new int[64];
    /** The greatest size from which it has shrunk since the last trim. */
    private int needed;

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
        needed = Math.max(needed, size);
        return values[--size];
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public void clear() {
        needed = Math.max(needed, size);
        size = 0;
    }

    /** Gives back the room that it has not needed since the last call. */
    void trim() {
        int kept = Math.max(64, Math.max(needed, size));
        if (SideArrays.isOversized(values.length, kept)) {
            values = Arrays.copyOf(values, kept);
        }
        needed = 0;
    }
}
