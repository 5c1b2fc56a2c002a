package dev.orrery.jobs;

import java.util.concurrent.RejectedExecutionException;
import java.util.function.BinaryOperator;
import java.util.function.IntSupplier;

/**
 * Somewhere to schedule jobs. Any thread may call any method, a job too, except that a {@link JobGroup} takes jobs only
 * from the threads that work for it. Only {@code parallelFor} and {@code parallelReduce} wait.
 *
 * <p>A job runs exactly once, after its dependencies, and sees all that they and the scheduling thread wrote. It is
 * skipped if a dependency fails or is cancelled. {@link JobHandle#DONE} stands for no dependency, and a method without
 * options uses {@link JobOptions#DEFAULT}.
 *
 * <p>A negative length, a frame job's priority or another scheduler's handle is refused with {@link
 * IllegalArgumentException}, and a handle that is known to have expired with {@link IllegalStateException}. Once the
 * scheduler is closing, all methods but {@link #scheduler()} throw {@link RejectedExecutionException} to callers
 * outside its jobs.
 */
public sealed interface Jobs permits JobScheduler, JobScope, JobGroup {
    /** Schedules a job that may start at once. */
    default JobHandle schedule(Job job) {
        return schedule(JobOptions.DEFAULT, job, JobHandle.DONE);
    }

    /** Schedules a job to run after a dependency. */
    default JobHandle schedule(Job job, JobHandle dependency) {
        return schedule(JobOptions.DEFAULT, job, dependency);
    }

    /** Schedules a job to run after two dependencies, which costs less than to {@link #combine} them. */
    default JobHandle schedule(Job job, JobHandle first, JobHandle second) {
        return schedule(JobOptions.DEFAULT, job, first, second);
    }

    /** Schedules a job, with a name or a lane, that may start at once. */
    default JobHandle schedule(JobOptions options, Job job) {
        return schedule(options, job, JobHandle.DONE);
    }

    /** Schedules a job, with a name or a lane, to run after a dependency. */
    default JobHandle schedule(JobOptions options, Job job, JobHandle dependency) {
        return Submitter.of(this).schedule(options, job, dependency);
    }

    /** Schedules a job, with a name or a lane, to run after two dependencies. */
    default JobHandle schedule(JobOptions options, Job job, JobHandle first, JobHandle second) {
        return Submitter.of(this).schedule(options, job, first, second);
    }

    /** Schedules a job over the indices below {@code length}, which may start at once. */
    default JobHandle scheduleParallel(int length, ParallelJob job) {
        return scheduleParallel(JobOptions.DEFAULT, length, job, JobHandle.DONE);
    }

    /** Schedules a job over the indices below {@code length}, to run after a dependency. */
    default JobHandle scheduleParallel(int length, ParallelJob job, JobHandle dependency) {
        return scheduleParallel(JobOptions.DEFAULT, length, job, dependency);
    }

    /** Schedules a job over the indices below {@code length}, with a name, a lane or a batch size. */
    default JobHandle scheduleParallel(JobOptions options, int length, ParallelJob job, JobHandle dependency) {
        return Submitter.of(this).scheduleParallel(options, length, job, dependency);
    }

    /**
     * Schedules a parallel job whose length is read once, as part of the job, when the dependency is done. A negative
     * length fails the job, and so does a supplier that throws.
     */
    default JobHandle scheduleParallel(JobOptions options, IntSupplier length, ParallelJob job, JobHandle dependency) {
        return Submitter.of(this).scheduleParallel(options, length, job, dependency);
    }

    /** Schedules a job that is done only when the handle that it returns is. */
    default JobHandle scheduleContinuing(ContinuingJob job, JobHandle dependency) {
        return scheduleContinuing(JobOptions.DEFAULT, job, dependency);
    }

    /** Schedules a job, with a name or a lane, that is done only when the handle that it returns is. */
    default JobHandle scheduleContinuing(JobOptions options, ContinuingJob job, JobHandle dependency) {
        return Submitter.of(this).scheduleContinuing(options, job, dependency);
    }

    /** Returns a new handle that is final when both are, and is failed or cancelled if either is. */
    default JobHandle combine(JobHandle first, JobHandle second) {
        return Submitter.of(this).combine(first, second);
    }

    /**
     * Returns a new handle that is final when all are, and is failed or cancelled if any is. With no handles it has
     * succeeded. The array may be reused afterwards.
     */
    default JobHandle combine(JobHandle... handles) {
        return Submitter.of(this).combine(handles);
    }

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
     * @throws JobFailedException if a batch threw
     */
    default void parallelFor(JobOptions options, int length, ParallelJob job) {
        Submitter.of(this).parallelFor(options, length, job);
    }

    /**
     * Splits the indices below {@code length} into ranges, and combines the ranges' results in the order of their
     * indices, starting from {@code identity}. The ranges and the grouping depend on the length alone, so a sum of
     * floats has the same bits for any number of workers. It waits as {@link #parallelFor(int, ParallelJob)} does, and
     * allocates for up to 256 results.
     *
     * @param combiner associative but for rounding, and safe to call on several threads at once
     * @throws JobFailedException if the function threw
     */
    default <T> T parallelReduce(
            int length, T identity, RangeFunction<? extends T> function, BinaryOperator<T> combiner) {
        return parallelReduce(JobOptions.DEFAULT, length, identity, function, combiner);
    }

    /**
     * As {@link #parallelReduce(int, Object, RangeFunction, BinaryOperator)}, with a name, or a batch size that fixes
     * the size of the ranges.
     *
     * @throws IllegalArgumentException if the options name a lane other than the frame lane
     * @throws JobFailedException if the function threw
     */
    default <T> T parallelReduce(
            JobOptions options,
            int length,
            T identity,
            RangeFunction<? extends T> function,
            BinaryOperator<T> combiner) {
        return Submitter.of(this).parallelReduce(options, length, identity, function, combiner);
    }

    /** Returns the scheduler that runs these jobs. */
    JobScheduler scheduler();
}
