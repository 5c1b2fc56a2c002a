package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.MAIN;
import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.ONE_BY_ONE;
import static dev.orrery.jobs.Fixtures.assertEachIs;
import static dev.orrery.jobs.Fixtures.assertFailsWith;
import static dev.orrery.jobs.Fixtures.counting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelJobTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 8})
    void everyIndexRunsOnceInEveryLane(int workers) {
        try (JobScheduler jobs = JobScheduler.create(workers)) {
            for (Lane lane : Lane.values()) {
                for (int length : new int[] {0, 1, 2, 63, 64, 65, 10_007}) {
                    AtomicIntegerArray counts = new AtomicIntegerArray(length);
                    jobs.scheduleParallel(JobOptions.DEFAULT.withLane(lane), length, counting(counts), JobHandle.DONE)
                            .complete();
                    jobs.parallelFor(length, counting(counts));
                    assertEachIs(2, counts);
                }
            }
        }
    }

    @Test
    void aGivenBatchSizeIsKeptUpToTheLargestLength() {
        try (JobScheduler jobs = JobScheduler.create(2)) {
            Queue<String> ranges = new ConcurrentLinkedQueue<>();
            ParallelJob record = (from, to) -> ranges.add(from + "-" + to);
            jobs.parallelFor(JobOptions.DEFAULT.withBatchSize(4), 10, record);
            jobs.parallelFor(JobOptions.DEFAULT.withBatchSize(2_000_000_000), Integer.MAX_VALUE, record);
            assertThat(ranges).containsExactlyInAnyOrder("0-4", "4-8", "8-10", "0-2000000000", "2000000000-2147483647");
        }
    }

    @Test
    void allTheWorkersTakePartAtOnceLoopAfterLoop() {
        try (JobScheduler jobs = JobScheduler.create(7)) {
            Set<Thread> threads = ConcurrentHashMap.newKeySet();
            CyclicBarrier all = new CyclicBarrier(8);
            ParallelJob meet = (from, to) -> {
                threads.add(Thread.currentThread());
                all.await();
            };
            for (int i = 0; i < 50; i++) {
                jobs.parallelFor(100, (from, to) -> {});
                jobs.parallelFor(8, meet);
                jobs.scheduleParallel(8, meet).complete();
            }
            assertThat(threads).hasSize(8);
        }
    }

    @Test
    void aDeferredLengthIsReadOnceAfterTheDependency() {
        try (JobScheduler jobs = JobScheduler.create(2)) {
            int[] length = {0};
            AtomicInteger reads = new AtomicInteger();
            AtomicIntegerArray counts = new AtomicIntegerArray(5_000);
            IntSupplier deferred = () -> {
                reads.incrementAndGet();
                return length[0];
            };
            JobHandle cull = jobs.schedule(MAIN, () -> length[0] = 5_000, JobHandle.DONE);
            jobs.scheduleParallel(JobOptions.DEFAULT, deferred, counting(counts), cull)
                    .complete();
            assertEachIs(1, counts);
            assertThat(reads).hasValue(1);
        }
    }

    @Test
    void aDeferredLengthThatIsNegativeOrThrowsFailsTheJob() {
        try (JobScheduler jobs = JobScheduler.create(1)) {
            AtomicIntegerArray counts = new AtomicIntegerArray(1);
            assertThatThrownBy(
                            jobs.scheduleParallel(JobOptions.DEFAULT, () -> -3, counting(counts), JobHandle.DONE)
                                    ::complete)
                    .hasCauseInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("-3");
            assertThatThrownBy(jobs.scheduleParallel(
                            JobOptions.DEFAULT, () -> counts.get(7), counting(counts), JobHandle.DONE)::complete)
                    .hasCauseInstanceOf(IndexOutOfBoundsException.class);
            assertEachIs(0, counts);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 8})
    void loopsNestedThreeDeepVisitEveryIndexOnce(int workers) {
        int side = 24;
        AtomicIntegerArray counts = new AtomicIntegerArray(side * side * side);
        try (JobScheduler jobs = JobScheduler.create(workers)) {
            Runnable nest = () -> jobs.parallelFor(
                    ONE_BY_ONE,
                    side,
                    (x, x1) -> jobs.parallelFor(
                            ONE_BY_ONE,
                            side,
                            (y, y1) -> jobs.parallelFor(
                                    ONE_BY_ONE, side, (z, z1) -> counts.incrementAndGet((x * side + y) * side + z))));
            nest.run();
            for (Lane lane : Lane.values()) {
                jobs.schedule(JobOptions.DEFAULT.withLane(lane), nest::run, JobHandle.DONE)
                        .complete();
            }
        }
        assertEachIs(4, counts);
    }

    @Test
    void aLoopInsideAJobRunsNoOtherJobWhileItWaits() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(1);
                BlockingJob slowBatch = new BlockingJob()) {
            CompletableFuture<JobHandle> unrelated = new CompletableFuture<>();
            Outsider caller;
            try (BlockingJob busy = new BlockingJob()) {
                busy.occupy(jobs);
                caller = Outsider.start(() -> {
                    Thread self = Thread.currentThread();
                    jobs.schedule(() -> jobs.parallelFor(2, (from, to) -> {
                                if (Thread.currentThread() == self) {
                                    busy.open();
                                    slowBatch.awaitEntered();
                                    unrelated.complete(jobs.schedule(NOTHING));
                                } else {
                                    slowBatch.run();
                                }
                            }))
                            .complete();
                });
                unrelated.join();
            }
            caller.parked();
            assertThat(unrelated.join().isDone()).isFalse();
            slowBatch.open();
            caller.join();
        }
    }

    @Test
    void loopsDoNotPileUpQueueEntriesWhileTheWorkersAreBusy() {
        try (JobScheduler jobs = JobScheduler.create(1);
                BlockingJob blocker = new BlockingJob()) {
            blocker.occupy(jobs);
            for (int i = 0; i < 10_000; i++) {
                jobs.parallelFor(100, (from, to) -> {});
            }
            List<Node> entries = new ArrayList<>();
            jobs.graph.frameLane.peekAll(entries::add);
            assertThat(entries.size()).isEqualTo(1);
        }
    }

    @Test
    void aBatchThatThrowsSkipsTheUnstartedOnes() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            List<Integer> ran = new ArrayList<>();
            IOException cause = new IOException("third");
            ParallelJob job = (from, to) -> {
                ran.add(from);
                if (from == 2) {
                    throw cause;
                }
            };
            assertFailsWith(jobs.scheduleParallel(ONE_BY_ONE, 10, job, JobHandle.DONE), cause);
            assertThat(ran).containsExactly(0, 1, 2);
        }
    }

    @Test
    void whatOtherBatchesThrowIsSuppressedRatherThanLost() {
        try (JobScheduler jobs = JobScheduler.create(1)) {
            CyclicBarrier both = new CyclicBarrier(2);
            Throwable thrown = catchThrowable(() -> jobs.parallelFor(2, (from, to) -> {
                both.await();
                throw new IOException("batch " + from);
            }));
            assertThat(thrown.getSuppressed()).hasSize(1);
            assertThat(List.of(thrown.getCause().getMessage(), thrown.getSuppressed()[0].getMessage()))
                    .containsExactlyInAnyOrder("batch 0", "batch 1");
        }
    }

    @Test
    void aFailureInANestedLoopKeepsItsFirstCause() {
        try (JobScheduler jobs = JobScheduler.create(1)) {
            IOException cause = new IOException("deep");
            JobHandle outer = jobs.schedule(() -> jobs.parallelFor(
                    1,
                    (a, b) -> jobs.parallelFor(ONE_BY_ONE, 1, (c, d) -> {
                        throw cause;
                    })));
            assertFailsWith(outer, cause);
            assertThatThrownBy(outer::complete).hasMessage("Job 'items' failed: java.io.IOException: deep");
        }
    }

    @Test
    void scratchGivesEachThreadItsOwnObject() {
        try (JobScheduler jobs = JobScheduler.create(3)) {
            JobScratch<long[]> sums = new JobScratch<>(() -> new long[1]);
            CyclicBarrier all = new CyclicBarrier(4);
            jobs.parallelFor(4, (from, to) -> {
                sums.get();
                all.await();
            });
            jobs.parallelFor(100_000, (from, to) -> {
                for (int i = from; i < to; i++) {
                    sums.get()[0] += i;
                }
            });
            List<Long> parts = new ArrayList<>();
            sums.forEach(sum -> parts.add(sum[0]));
            assertThat(parts).hasSize(4);
            assertThat(parts.stream().mapToLong(part -> part).sum()).isEqualTo(4_999_950_000L);
        }
    }
}
