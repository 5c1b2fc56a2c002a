package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.BACKGROUND;
import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.ONE_BY_ONE;
import static dev.orrery.jobs.Fixtures.assertCancelled;
import static dev.orrery.jobs.Fixtures.await;
import static dev.orrery.jobs.Fixtures.recordingThreads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that ask whether they were cancelled, and closing without the backlog. */
class StoppingTest {
    private final Semaphore started = new Semaphore(0);
    private final AtomicInteger ran = new AtomicInteger();

    private void runUntilCancelled() {
        started.release();
        await(Job::isCancelled);
    }

    @Test
    void aJobThatLearnsOfItsCancellationEndsCancelledAndItsDependentsAreSkipped() {
        try (JobScheduler jobs = JobScheduler.create(1)) {
            List<Supplier<JobHandle>> kinds = List.of(
                    () -> jobs.schedule(this::runUntilCancelled),
                    () -> jobs.schedule(BACKGROUND, this::runUntilCancelled),
                    () -> jobs.scheduleParallel(1, (from, to) -> runUntilCancelled()),
                    () -> jobs.scheduleContinuing(
                            () -> {
                                runUntilCancelled();
                                return JobHandle.DONE;
                            },
                            JobHandle.DONE));
            for (Supplier<JobHandle> kind : kinds) {
                JobHandle job = kind.get();
                JobHandle dependent = jobs.schedule(ran::incrementAndGet, job);
                started.acquireUninterruptibly();
                assertThat(job.cancel()).isFalse();
                assertCancelled(dependent);
                assertCancelled(job);
            }
        }
        assertThat(ran).hasValue(0);
    }

    @Test
    void aCancellationExceptionIsNoFailureInAJobThatWasToldToStop() {
        Job stop = () -> {
            throw new CancellationException();
        };
        List<JobFailedException> reported = new CopyOnWriteArrayList<>();
        try (JobScheduler jobs =
                JobScheduler.builder().workers(1).failureHandler(reported::add).build()) {
            for (Job ending : List.of(stop, () -> jobs.parallelFor(1, (from, to) -> stop.run()))) {
                JobHandle job = jobs.schedule(BACKGROUND, () -> {
                    runUntilCancelled();
                    ending.run();
                });
                started.acquireUninterruptibly();
                job.cancel();
                await(job::isDone);
                assertThat(job.status()).isEqualTo(JobStatus.CANCELLED);
            }
            JobHandle unasked = jobs.schedule(stop);
            await(unasked::isDone);
            assertThat(unasked.status()).isEqualTo(JobStatus.FAILED);
        }
        assertThat(reported).hasSize(1);
    }

    @Test
    void theBatchesOfAJobsLoopAskForThatJobOnEveryThread() {
        try (JobScheduler jobs =
                JobScheduler.builder().workers(0).backgroundThreads(2).build()) {
            JobHandle job = jobs.schedule(
                    BACKGROUND,
                    () -> jobs.parallelFor(
                            ONE_BY_ONE, 2, (a, b) -> jobs.parallelFor(1, (c, d) -> runUntilCancelled())));
            started.acquireUninterruptibly(2);
            job.cancel();
            assertCancelled(job);
        }
    }

    @Test
    void aRunningJobThatNeverAsksSucceedsAndNoOtherJobIsToldOfItsCancellation() {
        assertThat(Job.isCancelled()).isFalse();
        try (JobScheduler jobs = JobScheduler.create(1);
                BlockingJob blocker = new BlockingJob()) {
            JobScope scope = jobs.newScope();
            JobHandle job = blocker.occupy(scope);
            job.cancel();
            blocker.open();
            job.complete();
            for (int round = 0; round < 50; round++) {
                scope.schedule(() -> assertThat(Job.isCancelled()).isFalse()).complete();
                scope.completeAll();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void closingNowCancelsTheBacklogOfEveryLaneAndHandsBackTheTasks(int workers) {
        List<Thread> threads = new CopyOnWriteArrayList<>();
        JobScheduler jobs =
                recordingThreads(threads).workers(workers).backgroundThreads(1).build();
        List<JobHandle> handles = new ArrayList<>();
        handles.add(jobs.schedule(BACKGROUND, this::runUntilCancelled));
        IntStream.range(0, workers).forEach(i -> handles.add(jobs.schedule(this::runUntilCancelled)));
        started.acquireUninterruptibly(workers + 1);
        for (Lane lane : Lane.values()) {
            JobOptions options = JobOptions.DEFAULT.withLane(lane);
            handles.add(jobs.schedule(options, ran::incrementAndGet));
            handles.add(jobs.scheduleParallel(options, 9, (from, to) -> ran.incrementAndGet(), JobHandle.DONE));
            handles.add(
                    jobs.schedule(options, ran::incrementAndGet, jobs.fromCompletionStage(new CompletableFuture<>())));
        }
        FutureTask<Integer> task = new FutureTask<>(ran::incrementAndGet);
        jobs.execute(task);

        assertThat(jobs.closeNow()).containsExactly(task);
        assertThat(task).isCancelled();
        handles.forEach(Fixtures::assertCancelled);
        assertThat(ran).hasValue(0);
        assertThat(threads).noneMatch(Thread::isAlive);
        assertThatThrownBy(() -> jobs.schedule(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        assertThat(jobs.closeNow()).isEmpty();
    }

    @Test
    void closingNowSkipsTheRemainingBatchesAndFreesAJobThatWaitsForAQueuedTask() {
        JobScheduler jobs =
                JobScheduler.builder().workers(1).backgroundThreads(1).build();
        FutureTask<Integer> queued = new FutureTask<>(ran::incrementAndGet);
        JobHandle batches = jobs.scheduleParallel(
                ONE_BY_ONE,
                100,
                (from, to) -> {
                    ran.incrementAndGet();
                    started.release();
                    await(queued::isDone);
                },
                JobHandle.DONE);
        jobs.execute(() -> {
            started.release();
            await(queued::isDone);
        });
        started.acquireUninterruptibly(2);
        jobs.execute(queued);
        jobs.closeNow();
        assertCancelled(batches);
        assertThat(ran).hasValue(1);
    }

    @Test
    void closingNowEndsACloseThatAJobWhichSchedulesItselfWouldKeepGoing() throws Exception {
        JobScheduler jobs = JobScheduler.create(0);
        jobs.schedule(new Job() {
            @Override
            public void run() {
                started.release();
                jobs.schedule(this);
            }
        });
        Outsider closer = Outsider.start(jobs::close);
        started.acquire(100);
        jobs.closeNow();
        closer.join();
        assertThat(jobs.dump()).contains(" 0 unfinished");
    }
}
