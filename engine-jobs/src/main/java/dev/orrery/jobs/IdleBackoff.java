package dev.orrery.jobs;

import java.util.function.LongSupplier;

/** How long an idle worker waits between looks for work. Each belongs to one worker. */
final class IdleBackoff {
    /*
     * Taking a tiny job from a thread that was about to run it only moves the job's data between cores, and slows both
     * down. So after a spell of work that did not pay for that, a worker looks half as often, and after one that did it
     * is eager again. Work that is already there when it finishes a job is always taken at once.
     */

    /**
     * From this gap on, a worker has been of no use for a while, and offers its core before it waits. The system may
     * have woken it on the core of the busy thread, whose small ticks then measured twice as slow.
     */
    static final long YIELDING_GAP = 4_000;

    /**
     * Each look takes the queues' cache lines from their writers. A quarter of this, and three times it, measured
     * alike.
     */
    private static final long SHORTEST_GAP = 1_000;
    /** A burst of empty jobs measured a third slower with 32,000, and no faster with 4,000. */
    private static final long LONGEST_GAP = 8_000;

    // A spell pays if it lasts this long in all, and this long for each job: about the cache misses of taking one.
    // A third of these, and three times these, measured within a tenth.
    private static final long PAYING_SPELL = 10_000;
    private static final long PAYING_JOB = 1_000;

    private final LongSupplier nanoClock;
    private long gap = SHORTEST_GAP;
    private long spellStart;
    private long jobs;
    private long submitted;

    IdleBackoff(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    void looksAgain() {
        spellStart = nanoClock.getAsLong();
    }

    void ranOne() {
        jobs++;
    }

    /** Returns whether a count of submitted jobs differs from the one that the last call was given. */
    boolean noticesChange(long count) {
        boolean changed = count != submitted;
        submitted = count;
        return changed;
    }

    /** Call on finding no work. Returns the nanoseconds until the next look. */
    long nextGap() {
        if (jobs > 0) {
            boolean paid = nanoClock.getAsLong() - spellStart >= Math.max(PAYING_SPELL, jobs * PAYING_JOB);
            gap = paid ? SHORTEST_GAP : Math.min(2 * gap, LONGEST_GAP);
            jobs = 0;
        }
        return gap;
    }
}
