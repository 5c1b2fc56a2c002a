package dev.orrery.jobs;

import java.util.concurrent.atomic.AtomicIntegerArray;

/** A job that counts the runs of each index. Its text has one digit for each. */
final class Tally implements ParallelJob {
    private final AtomicIntegerArray runs;

    Tally(int length) {
        runs = new AtomicIntegerArray(length);
    }

    @Override
    public void run(int from, int to) {
        for (int i = from; i < to; i++) {
            runs.incrementAndGet(i);
        }
    }

    @Override
    public String toString() {
        StringBuilder digits = new StringBuilder();
        for (int i = 0; i < runs.length(); i++) {
            digits.append(runs.get(i));
        }
        return digits.toString();
    }
}
