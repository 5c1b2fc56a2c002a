package dev.orrery.examples.cli;

import java.util.Arrays;

/** A number for each tick. Adding one allocates nothing. */
final class Series {
    private final long[] values;
    private int size;

    Series(int capacity) {
        values = new long[capacity];
    }

    void add(long value) {
        values[size++] = value;
    }

    /** Returns the smallest value that this many hundredths of all do not exceed. */
    long percentile(int percent) {
        long[] sorted = Arrays.copyOf(values, size);
        Arrays.sort(sorted);
        return sorted[(size * percent + 99) / 100 - 1];
    }

    long median() {
        return percentile(50);
    }

    double mean() {
        return Arrays.stream(values, 0, size).average().orElseThrow();
    }
}
