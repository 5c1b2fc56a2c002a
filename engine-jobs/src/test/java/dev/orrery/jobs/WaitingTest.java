package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.BACKGROUND;
import static dev.orrery.jobs.Fixtures.MAIN;
import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.ONE_BY_ONE;
import static dev.orrery.jobs.Fixtures.assertEachIs;
import static dev.orrery.jobs.Fixtures.await;
import static dev.orrery.jobs.Fixtures.recordingThreads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class WaitingTest {
    /** The soak does this a million times. Without a spin, the worker goes to park right after each job. */
    @ParameterizedTest
    @ValueSource(longs = {0, Settings.SPIN_NANOS})
    void aJobScheduledAsTheWorkersParkRunsWithoutAnyoneCompletingIt(long spinNanos) {
        int rounds = 5_000;
        Settings settings = Fixtures.settings(2, spinNanos);
        try (JobScheduler jobs = new JobScheduler(settings)) {
            Semaphore ran = new Semaphore(0);
            SplittableRandom random = new SplittableRandom(1);
            for (int i = 0; i < rounds; i++) {
                jobs.schedule(ran::release);
                ran.acquireUninterruptibly();
                long until = System.nanoTime() + random.nextLong(spinNanos + 2_000);
                while (System.nanoTime() - until < 0) {
                    Thread.onSpinWait();
                }
            }
            assertThat(jobs.counters().jobsRun()).isEqualTo(rounds);
        }
    }

    @Test
    void aWaiterThatLeavesHandsOnTheJobThatItReadied() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(0);
                BlockingJob blocker = new BlockingJob()) {
            AtomicReference<Thread> ranOn = new AtomicReference<>();
            JobHandle first = jobs.schedule(blocker);
            JobHandle second = jobs.schedule(() -> ranOn.set(Thread.currentThread()), first);
            Outsider leaves = Outsider.start(first::complete);
            blocker.awaitEntered();
            Outsider stays = Outsider.start(second::complete).parked();
            blocker.open();
            leaves.join();
            stays.join();
            assertThat(ranOn).hasValue(stays.thread());
        }
    }

    @Test
    void everyWaiterOfOneHandleWakes() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(1);
                BlockingJob blocker = new BlockingJob()) {
            JobHandle job = blocker.occupy(jobs);
            List<Outsider> waiters = Stream.generate(
                            () -> Outsider.start(job::complete).parked())
                    .limit(5)
                    .toList();
            blocker.open();
            for (Outsider waiter : waiters) {
                waiter.join();
            }
            assertThat(job.isDone()).isTrue();
        }
    }

    @Test
    void idleWorkersEndUpParkedWithNoTimer() {
        List<Thread> threads = new CopyOnWriteArrayList<>();
        try (JobScheduler jobs = recordingThreads(threads).workers(3).build()) {
            for (int i = 0; i < 20; i++) {
                jobs.schedule(BACKGROUND, NOTHING, jobs.schedule(NOTHING)).complete();
                threads.forEach(Fixtures::awaitParked);
            }
            assertThat(threads).hasSizeGreaterThan(3);
            assertThat(jobs.counters().parks()).isGreaterThanOrEqualTo(20);
        }
    }

    @Test
    void anInterruptedWaiterParksAgainAndKeepsItsFlag() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            CompletableFuture<Void> stage = new CompletableFuture<>();
            JobHandle handle = jobs.fromCompletionStage(stage);
            Outsider waiter = Outsider.start(() -> {
                        handle.complete();
                        assertThat(Thread.interrupted()).isTrue();
                    })
                    .parked();
            waiter.thread().interrupt();
            // A thread whose flag is set cannot stay parked.
            await(() -> !waiter.thread().isInterrupted());
            waiter.parked();
            stage.complete(null);
            waiter.join();
        }
    }

    @Test
    void aWaitersInterruptDoesNotReachTheJobsThatItHelpsWith() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobHandle interruptible = jobs.schedule(() -> new CountDownLatch(0).await());
            Thread.currentThread().interrupt();
            interruptible.complete();
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void anInterruptThatAJobLeavesOnAWorkerDoesNotReachTheNextJob() {
        try (JobScheduler jobs = JobScheduler.create(1)) {
            CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
            JobHandle first = jobs.schedule(() -> Thread.currentThread().interrupt());
            jobs.schedule(() -> interrupted.complete(Thread.interrupted()), first);
            assertThat(interrupted.join()).isFalse();
        }
    }

    @ParameterizedTest
    @EnumSource(Lane.class)
    void aJobThatWaitsOrClosesGetsAClearExceptionEveryTime(Lane lane) {
        try (JobScheduler jobs = JobScheduler.create(1)) {
            JobHandle finished = jobs.schedule(NOTHING);
            finished.complete();
            Map<Job, String> advice = Map.of(
                    finished::complete,
                    "dependency",
                    jobs.newScope()::completeAll,
                    "dependency",
                    jobs::close,
                    "outside its jobs");
            for (int i = 0; i < 20; i++) {
                advice.forEach((call, text) -> assertThatThrownBy(
                                jobs.schedule(JobOptions.DEFAULT.withLane(lane), call, JobHandle.DONE)::complete)
                        .cause()
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContainingAll("inside a job", text));
            }
        }
    }

    @Test
    void aJobMayWaitForAnotherScheduler() {
        AtomicIntegerArray ticks = new AtomicIntegerArray(200);
        try (JobScheduler server = JobScheduler.create(2)) {
            server.parallelFor(ONE_BY_ONE, ticks.length(), (world, end) -> {
                try (JobScheduler own = JobScheduler.create(0)) {
                    own.schedule(MAIN, () -> ticks.incrementAndGet(world), own.schedule(NOTHING))
                            .complete();
                }
            });
        }
        assertEachIs(1, ticks);
    }
}
