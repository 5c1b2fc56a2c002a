package dev.orrery.animation;

import dev.orrery.loop.Stage;

/**
 * Cuts a list of characters into slices of many joints, as the indices of a parallel job. Neighbours share cache lines in
 * the chunks of every level, so threads that took a few each would fight over those.
 */
final class Slices implements Stage.Range {
    private static final int JOINTS = 1200;

    private final Stage.Range job;
    private int length;
    private int count;

    Slices(Stage.Range job) {
        this.job = job;
    }

    /** Prepares a run over a list that has so many joints in all, and returns the number of slices. */
    int cut(int listLength, long joints) {
        length = listLength;
        // An even number, so that two threads end together.
        count = (int) Math.max(1, Math.min(length, Math.max(2, (joints / JOINTS) & -2)));
        return count;
    }

    @Override
    public void run(int from, int to) {
        job.run((int) ((long) length * from / count), (int) ((long) length * to / count));
    }
}
