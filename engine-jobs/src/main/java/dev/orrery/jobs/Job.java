package dev.orrery.jobs;

/** Work that runs once, on one thread. */
@FunctionalInterface
public interface Job {
    /**
     * Does the work.
     *
     * @throws Exception to fail the job, which skips its dependents
     */
    void run() throws Exception;
}
