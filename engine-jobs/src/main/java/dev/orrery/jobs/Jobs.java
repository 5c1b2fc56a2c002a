package dev.orrery.jobs;

import java.util.concurrent.RejectedExecutionException;
import java.util.function.IntSupplier;

/**
 * Somewhere to schedule jobs. Any thread may schedule, a job too.
 *
 * <p>A job runs exactly once, after its dependency, and sees all that the dependency and the scheduling thread wrote. It
 * is skipped if the dependency fails or is cancelled.
 *
 * <p>Every method refuses null with {@link NullPointerException}, and a negative length or another scheduler's handle
 * with {@link IllegalArgumentException}. Once the scheduler is closing, a call from outside its jobs throws
 * {@link RejectedExecutionException}.
 */
public sealed interface Jobs permits Submitter {
    /** Schedules a job that may start at once. */
    default JobHandle schedule(Job job) {
        return schedule(JobOptions.DEFAULT, job, JobHandle.DONE);
    }

    /** Schedules a job to run after a dependency. */
    default JobHandle schedule(Job job, JobHandle dependency) {
        return schedule(JobOptions.DEFAULT, job, dependency);
    }

    /** Schedules a job, with a name or a lane, to run after a dependency. */
    JobHandle schedule(JobOptions options, Job job, JobHandle dependency);

    /** Schedules a job over the indices below {@code length}, which may start at once. */
    default JobHandle scheduleParallel(int length, ParallelJob job) {
        return scheduleParallel(JobOptions.DEFAULT, length, job, JobHandle.DONE);
    }

    /** Schedules a job over the indices below {@code length}, to run after a dependency. */
    default JobHandle scheduleParallel(int length, ParallelJob job, JobHandle dependency) {
        return scheduleParallel(JobOptions.DEFAULT, length, job, dependency);
    }

    /** Schedules a job over the indices below {@code length}, with a name, a lane or a batch size. */
    JobHandle scheduleParallel(JobOptions options, int length, ParallelJob job, JobHandle dependency);

    /**
     * Schedules a parallel job whose length is read once, as part of the job, when the dependency is done. A negative
     * length fails the job.
     */
    JobHandle scheduleParallel(JobOptions options, IntSupplier length, ParallelJob job, JobHandle dependency);

    /** Schedules a job that is done only when the handle that it returns is. */
    default JobHandle scheduleContinuing(ContinuingJob job, JobHandle dependency) {
        return scheduleContinuing(JobOptions.DEFAULT, job, dependency);
    }

    /** Schedules a job, with a name or a lane, that is done only when the handle that it returns is. */
    JobHandle scheduleContinuing(JobOptions options, ContinuingJob job, JobHandle dependency);

    /** Returns a new handle that is final when both are, and fails if either does. */
    JobHandle combine(JobHandle first, JobHandle second);

    /** Returns a new handle that is final when all are, and fails if any does. The array may be reused afterwards. */
    JobHandle combine(JobHandle... handles);

    /**
     * Runs a job over the indices below {@code length} and returns when it is done. It is allowed anywhere, inside jobs
     * and nested too, because the caller runs only this job's batches. It allocates nothing in a steady state.
     *
     * @throws JobFailedException if a batch threw
     */
    default void parallelFor(int length, ParallelJob job) {
        parallelFor(JobOptions.DEFAULT, length, job);
    }

    /**
     * As {@link #parallelFor(int, ParallelJob)}, with a name or a batch size. Inside a background job, the background
     * threads help rather than the workers.
     *
     * @throws IllegalArgumentException if the options name a lane other than the frame lane
     */
    void parallelFor(JobOptions options, int length, ParallelJob job);

    /** Returns the scheduler that runs these jobs. */
    JobScheduler scheduler();
}
