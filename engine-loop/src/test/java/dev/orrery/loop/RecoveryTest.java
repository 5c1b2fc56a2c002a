package dev.orrery.loop;

import static dev.orrery.loop.Fixtures.HEAT;
import static dev.orrery.loop.Fixtures.STEP;
import static dev.orrery.loop.Fixtures.WIND;
import static dev.orrery.loop.Fixtures.builderOf;
import static dev.orrery.loop.Fixtures.heat;
import static dev.orrery.loop.Fixtures.job;
import static dev.orrery.loop.Fixtures.loop;
import static dev.orrery.loop.Fixtures.reads;
import static dev.orrery.loop.Fixtures.setHeat;
import static dev.orrery.loop.Fixtures.system;
import static dev.orrery.loop.Fixtures.tickOnce;
import static dev.orrery.loop.Fixtures.writes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.SubmissionFailedException;
import dev.orrery.ecs.World;
import dev.orrery.jobs.Job;
import dev.orrery.jobs.JobGroup;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.loop.Fixtures.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryTest {
    private final World world = new World();
    private final long entity = world.create(HEAT);
    private final RuntimeException fault = new ArithmeticException("on purpose");
    private volatile boolean broken = true;

    private void failIfBroken() {
        if (broken) {
            throw fault;
        }
    }

    private static Job failingWith(String message) {
        return () -> {
            throw new IllegalStateException(message);
        };
    }

    private static SystemFailedException failureOf(EngineLoop loop) {
        return catchThrowableOfType(SystemFailedException.class, () -> loop.tick(STEP));
    }

    @ParameterizedTest
    @EnumSource
    void aFailedSystemIsNamedLosesItsCommandsAndGetsItsChangesAgain(AccessTest.Route route) {
        Query changed = world.query().changed(HEAT).build();
        changed.forEach((chunk, rows) -> {});
        List<Integer> seen = new ArrayList<>();
        Part fragile = system("Fragile", reads(HEAT), context -> {
            changed.forEach((chunk, rows) -> seen.add(heat(world, entity)));
            context.commands().create(WIND);
            route.run(context.jobs(), this::failIfBroken);
        });
        Part sound =
                system("Sound", SystemAccess.NONE, context -> context.commands().create());
        try (EngineLoop loop = loop(world, 1, sound, fragile)) {
            setHeat(world, entity, 5);
            SystemFailedException failure = failureOf(loop);
            assertThat(failure)
                    .hasMessageContaining("System 'Fragile' failed in UPDATE")
                    .hasNoSuppressedExceptions();
            assertThat(failure.systemName()).isEqualTo("Fragile");
            assertThat(failure.getCause()).isSameAs(fault);
            assertThat(world.entityCount()).isEqualTo(2);

            broken = false;
            loop.tick(STEP);
            assertThat(world.entityCount()).isEqualTo(4);
            loop.tick(STEP);
        }
        assertThat(seen).containsExactly(5, 5);
    }

    @Test
    void tickThrowsOnlyOnceAllJobsHaveSettledAndSkipsLaterPhases() {
        List<String> log = new ArrayList<>();
        try (EngineLoop loop = loop(
                world,
                0,
                job("Slow", SystemAccess.NONE, () -> log.add("slow")),
                system("Fragile", SystemAccess.NONE, context -> {
                    context.jobs().schedule(() -> log.add("own"));
                    failIfBroken();
                }),
                job("Render", SystemAccess.NONE, () -> log.add("render")).in(Phase.RENDER))) {
            assertThat(failureOf(loop)).hasCause(fault);
            assertThat(log).containsExactlyInAnyOrder("slow", "own");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void thoseThatWaitForAFailedSystemAreSkippedWithoutBlameAndMissNoChange(int workers) {
        Query changed = world.query().changed(HEAT).build();
        changed.forEach((chunk, rows) -> {});
        List<Integer> seen = new ArrayList<>();
        Part writer = job("Writer", writes(HEAT), () -> {
            if (broken) {
                setHeat(world, entity, 9);
            }
            failIfBroken();
        });
        Part reader = system("Reader", reads(HEAT), context -> {
            context.commands().create();
            changed.schedule(context.jobs(), (chunk, rows) -> seen.add(heat(world, entity)), JobHandle.DONE);
        });
        Part direct = system("Direct", reads(HEAT), context -> heat(world, entity));
        try (EngineLoop loop = loop(world, workers, reader, direct, writer)) {
            assertThat(failureOf(loop)).hasMessageContaining("'Writer'").hasNoSuppressedExceptions();
            assertThat(seen).isEmpty();
            assertThat(world.entityCount()).isOne();
            broken = false;
            loop.tick(STEP);
        }
        assertThat(seen).containsExactly(9);
    }

    @Test
    void everyFailureOfAPhaseIsInTheExceptionAndNoneGoesToTheHandler() {
        List<Throwable> unseen = new ArrayList<>();
        Part thrice = system("Thrice", SystemAccess.NONE, context -> {
            context.jobs().schedule(failingWith("first job"));
            context.jobs().schedule(failingWith("second job"));
            throw new IllegalStateException("update");
        });
        try (JobScheduler jobs = JobScheduler.builder()
                        .workers(0)
                        .failureHandler(unseen::add)
                        .build();
                EngineLoop loop = builderOf(world, job("Once", SystemAccess.NONE, this::failIfBroken), thrice)
                        .scheduler(jobs)
                        .build()) {
            SystemFailedException failure = failureOf(loop);
            assertThat(failure.systemName()).isEqualTo("Once");
            assertThat(failure.getSuppressed())
                    .extracting(Throwable::getMessage)
                    .containsExactly(
                            "System 'Thrice' failed in UPDATE: java.lang.IllegalStateException: update",
                            "first job",
                            "second job");
        }
        assertThat(unseen).isEmpty();
    }

    @Test
    void aRefusedCommandNamesItsSystemAndTheOtherCommandsAreCarriedOut() {
        Part careless = system("Careless", SystemAccess.NONE, context -> {
            context.commands().setInt(entity, WIND, 0, 1);
            context.commands().add(entity, WIND);
        });
        try (EngineLoop loop = loop(world, 0, careless)) {
            assertThat(failureOf(loop)).hasMessageContainingAll("'Careless' recorded a command", "no Wind");
            loop.tick(STEP);
        }
        assertThat(world.read(entity, WIND).get(0, 0)).isOne();
    }

    @Test
    void stepsThatAFailureKeptFromRunningAreDueInTheNextTick() {
        List<Long> steps = new ArrayList<>();
        Part physics = system("Physics", SystemAccess.NONE, context -> {
            steps.add(context.time().stepCount());
            failIfBroken();
        });
        try (EngineLoop loop = loop(world, 0, physics.in(Phase.FIXED_UPDATE))) {
            assertThatThrownBy(() -> loop.tick(3 * STEP)).hasCause(fault);
            assertThat(loop.time().deltaSeconds()).isCloseTo(0.05, within(1e-6));
            broken = false;
            loop.tick(0);
        }
        assertThat(steps).containsExactly(1L, 2L, 3L);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aFailedSubmittedCommandIsThrownAfterTheWholeTickHasRun(int workers) {
        Error second = new AssertionError("an error");
        CommandBuffer buffer = world.newCommandBuffer();
        buffer.record((target, in) -> failIfBroken());
        buffer.setInt(entity, HEAT, 0, 5);
        buffer.submit();
        buffer.record((target, in) -> {
            throw second;
        });
        buffer.create();
        buffer.submit();
        List<Integer> rendered = new ArrayList<>();
        Part heater = job("Heater", writes(HEAT), () -> setHeat(world, entity, heat(world, entity) + 1));
        Part render = system("Render", reads(HEAT), context -> {
            rendered.add(heat(world, entity));
            context.commands().create();
        });
        try (EngineLoop loop = loop(world, workers, heater.in(Phase.FIXED_UPDATE), render.in(Phase.POST_RENDER))) {
            Throwable failure = catchThrowable(() -> loop.tick(2 * STEP));
            assertThat(failure).isInstanceOf(SubmissionFailedException.class).hasMessageContaining("on purpose");
            assertThat(failure).cause().isSameAs(fault);
            assertThat(fault.getSuppressed()).containsExactly(second);
            assertThat(rendered).containsExactly(7);
            assertThat(world.entityCount()).isEqualTo(3);
            loop.tick(STEP);
        }
        assertThat(rendered).containsExactly(7, 8);
    }

    @Test
    void aFailedSystemCarriesTheFailedSubmittedCommandOfItsTick() {
        CommandBuffer buffer = world.newCommandBuffer();
        buffer.setInt(entity, WIND, 0, 1);
        buffer.submit();
        try (EngineLoop loop = loop(world, 0, job("Fragile", SystemAccess.NONE, this::failIfBroken))) {
            SystemFailedException failure = failureOf(loop);
            assertThat(failure).cause().isSameAs(fault);
            assertThat(failure.getSuppressed()).hasExactlyElementsOfTypes(SubmissionFailedException.class);
            assertThat(failure.getSuppressed()[0]).hasMessageContaining("no Wind");
            assertThat(failureOf(loop)).hasNoSuppressedExceptions();
        }
    }

    @Test
    void aSubmittedCommandsErrorComesOutAsItIsAndEndsOneTickOnly() {
        Error error = new LinkageError("on purpose");
        CommandBuffer buffer = world.newCommandBuffer();
        buffer.record((target, in) -> {
            throw error;
        });
        buffer.setInt(entity, HEAT, 0, 5);
        buffer.submit();
        Part heater = job("Heater", writes(HEAT), () -> setHeat(world, entity, heat(world, entity) + 1));
        try (EngineLoop loop = loop(world, 0, heater.in(Phase.FIXED_UPDATE))) {
            assertThatThrownBy(() -> loop.tick(STEP)).isSameAs(error);
            assertThat(heat(world, entity)).isEqualTo(5);
            loop.tick(STEP);
        }
        assertThat(heat(world, entity)).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aSystemThatSealsTheLoopsGroupEndsOneTickOnly(int workers) {
        AtomicInteger runs = new AtomicInteger();
        try (EngineLoop loop = loop(world, workers, system("Meddler", SystemAccess.NONE, context -> {
            context.jobs().schedule(runs::incrementAndGet);
            if (broken) {
                ((JobGroup) context.jobs()).seal();
            }
        }))) {
            assertThatThrownBy(() -> loop.tick(STEP))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContainingAll("'Meddler'", "Only the code that created a group");
            assertThat(runs).hasValue(1);
            broken = false;
            loop.tick(STEP);
        }
        assertThat(runs).hasValue(2);
    }

    @Test
    void aFailedCallbackEndsOneTickOnly() {
        world.onStructureChanged(this::failIfBroken);
        try (EngineLoop loop = loop(world, 0, job("Heater", writes(HEAT), () -> setHeat(world, entity, 1)))) {
            assertThatThrownBy(() -> loop.tick(STEP)).isSameAs(fault);
            assertThat(heat(world, entity)).isZero();
            loop.tick(STEP);
        }
        assertThat(heat(world, entity)).isOne();
    }

    @Test
    void aNullOrForeignHandleFailsTheSystemThatReturnedIt() {
        try (JobScheduler other = JobScheduler.create(0)) {
            for (JobHandle bad : Arrays.asList(null, other.schedule(() -> {}))) {
                Part odd = new Part(
                        "Odd",
                        Phase.UPDATE,
                        Slot.MIDDLE,
                        SystemAccess.NONE,
                        (context, dependency) -> broken ? bad : dependency);
                try (EngineLoop loop = loop(world, 0, odd)) {
                    broken = true;
                    assertThat(failureOf(loop).systemName()).isEqualTo("Odd");
                    broken = false;
                    loop.tick(STEP);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCancelledJobFailsItsSystemOnlyIfItIsReturned(boolean returned) {
        Part fickle = new Part("Fickle", Phase.UPDATE, Slot.MIDDLE, writes(HEAT), (context, dependency) -> {
            JobHandle job = context.jobs().schedule(() -> setHeat(world, entity, 1));
            job.cancel();
            context.commands().create();
            return returned ? job : dependency;
        });
        AtomicInteger seen = new AtomicInteger(-1);
        Throwable thrown = catchThrowable(() ->
                tickOnce(world, 0, fickle, job("Reader", reads(HEAT), () -> seen.set(heat(world, entity)))));
        if (returned) {
            assertThat(thrown)
                    .hasMessageContaining("'Fickle'")
                    .hasCauseInstanceOf(CancellationException.class)
                    .hasNoSuppressedExceptions();
        } else {
            assertThat(thrown).isNull();
        }
        assertThat(seen).hasValue(returned ? -1 : 0);
        assertThat(world.entityCount()).isEqualTo(returned ? 1 : 2);
    }
}
