package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The scheduler in place of a thread pool, and beside one. */
class ExecutorTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void tasksRunWithNobodyWaitingAndNeverHoldUpAFrame(int workers) {
        try (JobScheduler jobs = JobScheduler.create(workers);
                BlockingJob blocker = new BlockingJob()) {
            IntStream.range(0, 20).forEach(i -> jobs.execute(blocker::run));
            blocker.awaitEntered();
            JobScope frame = jobs.newScope();
            CyclicBarrier all = new CyclicBarrier(workers + 1);
            frame.scheduleParallel(all.getParties(), (from, to) -> all.await());
            frame.completeAll();
            assertThat(all.isBroken()).isFalse();
        }
    }

    @Test
    void theInterruptOfACancelledTaskReachesNeitherAWaiterNorTheNextTask() throws Exception {
        try (JobScheduler jobs =
                JobScheduler.builder().workers(0).backgroundThreads(1).build()) {
            Semaphore started = new Semaphore(0);
            FutureTask<Boolean> task = new FutureTask<>(() -> {
                started.release();
                await(Thread.currentThread()::isInterrupted);
                return true;
            });
            jobs.execute(task);
            CompletableFuture<Boolean> next = CompletableFuture.supplyAsync(Thread::interrupted, jobs);
            Outsider canceller = Outsider.start(() -> {
                started.acquire();
                task.cancel(true);
            });
            jobs.fromCompletionStage(next).complete();
            assertThat(Thread.interrupted()).isFalse();
            assertThat(next.join()).isFalse();
            canceller.join();
        }
    }

    /** Prints the default numbers of threads, once work has run that nobody helped with. */
    static final class Defaults {
        public static void main(String[] arguments) {
            try (JobScheduler jobs = JobScheduler.create()) {
                CompletableFuture.runAsync(() -> {}, jobs).join();
                jobs.schedule(() -> {})
                        .toCompletionStage()
                        .toCompletableFuture()
                        .join();
                System.out.println(jobs.workerCount() + " and " + jobs.graph.settings.backgroundThreads());
            }
        }
    }

    /** These JVMs also lack the flight recorder's module. */
    @ParameterizedTest
    @CsvSource({"1, 1 and 2", "16, 15 and 8"})
    void theDefaultsFollowTheCoresAndWorkOnOne(int cores, String threads) throws Exception {
        assertThat(ChildJvm.run(
                        List.of("-XX:ActiveProcessorCount=" + cores, "--limit-modules=java.base"), Defaults.class))
                .containsExactly(threads);
    }

    @Test
    void everyThreadOfAForkJoinPoolMayWaitForATaskOfThatPool() {
        ForkJoinPool pool = new ForkJoinPool(2);
        try (JobScheduler jobs = JobScheduler.create(0)) {
            CyclicBarrier bothInside = new CyclicBarrier(2);
            List<ForkJoinTask<Boolean>> waiters = Stream.of(false, true)
                    .map(limited -> pool.submit(() -> {
                        bothInside.await();
                        JobHandle handle = jobs.fromCompletionStage(CompletableFuture.runAsync(() -> {}, pool));
                        if (limited) {
                            return handle.tryComplete(Duration.ofDays(1));
                        }
                        handle.complete();
                        return handle.isDone();
                    }))
                    .toList();
            // To join them would let this thread run them.
            await(() -> waiters.stream().allMatch(ForkJoinTask::isDone));
            assertThat(waiters).allMatch(ForkJoinTask::join);
        } finally {
            pool.shutdown();
        }
    }
}
