package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.ONE_BY_ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderedOutputTest {
    /** A seeded tree of writes, jobs and loops. With no scheduler, it runs each job in place, index by index. */
    private record Program(JobGroup group, JobOptions options, Supplier<List<Long>> output) {
        void run(long seed, int depth) {
            SplittableRandom random = new SplittableRandom(seed);
            for (int step = 0; step < 4; step++) {
                long value = random.nextLong();
                int kind = depth == 0 ? 0 : random.nextInt(5);
                int length = kind == 2 ? 1 : random.nextInt(9);
                ParallelJob items = (from, to) -> IntStream.range(from, to).forEach(i -> run(value + i, depth - 1));
                if (kind < 2) {
                    output.get().add(value);
                } else if (group == null) {
                    IntStream.range(0, length).forEach(i -> run(value + i, depth - 1));
                } else if (kind == 2) {
                    group.schedule(() -> items.run(0, 1));
                } else if (kind == 3) {
                    group.scheduleParallel(options, length, items, JobHandle.DONE);
                } else {
                    group.parallelFor(options, length, items);
                }
            }
        }
    }

    private static List<Long> drained(OrderedOutput<List<Long>> output) {
        List<Long> all = new ArrayList<>();
        output.drain(buffer -> {
            all.addAll(buffer);
            buffer.clear();
        });
        return all;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 8})
    void theOrderIsThatOfASerialRunForAnyWorkersAndBatchSize(int workers) {
        try (JobScheduler jobs = JobScheduler.create(workers)) {
            JobScope scope = jobs.newScope();
            JobGroup group = scope.newGroup("spawner");
            OrderedOutput<List<Long>> output = new OrderedOutput<>(group, ArrayList::new);
            for (long seed = 0; seed < 20; seed++) {
                List<Long> serial = new ArrayList<>();
                new Program(null, null, () -> serial).run(seed, 3);
                for (JobOptions options : List.of(JobOptions.DEFAULT, ONE_BY_ONE, ONE_BY_ONE.withBatchSize(3))) {
                    group.open(JobHandle.DONE);
                    new Program(group, options, output::get).run(seed, 3);
                    group.seal();
                    scope.completeAll();
                    assertThat(drained(output)).as("seed %d", seed).isEqualTo(serial);
                }
            }
        }
    }

    @Test
    void twoOutputsOfOneGroupKeepTheirOwnOrders() {
        try (JobScheduler jobs = JobScheduler.create(2)) {
            JobGroup group = jobs.newScope().newGroup("spawner");
            OrderedOutput<List<Long>> even = new OrderedOutput<>(group, ArrayList::new);
            OrderedOutput<List<Long>> odd = new OrderedOutput<>(group, ArrayList::new);
            group.open(JobHandle.DONE);
            group.scheduleParallel(
                    1_000,
                    (from, to) -> LongStream.range(from, to)
                            .forEach(i -> (i % 2 == 0 ? even : odd).get().add(i)));
            group.seal().complete();
            assertThat(drained(even)).hasSize(500).isSorted().allMatch(i -> i % 2 == 0);
            assertThat(drained(odd)).hasSize(500).isSorted();
            assertThatIllegalStateException().isThrownBy(odd::get).withMessageContaining("'spawner'");
        }
    }

    @Test
    void aReaderThatThrowsLeavesNothingForTheNextRound() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobGroup group = jobs.newScope().newGroup("spawner");
            OrderedOutput<List<Long>> output = new OrderedOutput<>(group, ArrayList::new);
            Runnable round = () -> {
                group.open(JobHandle.DONE);
                group.parallelFor(ONE_BY_ONE, 3, (from, to) -> output.get().add((long) from));
                group.seal().complete();
            };
            round.run();
            assertThatThrownBy(() -> output.drain(buffer -> buffer.remove(5)))
                    .isInstanceOf(IndexOutOfBoundsException.class);
            round.run();
            assertThat(drained(output)).containsExactly(0L, 1L, 2L);
        }
    }

    @Test
    void aFactoryThatFailsFailsTheWriterAndNotTheDrain() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobGroup group = jobs.newScope().newGroup("spawner");
            OrderedOutput<List<Long>> output = new OrderedOutput<>(group, () -> null);
            group.open(JobHandle.DONE);
            group.schedule(output::get);
            assertThatThrownBy(group.seal()::complete).hasMessageContaining("factory returned null");
            assertThat(drained(output)).isEmpty();
        }
    }

    @Test
    void aDrainMayComeAfterSeveralRoundsOrWithinOneButNotWhileJobsWrite() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobScope scope = jobs.newScope();
            JobGroup group = scope.newGroup("spawner");
            OrderedOutput<List<Integer>> output = new OrderedOutput<>(group, ArrayList::new);
            List<Integer> read = new ArrayList<>();
            Runnable drain = () -> output.drain(buffer -> {
                read.addAll(buffer);
                buffer.clear();
            });
            for (int round = 0; round < 3; round++) {
                int first = 3 * round;
                group.open(JobHandle.DONE);
                output.get().add(first);
                group.schedule(() -> output.get().add(first + 1));
                group.schedule(() -> output.get().add(first + 2));
                group.seal();
                assertThatIllegalStateException().isThrownBy(drain::run).withMessageContaining("may still write");
                scope.completeAll();
            }
            group.open(JobHandle.DONE);
            output.get().add(9);
            drain.run();
            output.get().add(10);
            group.seal();
            drain.run();
            assertThat(read).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
        }
    }
}
