package dev.orrery.jobs;

/** Where a handle stands. Every status but {@link #PENDING} is final. */
public enum JobStatus {
    /** Waiting, running, or continuing with another handle. */
    PENDING,
    /** Ran to its end. */
    SUCCEEDED,
    /** Threw, or was skipped because a dependency failed. */
    FAILED,
    /** Was cancelled, or was skipped because a dependency was. */
    CANCELLED
}
