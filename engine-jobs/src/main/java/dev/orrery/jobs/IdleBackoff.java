package dev.orrery.jobs;

import java.util.function.LongSupplier;

/** How long an idle worker waits between looks for work. Each belongs to one worker. */
final class IdleBackoff {
    /*
     * Taking a tiny job from a thread that was about to run it only moves the job's data between cores, and slows both
     * down. So after a spell of work that did not pay for that, a worker looks half as often, and after one that did it
     * is eager again. Work that is already there when it finishes a job is taken at once, unless the jobs are tiny.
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

    private static final long LONGEST_GAP = 8_000;
    /** For a worker that is in the way again and again. Layers of empty jobs measured a fifth slower with 8,000. */
    private static final long LONGEST_STEP_BACK = 32_000;

    // A spell pays if it lasts this long in all, and this long for each job: about the cache misses of taking one.
    // A third of these, and three times these, measured within a tenth.
    private static final long PAYING_SPELL = 10_000;
    private static final long PAYING_JOB = 1_000;

    /** The clock is read after the first job of a spell, and then once for this many. */
    private static final int JOBS_PER_READING = 8;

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

    /** Returns true now and then during a spell of tiny jobs. */
    boolean ranTinyJobs() {
        return jobs % JOBS_PER_READING == 1 && nanoClock.getAsLong() - spellStart < jobs * PAYING_JOB;
    }

    /** Returns whether a count of submitted jobs differs from the one that the last call was given. */
    boolean noticesChange(long count) {
        boolean changed = count != submitted;
        submitted = count;
        return changed;
    }

    /** Call on leaving tiny jobs to another thread. Returns the nanoseconds until the next look. */
    long stepBack() {
        jobs = 0;
        gap = Math.min(2 * gap, LONGEST_STEP_BACK);
        return gap;
    }

    /** Call on finding no work. Returns the nanoseconds until the next look. */
    long nextGap() {
        if (jobs > 0) {
            boolean paid = nanoClock.getAsLong() - spellStart >= Math.max(PAYING_SPELL, jobs * PAYING_JOB);
            gap = paid ? SHORTEST_GAP : Math.min(2 * gap, LONGEST_STEP_BACK);
            jobs = 0;
        }
        return Math.min(gap, LONGEST_GAP);
    }
}
