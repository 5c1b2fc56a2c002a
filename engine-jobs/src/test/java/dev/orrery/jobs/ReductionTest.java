package dev.orrery.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReductionTest {
    private final float[] values = new float[100_003];

    private float sum(int from, int to) {
        float sum = 0;
        for (int i = from; i < to; i++) {
            sum += values[i];
        }
        return sum;
    }

    @Test
    void aSumOfFloatsHasTheSameBitsForAnyNumberOfWorkersAndInAnyLane() {
        SplittableRandom random = new SplittableRandom(3);
        double exact = 0;
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) Math.scalb(random.nextDouble(), random.nextInt(-12, 12));
            exact += values[i];
        }
        Set<Float> sums = ConcurrentHashMap.newKeySet();
        for (int workers : new int[] {0, 1, 2, 7}) {
            try (JobScheduler jobs = JobScheduler.create(workers)) {
                Job job = () -> sums.add(jobs.parallelReduce(values.length, 0f, this::sum, Float::sum));
                for (Lane lane : Lane.values()) {
                    for (int run = 0; run < 4; run++) {
                        jobs.schedule(JobOptions.DEFAULT.withLane(lane), job).complete();
                    }
                }
            }
        }
        assertThat(sums).hasSize(1).doesNotContain(sum(0, values.length));
        assertThat(sums.iterator().next() / exact).isBetween(0.99999, 1.00001);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0",
        "1, 0",
        "257, 0",
        "5000, 0",
        "5000, 1",
        "5000, 7",
        "5000, 9999",
        "2147483647, 0",
        "2147483647, 2000000000"
    })
    void theRangesCoverTheLengthOnceAndAreCombinedInOrder(int length, int batchSize) {
        JobOptions options = batchSize == 0 ? JobOptions.DEFAULT : JobOptions.DEFAULT.withBatchSize(batchSize);
        try (JobScheduler jobs = JobScheduler.create(2)) {
            int[] covered = jobs.parallelReduce(
                    options,
                    length,
                    new int[] {0, 0},
                    (from, to) -> {
                        assertThat(to).isGreaterThan(from);
                        assertThat(batchSize == 0 || to - from == Math.min(batchSize, length - from))
                                .isTrue();
                        return new int[] {from, to};
                    },
                    (left, right) -> {
                        assertThat(left[1]).isEqualTo(right[0]);
                        return new int[] {left[0], right[1]};
                    });
            assertThat(covered).containsExactly(0, length);
        }
    }

    @Test
    void aFailureIsThrownAndANegativeLengthRefused() {
        IOException cause = new IOException("disk");
        try (JobScheduler jobs = JobScheduler.create(1)) {
            assertThatThrownBy(() -> jobs.parallelReduce(
                            9,
                            0,
                            (from, to) -> {
                                throw cause;
                            },
                            Integer::sum))
                    .isInstanceOf(JobFailedException.class)
                    .hasCause(cause);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> jobs.parallelReduce(-1, 0, (from, to) -> 0, Integer::sum));
        }
    }
}
