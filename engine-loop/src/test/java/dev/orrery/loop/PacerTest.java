package dev.orrery.loop;

import static dev.orrery.loop.Fixtures.builderOf;
import static dev.orrery.loop.Fixtures.loop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.World;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class PacerTest {
    private final List<Long> told = new ArrayList<>();
    /** Starts just short of where a clock of nanoseconds wraps. */
    private final long origin = Long.MAX_VALUE - 1_000;

    private long now;
    private int parks;

    private void run(double rate, int ticks, LongUnaryOperator parkedFor, IntUnaryOperator cost) {
        new Pacer(() -> origin + now, wanted -> {
                    parks++;
                    now += parkedFor.applyAsLong(wanted);
                })
                .run(rate, () -> told.size() < ticks, elapsed -> {
                    now += cost.applyAsInt(told.size());
                    told.add(elapsed);
                });
    }

    @Test
    void wakingLateDoesNotAddUpAndEachTickParksOnce() {
        run(60, 6_000, wanted -> wanted + 900_000, tick -> 2_000_000);
        assertThat(told.stream().mapToLong(Long::longValue).sum()).isCloseTo(100_000_900_000L, within(1L));
        assertThat(parks).isEqualTo(6_000);
    }

    @Test
    void wakingEarlyParksAgainRatherThanTicking() {
        run(100, 3, wanted -> Math.min(wanted, 4_000_000), tick -> 0);
        assertThat(told).containsExactly(10_000_000L, 10_000_000L, 10_000_000L);
    }

    @Test
    void aTickThatOverrunsIsFollowedByOneThatIsToldTheGapAndNoBurst() {
        run(100, 4, wanted -> wanted, tick -> tick == 0 ? 55_000_000 : 0);
        assertThat(told).containsExactly(10_000_000L, 55_000_000L, 5_000_000L, 10_000_000L);
    }

    @Test
    void anInterruptEndsARealRunThatIsParkedAndKeepsTheFlag() throws Exception {
        try (EngineLoop loop = loop(new World(), 0)) {
            FutureTask<Boolean> running = new FutureTask<>(() -> {
                loop.run(0.001, () -> true);
                return Thread.currentThread().isInterrupted();
            });
            Thread driver = new Thread(running);
            driver.start();
            while (driver.getState() != Thread.State.TIMED_WAITING) {
                Thread.onSpinWait();
            }
            driver.interrupt();
            assertThat(running.get()).isTrue();
            assertThat(loop.time().tickCount()).isZero();
        }
    }

    @Test
    void aRealRunTicksUntilItIsToldToStop() {
        try (EngineLoop loop =
                builderOf(new World()).workers(0).maxStepsPerTick(1_000_000).build()) {
            loop.run(1_000, () -> loop.time().tickCount() < 5);
            assertThat(loop.time().tickCount()).isEqualTo(5);
            assertThat(loop.time().seconds()).isGreaterThanOrEqualTo(0.005);
        }
    }
}
