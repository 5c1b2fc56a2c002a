package dev.orrery.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdleBackoffTest {
    /** {@code System.nanoTime} may start anywhere, and wrap. */
    private long now = Long.MAX_VALUE - 5_000;

    private final IdleBackoff backoff = new IdleBackoff(() -> now);

    private long gapAfter(int jobs, long nanos) {
        backoff.looksAgain();
        for (int i = 0; i < jobs; i++) {
            backoff.ranOne();
        }
        now += nanos;
        long gap = backoff.nextGap();
        now += gap;
        return gap;
    }

    @Test
    void eachSpellOfTinyJobsDoublesTheGapUpToALimitBelowTheSpin() {
        long[] gaps = LongStream.range(0, 5).map(spell -> gapAfter(1, 100)).toArray();
        assertThat(gaps).containsExactly(2_000, 4_000, 8_000, 8_000, 8_000);
        assertThat(gaps[4]).isLessThan(Settings.SPIN_NANOS);
    }

    @Test
    void findingNoWorkLeavesTheGapAsItIs() {
        assertThat(gapAfter(0, 100)).isEqualTo(1_000);
        assertThat(gapAfter(1, 100)).isEqualTo(2_000);
        assertThat(gapAfter(0, 100)).isEqualTo(2_000);
        assertThat(gapAfter(0, 1_000_000)).isEqualTo(2_000);
    }

    @Test
    void eachChangeOfTheSubmittedCountIsNoticedOnceSoThatAnIdleWorkerParks() {
        assertThat(LongStream.of(0, 3, 3, 3, 4, 4).mapToObj(backoff::noticesChange))
                .containsExactly(false, true, false, false, true, false);
    }

    @ParameterizedTest
    @CsvSource({"1, 9999, 8000", "1, 10000, 1000", "100, 99999, 8000", "100, 100000, 1000"})
    void onlyASpellThatIsLongInAllAndForEachJobMakesTheWorkerEagerAgain(int jobs, long nanos, long gap) {
        gapAfter(1, 100);
        gapAfter(1, 100);
        assertThat(gapAfter(jobs, nanos)).isEqualTo(gap);
    }
}
