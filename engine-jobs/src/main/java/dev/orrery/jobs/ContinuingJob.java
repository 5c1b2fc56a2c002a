package dev.orrery.jobs;

/** Work that fans out without blocking: it schedules more jobs, and is done only when they are. */
@FunctionalInterface
public interface ContinuingJob {
    /**
     * Does the work, and returns the handle that the job continues with, or {@link JobHandle#DONE}. A handle that
     * itself waits for this job fails the job.
     *
     * @throws Exception to fail the job, which skips its dependents
     */
    JobHandle run() throws Exception;
}
