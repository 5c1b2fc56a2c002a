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
    void aWorkerThatIsInTheWayStepsBackForLongerButLooksAsOftenAsEverOnceNoWorkIsLeft() {
        assertThat(LongStream.range(0, 6).map(spell -> backoff.stepBack()))
                .containsExactly(2_000L, 4_000L, 8_000L, 16_000L, 32_000L, 32_000L);
        assertThat(gapAfter(0, 100)).isEqualTo(8_000);
    }

    @ParameterizedTest
    @CsvSource({"1, 999, true", "1, 1000, false", "2, 10, false", "9, 8999, true", "9, 9000, false", "0, 0, false"})
    void jobsAreFoundTinyAfterTheFirstOfASpellAndThenNowAndThen(int jobs, long nanos, boolean tiny) {
        backoff.looksAgain();
        LongStream.range(0, jobs).forEach(job -> backoff.ranOne());
        now += nanos;
        assertThat(backoff.ranTinyJobs()).isEqualTo(tiny);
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
