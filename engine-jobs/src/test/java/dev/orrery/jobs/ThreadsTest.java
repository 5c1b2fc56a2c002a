package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.BACKGROUND;
import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.assertFailsWith;
import static dev.orrery.jobs.Fixtures.recordingThreads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThreadsTest {
    private final List<Thread> threads = new CopyOnWriteArrayList<>();

    @Test
    void theDefaultIsOneWorkerFewerThanThereAreCores() {
        try (JobScheduler jobs = JobScheduler.create()) {
            assertThat(jobs.workerCount())
                    .isEqualTo(Math.max(1, Runtime.getRuntime().availableProcessors() - 1));
        }
    }

    @Test
    void workersAreNamedDaemons() {
        try (JobScheduler jobs = JobScheduler.builder().workers(2).name("game").build()) {
            CyclicBarrier all = new CyclicBarrier(3);
            jobs.parallelFor(3, (from, to) -> {
                threads.add(Thread.currentThread());
                all.await();
            });
            threads.remove(Thread.currentThread());
            assertThat(threads)
                    .allMatch(Thread::isDaemon)
                    .extracting(Thread::getName)
                    .containsExactlyInAnyOrder("game-worker-1", "game-worker-2");
        }
    }

    @Test
    void backgroundThreadsComeFromTheFactoryOnFirstUseUpToTheLimit() {
        try (JobScheduler jobs = recordingThreads(threads)
                        .workers(1)
                        .backgroundThreads(2)
                        .build();
                BlockingJob blocker = new BlockingJob()) {
            jobs.schedule(NOTHING).complete();
            assertThat(threads).hasSize(1);
            blocker.occupy(jobs, BACKGROUND);
            assertThat(threads).hasSize(2);
            IntStream.range(0, 50).forEach(i -> jobs.schedule(BACKGROUND, blocker, JobHandle.DONE));
            assertThat(threads).hasSize(3).allMatch(Thread::isDaemon);
        }
    }

    @Test
    void aFactoryThatRefusesAWorkerLeavesNoThreadBehind() {
        JobScheduler.Builder builder = JobScheduler.builder().workers(3).threadFactory(body -> {
            if (threads.size() == 2) {
                return null;
            }
            threads.add(new Thread(body));
            return threads.get(threads.size() - 1);
        });
        assertThatThrownBy(builder::build).hasMessageContaining("thread factory");
        assertThat(threads).hasSize(2).noneMatch(Thread::isAlive);
    }

    @Test
    void aBackgroundJobForWhichNoThreadCanStartFails() {
        Error refusal = new LinkageError("no threads");
        try (JobScheduler jobs = JobScheduler.builder()
                .workers(0)
                .threadFactory(body -> {
                    throw refusal;
                })
                .build()) {
            assertFailsWith(jobs.schedule(BACKGROUND, NOTHING, jobs.schedule(NOTHING)), refusal);

            JobHandle readyAtOnce = jobs.schedule(BACKGROUND, NOTHING);
            assertThat(readyAtOnce.status()).isEqualTo(JobStatus.FAILED);
            assertFailsWith(readyAtOnce, refusal);
        }
    }

    @Test
    void aFrameJobDoesNotWaitForTheFactoryOfABackgroundThread() {
        CompletableFuture<Void> input = new CompletableFuture<>();
        try (BlockingJob factory = new BlockingJob();
                JobScheduler jobs = JobScheduler.builder()
                        .workers(1)
                        .threadFactory(body -> {
                            if (input.isDone()) {
                                factory.run();
                            }
                            return new Thread(body);
                        })
                        .build()) {
            JobHandle first = jobs.schedule(NOTHING, jobs.fromCompletionStage(input));
            // The worker has picked the frame job as its next when it needs a thread.
            jobs.schedule(BACKGROUND, NOTHING, first);
            JobHandle frameJob = jobs.schedule(() -> threads.add(Thread.currentThread()), first);
            input.complete(null);
            factory.awaitEntered();
            frameJob.complete();
            factory.open();
            assertThat(threads).containsExactly(Thread.currentThread());
        }
    }

    @Test
    void threadsThatEndedAreForgottenButTheirJobsStillCount() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            for (int i = 0; i < 200; i++) {
                Outsider.start(() -> jobs.schedule(NOTHING).complete()).join();
            }
            assertThat(jobs.graph.runners.all()).hasSizeLessThan(100);
            assertThat(jobs.counters().jobsRun()).isEqualTo(200);
        }
    }

    @Test
    void aCrowdOfThreadsThatEndedTogetherIsForgottenAsFramesGoOn() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobHandle awaited = jobs.fromCompletionStage(new CompletableFuture<>());
            List<Outsider> crowd = IntStream.range(0, 200)
                    .mapToObj(i -> Outsider.start(() -> Fixtures.assertCancelled(awaited))
                            .parked())
                    .toList();
            awaited.cancel();
            for (Outsider waiter : crowd) {
                waiter.join();
            }
            JobScope scope = jobs.newScope();
            IntStream.range(0, 20).forEach(frame -> scope.completeAll());
            assertThat(jobs.graph.runners.all()).hasSizeLessThan(100);
        }
    }
}
