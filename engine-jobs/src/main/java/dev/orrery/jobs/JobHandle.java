package dev.orrery.jobs;

import java.time.Duration;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * The end of a job: something to wait for, or to depend on. Any thread may call any method.
 *
 * <p>A handle is <em>final</em>, or done, once its status can no longer change. Every handle becomes final, and only
 * once its dependencies, its started batches and its continuation are. A handle from a {@link JobScheduler} lasts
 * forever. One from a {@link JobScope} stands for its job during its own round and the next eight. Any use in those
 * eight makes it last forever too, and so does {@link #keep()}. A handle that nobody used expires, and its object is
 * recycled; in debug mode every use of it throws {@link IllegalStateException} instead.
 */
public sealed interface JobHandle permits Node, DoneHandle {
    /**
     * A handle that has succeeded: the dependency of a job that has none. It works with every scheduler, never expires,
     * and may be completed inside a job.
     */
    JobHandle DONE = DoneHandle.INSTANCE;

    /** Returns whether the handle is final, in any status. If so, the caller sees all that the job wrote. */
    boolean isDone();

    /** Returns the status now. Reading it does not count as seeing a failure. */
    JobStatus status();

    /**
     * Runs ready frame jobs until the handle is final, and parks when there are none. The main thread also runs the
     * main-lane jobs that the handle needs. Afterwards the caller sees all that the job wrote. An interrupt does not
     * end the wait, and the thread keeps its flag.
     *
     * @throws JobFailedException if the job or a dependency failed or was cancelled
     * @throws IllegalStateException inside a job of the same scheduler, even if the handle is final
     */
    void complete();

    /**
     * As {@link #complete()}, but gives up once the limit has passed, and leaves the job as it is. So that no long job
     * holds it past the limit, the caller runs only what no other thread would: the main-lane jobs that the handle
     * needs, and frame jobs if there are no workers. It finishes a job that it has begun.
     *
     * @return whether the handle is final
     * @throws JobFailedException if it is, and the job or a dependency failed or was cancelled
     * @throws IllegalArgumentException if the limit is negative
     * @throws IllegalStateException inside a job of the same scheduler
     */
    boolean tryComplete(Duration limit);

    /**
     * Skips what has not started, which is the whole job or a parallel job's remaining batches, and with it the
     * dependents. Running code is not interrupted, but can ask {@link Job#isCancelled()}. Neither dependencies nor a
     * continuation are cancelled. The handle becomes final only once its dependencies and its started batches are,
     * which this does not wait for.
     *
     * @return whether this call prevented any of the job from starting
     */
    boolean cancel();

    /**
     * Makes a scope's handle last forever, and returns it. Only a handle that may lie unused for eight rounds needs
     * that. For any other handle it does nothing.
     */
    JobHandle keep();

    /**
     * Returns a completion stage that completes when the handle is final, with a {@link JobFailedException} unless it
     * succeeded. Its non-async actions run as part of a job, so they should be short. Waiting on the completion stage
     * runs no jobs: with zero workers, some thread must still call {@link #complete()}. A failure that reaches a
     * completion stage counts as seen.
     */
    CompletionStage<@Nullable Void> toCompletionStage();
}
