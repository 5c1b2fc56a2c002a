package dev.orrery.jobs;

/** Which threads run a job. Dependencies cross lanes freely. */
public enum Lane {
    /** The workers, and any thread that waits for a handle. */
    FRAME,
    /** The bound main thread, when it drains the lane or waits for a handle that needs the job. */
    MAIN,
    /**
     * Threads of their own, started on first use, for {@code Executor} tasks and other long work that must not hold up
     * a frame.
     */
    BACKGROUND
}
