package dev.orrery.loop;

import static dev.orrery.loop.Fixtures.HEAT;
import static dev.orrery.loop.Fixtures.STEP;
import static dev.orrery.loop.Fixtures.WIND;
import static dev.orrery.loop.Fixtures.builderOf;
import static dev.orrery.loop.Fixtures.heat;
import static dev.orrery.loop.Fixtures.job;
import static dev.orrery.loop.Fixtures.reads;
import static dev.orrery.loop.Fixtures.setHeat;
import static dev.orrery.loop.Fixtures.system;
import static dev.orrery.loop.Fixtures.tickOnce;
import static dev.orrery.loop.Fixtures.writes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.EntityWriter;
import dev.orrery.ecs.IntColumn;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Resource;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.Jobs;
import dev.orrery.jobs.Lane;
import dev.orrery.loop.Fixtures.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AccessTest {
    private final World world = new World();
    private final long entity = world.create(HEAT, WIND);

    /** The routes by which a system's code can run. */
    enum Route {
        UPDATE,
        JOB,
        BATCH,
        LENGTH,
        CHILD,
        GRANDCHILD_ON_THE_SCHEDULER,
        CONTINUATION,
        NESTED_LOOP,
        MAIN_LANE;

        void run(Jobs jobs, Runnable code) {
            JobScheduler scheduler = jobs.scheduler();
            switch (this) {
                case UPDATE -> code.run();
                case JOB -> jobs.schedule(code::run);
                case BATCH -> jobs.scheduleParallel(1, (from, to) -> code.run());
                case LENGTH ->
                    jobs.scheduleParallel(
                            JobOptions.DEFAULT,
                            () -> {
                                code.run();
                                return 0;
                            },
                            (from, to) -> {},
                            JobHandle.DONE);
                case CHILD -> jobs.schedule(() -> jobs.schedule(code::run));
                case GRANDCHILD_ON_THE_SCHEDULER ->
                    jobs.schedule(() -> scheduler.schedule(() -> scheduler.schedule(code::run)));
                case CONTINUATION -> jobs.scheduleContinuing(() -> scheduler.schedule(code::run), JobHandle.DONE);
                case NESTED_LOOP -> jobs.schedule(() -> scheduler.parallelFor(1, (from, to) -> code.run()));
                case MAIN_LANE -> jobs.schedule(JobOptions.DEFAULT.withLane(Lane.MAIN), code::run, JobHandle.DONE);
            }
        }
    }

    private void assertRefused(Route route, SystemAccess access, Runnable code, String message) {
        assertThatThrownBy(() ->
                        tickOnce(world, 1, system("Weather", access, context -> route.run(context.jobs(), code))))
                .isInstanceOf(SystemFailedException.class)
                .cause()
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("System 'Weather' " + message);
    }

    @ParameterizedTest
    @EnumSource
    void undeclaredAccessThrowsAndNamesTheSystemAndTheComponent(Route route) {
        Resource mixer = Resource.named("Mixer");
        Query changed = world.query().changed(HEAT).build();
        assertRefused(route, writes(WIND), () -> heat(world, entity), "read Heat but does not declare it");
        assertRefused(route, writes(WIND), () -> changed.forEach((chunk, rows) -> {}), "read Heat");
        assertRefused(route, reads(WIND), () -> setHeat(world, entity, 1), "wrote Heat but does not declare it");
        assertRefused(route, reads(HEAT), () -> setHeat(world, entity, 1), "wrote Heat but declares only read access");
        assertRefused(route, reads(HEAT), () -> world.read(entity, HEAT).set(0, 0, 1), "wrote Heat");
        assertRefused(route, reads(HEAT), () -> new EntityWriter<>(world, HEAT).mark(entity), "wrote Heat");
        assertRefused(
                route,
                reads(mixer),
                () -> world.checkWrite(mixer),
                "wrote Mixer but declares only read access. Pass that component type or resource to write()");
        assertRefused(
                route,
                reads(HEAT),
                () -> world.checkRead(mixer),
                "read Mixer but does not declare it. Pass that component type or resource to read()");
        assertThat(heat(world, entity)).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aLaterReaderWaitsForAWriterThatReturnsItsDependency(Route route) {
        // Without workers the writer is as slow as can be: it runs only if somebody waits for it.
        List<Integer> seen = new ArrayList<>();
        tickOnce(
                world,
                0,
                system("Reader", reads(HEAT), context -> seen.add(heat(world, entity))),
                system("Writer", writes(HEAT), context -> route.run(context.jobs(), () -> setHeat(world, entity, 7))));
        assertThat(seen).containsExactly(7);
    }

    @Test
    void aSystemFromALambdaHasItsNamePhaseAndAccess() {
        List<Integer> seen = new ArrayList<>();
        EngineSystem heater = EngineSystem.of(
                "Heater",
                Phase.INPUT,
                writes(HEAT),
                (context, dependency) -> context.jobs().schedule(() -> setHeat(world, entity, 7), dependency));
        EngineSystem meddler = EngineSystem.of("Meddler", Phase.RENDER, reads(HEAT), (context, dependency) -> {
            seen.add(heat(world, entity));
            setHeat(world, entity, 8);
            return dependency;
        });
        assertThatThrownBy(() -> tickOnce(world, 0, meddler, heater))
                .hasMessageContainingAll("'Meddler' failed in RENDER", "declares only read access");
        assertThat(seen).containsExactly(7);
        assertThat(heater.slot()).isEqualTo(Slot.MIDDLE);
    }

    @Test
    void aLaterReadersJobWaitsForASlowWriterThatWasNotReturned() {
        CountDownLatch overtaken = new CountDownLatch(1);
        AtomicInteger seen = new AtomicInteger();
        tickOnce(
                world,
                2,
                job("Writer", writes(HEAT), () -> {
                    overtaken.await();
                    setHeat(world, entity, 7);
                }),
                job("Reader", reads(HEAT), () -> seen.set(heat(world, entity))),
                job("Bystander", reads(WIND), overtaken::countDown));
        assertThat(seen).hasValue(7);
    }

    @Test
    void touchingAComponentInUpdateFirstCompletesTheSystemsOwnJobs() {
        List<Integer> seen = new ArrayList<>();
        tickOnce(world, 0, system("Heater", writes(HEAT), context -> {
            for (int round = 0; round < 2; round++) {
                context.jobs().schedule(() -> setHeat(world, entity, heat(world, entity) + 1));
                seen.add(heat(world, entity));
            }
        }));
        assertThat(seen).containsExactly(1, 2);
    }

    @Test
    void anEntityWriterWaitsLikeAnyOtherWriteAndServesNoOtherThread() {
        EntityWriter<?> writer = new EntityWriter<>(world, HEAT);
        List<String> log = new ArrayList<>();
        tickOnce(world, 0, system("Heater", writes(HEAT), context -> {
            writer.mark(entity);
            context.jobs().schedule(() -> log.add("job"));
            writer.mark(entity);
            log.add("written");
            assertThatThrownBy(CompletableFuture.runAsync(() -> writer.mark(entity))::join)
                    .hasMessageContaining("works for no system");
        }));
        assertThat(log).containsExactly("job", "written");
    }

    @Test
    void aReaderCannotWriteThroughAColumnThatAWriterHadJustBeforeIt() {
        assertThatThrownBy(() -> tickOnce(
                        world,
                        0,
                        job("Writer", writes(HEAT), () -> setHeat(world, entity, 1)),
                        job(
                                "Reader",
                                reads(HEAT),
                                () -> world.read(entity, HEAT).set(0, 0, 2))))
                .hasMessageContaining("'Reader' wrote Heat");
        assertThat(heat(world, entity)).isOne();
    }

    @Test
    void aColumnKeptFromBeforeThePhaseCannotBeWrittenUndeclared() {
        IntColumn kept = world.write(entity, HEAT);
        assertRefused(Route.JOB, SystemAccess.NONE, () -> kept.set(0, 0, 1), "wrote Heat");
    }

    @ParameterizedTest
    @EnumSource
    void aColumnThatAnotherSystemFetchedCannotBeWrittenUndeclared(Route route) {
        for (int workers = 0; workers < 2; workers++) {
            List<IntColumn> shared = new ArrayList<>();
            Part writer = system("Writer", writes(HEAT), context -> {
                shared.add(world.write(entity, HEAT));
                shared.get(0).set(0, 0, 1);
            });
            Runnable write = () -> shared.get(0).set(0, 0, 2);
            Part meddler = system("Meddler", SystemAccess.NONE, context -> route.run(context.jobs(), write));
            try (EngineLoop loop = Fixtures.loop(world, workers, writer, meddler)) {
                assertThatThrownBy(() -> loop.tick(STEP)).hasMessageContaining("'Meddler' wrote Heat");
            }
            assertThat(heat(world, entity)).isOne();
        }
    }

    @Test
    void aColumnThatAVisitorFetchedIsUselessToOthersDuringTheVisitAndAfterIt() {
        List<IntColumn> shared = new ArrayList<>();
        List<Throwable> refusals = new CopyOnWriteArrayList<>();
        Runnable meddle = () -> refusals.add(catchThrowable(() -> shared.get(0).set(0, 0, 2)));
        Query all = world.query().all(HEAT).build();
        tickOnce(
                world,
                0,
                system(
                        "Writer",
                        writes(HEAT),
                        context -> all.forEach((chunk, rows) -> {
                            shared.add(chunk.write(HEAT));
                            CompletableFuture.runAsync(meddle, task -> new Thread(task).start())
                                    .join();
                            shared.get(0).set(0, 0, 1);
                        })),
                system("Meddler", SystemAccess.NONE, context -> all.forEach((chunk, rows) -> meddle.run())));
        assertThat(refusals)
                .hasSize(2)
                .hasOnlyElementsOfType(IllegalStateException.class)
                .doesNotContainNull();
        assertThat(heat(world, entity)).isOne();
    }

    @Test
    void aVisitorThatWaitsLendsItsRightsToNoJobThatItRunsMeanwhileAndGainsNoneOfTheirs() {
        IntColumn heat = world.write(entity, HEAT);
        IntColumn wind = world.write(entity, WIND);
        List<JobHandle> handles = new ArrayList<>();
        List<Throwable> refusals = new ArrayList<>();
        Query all = world.query().all(HEAT).build();
        tickOnce(
                world,
                0,
                system(
                        "Blower",
                        writes(WIND),
                        context -> handles.add(context.jobs().schedule(() -> {
                            world.chunkOf(entity).write(WIND).set(0, 0, 1);
                            refusals.add(catchThrowable(() -> heat.set(0, 0, 2)));
                        }))),
                system(
                        "Heater",
                        writes(HEAT),
                        context -> all.forEach((chunk, rows) -> {
                            chunk.write(HEAT).set(0, 0, 1);
                            handles.get(0).complete();
                            refusals.add(catchThrowable(() -> wind.set(0, 0, 2)));
                        })));
        assertThat(refusals).hasSize(2).doesNotContainNull();
        assertThat(heat.get(0, 0)).isOne();
        assertThat(wind.get(0, 0)).isOne();
    }

    @Test
    void anOwnerMayReadThroughThePublicTypeWhileItWritesAndNobodyElseMayWrite() {
        ComponentType<IntColumn> key = ComponentType.ints("Score", 1).owned();
        ComponentType<IntColumn> score = key.publicType();
        long player = world.create(key);
        tickOnce(world, 0, job("Owner", writes(key), () -> {
            IntColumn column = world.write(player, key);
            column.set(0, 0, world.read(player, score).get(0, 0) + 1);
        }));
        assertThatIllegalArgumentException().isThrownBy(() -> writes(score));
        assertThatThrownBy(() -> tickOnce(
                        world,
                        0,
                        job(
                                "Editor",
                                SystemAccess.EXCLUSIVE,
                                () -> world.read(player, score).set(0, 0, 5))))
                .hasMessageContaining("only read");
        assertThat(world.read(player, score).get(0, 0)).isOne();
    }

    @Test
    void workForNoSystemIsRefusedEvenOnTheTickingThreadWhileItHelps() {
        List<Throwable> refusals = new CopyOnWriteArrayList<>();
        Runnable touch = () -> refusals.add(catchThrowable(() -> heat(world, entity)));
        tickOnce(world, 0, system("Heater", writes(HEAT), context -> {
            JobScheduler scheduler = context.jobs().scheduler();
            scheduler.schedule(touch::run).complete();
            scheduler
                    .schedule(JobOptions.DEFAULT.withLane(Lane.BACKGROUND), touch::run, JobHandle.DONE)
                    .complete();
            CompletableFuture.runAsync(touch, task -> new Thread(task).start()).join();
            tickOnce(new World(), 0, job("Foreigner", writes(HEAT), touch::run));
            setHeat(world, entity, 1);
        }));
        assertThat(refusals)
                .hasSize(4)
                .allSatisfy(refusal -> assertThat(refusal).hasMessageContainingAll("read Heat", "works for no system"));
        assertThat(heat(world, entity)).isOne();
    }

    @Test
    void structureIsFrozenExceptInUpdateOfAnExclusiveSystem() {
        CommandBuffer own = world.newCommandBuffer();
        Map<String, Runnable> calls = Map.of(
                "create", world::create,
                "destroy", () -> world.destroy(entity),
                "add", () -> world.add(entity, HEAT),
                "remove", () -> world.remove(entity, HEAT),
                "setPartition", () -> world.setPartition(entity, HEAT, 1),
                "copyFrom", () -> world.copyFrom(world, new long[] {entity}),
                "playback", own::playback,
                "setParent", () -> world.declareStructuralChange("setParent"));
        long rows = world.rowVersion();
        calls.forEach((name, call) -> {
            assertRefused(
                    Route.UPDATE,
                    writes(HEAT, WIND),
                    call,
                    "called " + name + " while the world's structure is frozen");
            assertRefused(Route.JOB, SystemAccess.EXCLUSIVE, call, "called " + name);
        });
        assertThat(world.rowVersion()).isEqualTo(rows);
    }

    @Test
    void anExclusiveSystemRunsAfterEarlierJobsAndModulesCatchUpBeforeLaterSystems() {
        world.flush();
        List<String> log = new ArrayList<>();
        world.onStructureChanged(() -> log.add("module"));
        tickOnce(
                world,
                0,
                job("Before", SystemAccess.NONE, () -> log.add("before")),
                system("Editor", SystemAccess.EXCLUSIVE, context -> {
                    log.add("editor");
                    context.jobs().schedule(() -> log.add("heat " + heat(world, entity)));
                    world.destroy(entity);
                }),
                system("After", SystemAccess.NONE, context -> log.add("alive " + world.isAlive(entity))));
        assertThat(log).containsExactly("before", "editor", "heat 0", "module", "alive false");
    }

    @Test
    void theContextsHandlesExpireAndItsJobsAndCommandsAreUselessAfterTheTick() {
        List<JobHandle> handles = new ArrayList<>();
        List<SystemContext> contexts = new ArrayList<>();
        Part keeper = system("Keeper", SystemAccess.NONE, context -> {
            contexts.add(context);
            handles.add(context.jobs().schedule(() -> {}));
        });
        try (JobScheduler jobs = JobScheduler.builder().workers(0).debug(true).build();
                EngineLoop loop = builderOf(world, keeper).scheduler(jobs).build()) {
            for (int tick = 0; tick <= 8; tick++) {
                loop.tick(STEP);
            }
            assertThatIllegalStateException().isThrownBy(handles.get(0)::isDone).withMessageContaining("expired");
            assertThatIllegalStateException()
                    .isThrownBy(() -> contexts.get(0).jobs().schedule(() -> {}))
                    .withMessageContaining("Keeper");
            assertThatIllegalStateException()
                    .isThrownBy(() -> contexts.get(0).commands().create())
                    .withMessageContaining("Keeper");
        }
    }
}
