package dev.orrery.loop;

import static dev.orrery.loop.Fixtures.HEAT;
import static dev.orrery.loop.Fixtures.STEP;
import static dev.orrery.loop.Fixtures.builderOf;
import static dev.orrery.loop.Fixtures.heat;
import static dev.orrery.loop.Fixtures.job;
import static dev.orrery.loop.Fixtures.loop;
import static dev.orrery.loop.Fixtures.reads;
import static dev.orrery.loop.Fixtures.setHeat;
import static dev.orrery.loop.Fixtures.system;
import static dev.orrery.loop.Fixtures.writes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.loop.Fixtures.Part;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTest {
    private static final long SECOND = 1_000_000_000;

    private final World world = new World();
    private final List<Double> steps = new ArrayList<>();
    private final Part stepper = system(
                    "Stepper",
                    SystemAccess.NONE,
                    context -> steps.add(context.time().deltaSeconds()))
            .in(Phase.FIXED_UPDATE);

    @Test
    void phasesAndSlotsRunInOrderWithAStepForEachThatIsDue() {
        List<String> log = new ArrayList<>();
        EngineLoop.Builder builder = builderOf(world).workers(0);
        List<Phase> backwards = Arrays.asList(Phase.values());
        Collections.reverse(backwards);
        for (Phase phase : backwards) {
            builder.add(
                    job("Log", SystemAccess.NONE, () -> log.add(phase.name())).in(phase));
        }
        builder.add(job("Last", SystemAccess.NONE, () -> log.add("last")).in(Phase.FIXED_UPDATE, Slot.LAST));
        builder.add(job("First", SystemAccess.NONE, () -> log.add("first")).in(Phase.FIXED_UPDATE, Slot.FIRST));
        try (EngineLoop loop = builder.build()) {
            loop.tick(2 * STEP);
        }
        assertThat(String.join(" ", log))
                .isEqualTo("EARLY_UPDATE INPUT first FIXED_UPDATE last first FIXED_UPDATE last"
                        + " UPDATE ANIMATION LATE_UPDATE PRE_RENDER RENDER POST_RENDER");
    }

    @Test
    void aFixedStepReaderSeesAChangeOnceWhetherTicksHaveNoStepOrThree() {
        long entity = world.create(HEAT);
        Query changed = world.query().changed(HEAT).build();
        changed.forEach((chunk, rows) -> {});
        List<Integer> seen = new ArrayList<>();
        Part writer = system("Writer", writes(HEAT), context -> {
            int tick = (int) context.time().tickCount();
            if (tick == 1 || tick == 10) {
                setHeat(world, entity, tick);
            }
        });
        Part reader = system(
                        "Reader",
                        reads(HEAT),
                        context -> changed.schedule(
                                context.jobs(), (chunk, rows) -> seen.add(heat(world, entity)), JobHandle.DONE))
                .in(Phase.FIXED_UPDATE);
        try (EngineLoop loop = loop(world, 1, writer, reader)) {
            loop.tick(SECOND / 240);
            assertThat(loop.time().stepsThisTick()).isZero();
            for (int tick = 2; tick <= 9; tick++) {
                loop.tick(SECOND / 240);
            }
            assertThat(seen).containsExactly(1);
            for (int tick = 10; tick <= 12; tick++) {
                loop.tick(3 * STEP);
                assertThat(loop.time().stepsThisTick()).isEqualTo(3);
            }
        }
        assertThat(seen).containsExactly(1, 10);
    }

    @Test
    void theCapDropsTimeAndReportsIt() {
        try (EngineLoop loop = builderOf(world, stepper)
                .workers(0)
                .fixedRate(50)
                .maxStepsPerTick(10)
                .build()) {
            loop.tick(5 * SECOND);
            assertThat(steps).hasSize(10);
            assertThat(loop.time().droppedNanos()).isEqualTo(4_800_000_000L);
            assertThat(loop.time().deltaSeconds()).isEqualTo(0.2);
            assertThat(loop.time().realDeltaSeconds()).isEqualTo(5);
            loop.tick(0);
            assertThat(steps).hasSize(10);
            assertThat(loop.time().droppedNanos()).isZero();
        }
    }

    @Test
    void halfSpeedGivesHalfAsManyStepsOfTheSameLength() {
        try (EngineLoop loop = loop(world, 0, stepper)) {
            loop.setTimeScale(0.5);
            for (int tick = 0; tick < 60; tick++) {
                loop.tick((tick + 1) * SECOND / 60 - tick * SECOND / 60);
            }
            assertThat(loop.time().seconds()).isEqualTo(0.5);
        }
        assertThat(steps).hasSize(30).containsOnly(1.0 / 60);
    }

    @Test
    void aPauseHoldsGameTimeAndAlphaWhileOtherPhasesGoOn() {
        List<Double> deltas = new ArrayList<>();
        Part menu = system(
                "Menu", SystemAccess.NONE, context -> deltas.add(context.time().deltaSeconds()));
        try (EngineLoop loop = builderOf(world, stepper, menu)
                .workers(0)
                .fixedStep(Duration.ofMillis(10))
                .build()) {
            loop.tick(14_000_000);
            loop.setPaused(true);
            loop.tick(SECOND);
            assertThat(loop.time().alpha()).isEqualTo(0.4f);
            assertThat(steps).containsExactly(0.01);
            loop.setPaused(false);
            loop.tick(6_000_000);
        }
        assertThat(steps).hasSize(2);
        assertThat(deltas).containsExactly(0.014, 0.0, 0.006);
    }

    @Test
    void stepsNeverDriftFromTheTimeThatWasTold() {
        Random random = new Random(1);
        try (EngineLoop loop = loop(world, 0)) {
            long total = 0;
            for (int tick = 0; tick < 100_000; tick++) {
                long elapsed = random.nextInt(100_000_000);
                loop.tick(elapsed);
                total += elapsed;
            }
            assertThat(loop.time().stepCount()).isEqualTo(total * 60 / SECOND);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 3, Double.MAX_VALUE})
    void theLongestTickOverflowsNothing(double scale) {
        try (EngineLoop loop =
                builderOf(world, stepper).workers(0).fixedRate(1_000_000).build()) {
            loop.setTimeScale(scale);
            loop.tick(Long.MAX_VALUE);
            assertThat(steps).hasSize(10);
            assertThat(loop.time().seconds()).isBetween(10e-6, 11e-6);
            assertThat(loop.time().alpha()).isBetween(0f, 1f);
        }
    }

    @Test
    void badTimesAndSettingsAreRefused() {
        try (EngineLoop loop = loop(world, 0)) {
            List<ThrowingCallable> calls = List.of(
                    () -> loop.tick(-1),
                    () -> loop.setTimeScale(-1),
                    () -> loop.setTimeScale(Double.NaN),
                    () -> loop.setTimeScale(Double.POSITIVE_INFINITY),
                    () -> loop.run(0, () -> true),
                    () -> loop.run(Double.NaN, () -> true),
                    () -> EngineLoop.builder().fixedRate(0),
                    () -> EngineLoop.builder().fixedStep(Duration.ZERO),
                    () -> EngineLoop.builder().maxStepsPerTick(0));
            assertThat(calls)
                    .allSatisfy(call -> assertThatIllegalArgumentException()
                            .isThrownBy(call)
                            .withMessageContaining("must"));
            assertThat(loop.time().tickCount()).isZero();
            assertThat(loop.timeScale()).isOne();
        }
    }

    @Test
    void aSystemsTimeCoversItsUpdateAndItsJobsOnlyWhileTheLoopIsTimed() {
        AtomicLong measured = new AtomicLong();
        Runnable work = () -> {
            long start = System.nanoTime();
            while (System.nanoTime() - start < 2_000_000) {
                Thread.onSpinWait();
            }
            measured.addAndGet(System.nanoTime() - start);
        };
        Part busy = system("Busy", SystemAccess.NONE, context -> {
            work.run();
            context.jobs().schedule(work::run);
        });
        try (EngineLoop loop = loop(world, 0, busy)) {
            loop.setTimed(true);
            loop.tick(STEP);
            measured.set(0);
            long start = System.nanoTime();
            loop.tick(STEP);
            long whole = System.nanoTime() - start;
            assertThat(loop.systemNanos(busy)).isBetween(measured.get(), whole);
            loop.setTimed(false);
            loop.tick(STEP);
            assertThat(loop.systemNanos(busy)).isZero();
        }
    }
}
