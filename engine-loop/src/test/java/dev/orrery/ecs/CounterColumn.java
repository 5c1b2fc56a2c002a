package dev.orrery.ecs;

import java.util.Arrays;
import java.util.BitSet;

/** A user's own column, which has every form of marking. */
final class CounterColumn extends Column {
    private short[] counts = {};

    int count(int row) {
        return counts[checkRow(row)];
    }

    void increment(int row) {
        markChanged(row);
        counts[row]++;
    }

    void incrementRange(int first, int length) {
        markChanged(first, length);
        for (int row = first; row < first + length; row++) {
            counts[row]++;
        }
    }

    void incrementMasked(long[] mask) {
        markChanged(mask);
        BitSet.valueOf(mask).stream().forEach(row -> counts[row]++);
    }

    @Override
    protected void resize(int capacity) {
        counts = Arrays.copyOf(counts, capacity);
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        counts[row] = ((CounterColumn) source).counts[sourceRow];
    }

    @Override
    protected void clearRow(int row) {
        counts[row] = 0;
    }
}
