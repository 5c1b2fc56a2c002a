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
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.jobs.Job;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.Lane;
import dev.orrery.loop.Fixtures.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Loops, their schedulers, and the threads that tick them. */
class HostingTest {
    private final World world = new World();

    @Test
    void aLoopClosesItsOwnSchedulerAndNeverABorrowedOne() {
        EngineLoop owner = loop(world, 1);
        EngineLoop borrower = builderOf(world).scheduler(owner.scheduler()).build();
        borrower.close();
        assertThatIllegalStateException().isThrownBy(() -> borrower.tick(STEP)).withMessageContaining("closed");
        owner.scheduler().schedule(() -> {}).complete();
        assertThatIllegalArgumentException()
                .isThrownBy(builderOf(world).workers(1).scheduler(owner.scheduler())::build);
        owner.close();
        owner.close();
        assertThatThrownBy(() -> owner.scheduler().schedule(() -> {})).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void aNumberOfWorkersOutOfRangeIsRefused() {
        EngineLoop.Builder builder = builderOf(world).workers(4_096);
        assertThatIllegalArgumentException().isThrownBy(() -> builder.workers(4_097));
        assertThatIllegalArgumentException().isThrownBy(() -> builder.workers(-1));
    }

    @Test
    void closingABorrowedSchedulerFailsTheTickAndLeavesTheWorldUsable() {
        JobScheduler jobs = JobScheduler.create(0);
        try (EngineLoop loop = builderOf(world, job("Late", SystemAccess.NONE, () -> {}))
                .scheduler(jobs)
                .build()) {
            jobs.close();
            assertThatThrownBy(() -> loop.tick(STEP)).hasCauseInstanceOf(RejectedExecutionException.class);
        }
        assertThat(world.isAlive(world.create())).isTrue();
    }

    @Test
    void aLoopRefusesToTickOrCloseInsideItsTickOrToTickInsideItsSchedulersJob() {
        AtomicReference<EngineLoop> self = new AtomicReference<>();
        try (EngineLoop loop = loop(world, 0, system("Nested", SystemAccess.NONE, context -> {
            assertThatIllegalStateException()
                    .isThrownBy(() -> self.get().tick(STEP))
                    .withMessageContaining("already in a tick");
            assertThatIllegalStateException().isThrownBy(self.get()::close).withMessageContaining("during a tick");
        }))) {
            self.set(loop);
            assertThatThrownBy(loop.scheduler().schedule(() -> loop.tick(STEP))::complete)
                    .hasMessageContaining("inside a job");
            loop.tick(STEP);
            assertThat(loop.time().tickCount()).isOne();
        }
    }

    @Test
    void closingALoopThatAnotherThreadTicksRefusesOneOfTheTwoCallsWhole() throws Exception {
        for (int round = 0; round < 40; round++) {
            AtomicInteger jobsRun = new AtomicInteger();
            EngineLoop loop = loop(world, 0, Fixtures.job("Count", SystemAccess.NONE, jobsRun::incrementAndGet));
            CountDownLatch ticking = new CountDownLatch(1);
            FutureTask<Throwable> ticks = new FutureTask<>(() -> catchThrowable(() -> {
                ticking.countDown();
                for (int tick = 0; tick < 500; tick++) {
                    loop.tick(STEP);
                }
            }));
            new Thread(ticks).start();
            ticking.await();
            for (Throwable refusal; (refusal = catchThrowable(loop::close)) != null; ) {
                assertThat(refusal).hasMessageContaining("during a tick");
            }
            Throwable ofTick = ticks.get();
            assertThat(ofTick == null ? null : ofTick.getMessage())
                    .isEqualTo(jobsRun.get() == 500 ? null : "The loop is closed.");
            assertThat(loop.time().tickCount()).isEqualTo(jobsRun.get());
        }
    }

    @Test
    void updateAndMainJobsRunOnWhicheverThreadTicks() throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        JobOptions main = JobOptions.DEFAULT.withLane(Lane.MAIN);
        Job note = () -> threads.add(Thread.currentThread());
        try (EngineLoop loop = loop(world, 2, system("Draw", SystemAccess.NONE, context -> {
            threads.add(Thread.currentThread());
            context.jobs().schedule(main, note, JobHandle.DONE);
        }))) {
            loop.scheduler().schedule(main, note, JobHandle.DONE);
            Thread other = new Thread(() -> loop.tick(STEP));
            other.start();
            other.join();
            loop.tick(STEP);
            assertThat(threads).containsExactly(other, other, other, Thread.currentThread(), Thread.currentThread());
        }
    }

    @Test
    void hundredsOfWorldsTickFromOneParallelFor() {
        List<EngineLoop> rooms =
                IntStream.range(0, 300).mapToObj(HostingTest::room).toList();
        try (JobScheduler server = JobScheduler.create(3)) {
            for (int tick = 0; tick < 10; tick++) {
                server.parallelFor(
                        rooms.size(), (from, to) -> rooms.subList(from, to).forEach(room -> room.tick(STEP)));
            }
        }
        for (int number = 0; number < rooms.size(); number++) {
            World room = rooms.get(number).world();
            assertThat(room.entityCount()).isEqualTo(10);
            assertThat(heat(room, room.entityAt(1))).isEqualTo(9 * number);
            rooms.get(number).close();
        }
    }

    private static EngineLoop room(int number) {
        World room = new World();
        Query all = room.query().all(HEAT).build();
        return loop(
                room,
                0,
                system(
                        "Heater",
                        writes(HEAT),
                        context -> all.schedule(
                                context.jobs(),
                                (chunk, rows) -> chunk.write(HEAT)
                                        .set(0, 0, chunk.read(HEAT).get(0, 0) + number),
                                JobHandle.DONE)),
                system(
                        "Door",
                        reads(HEAT),
                        context ->
                                context.jobs().schedule(() -> context.commands().create(HEAT))));
    }

    @Test
    void ticksGoOnBesideABackgroundJobThatASystemsJobStarted() throws InterruptedException {
        long entity = world.create(HEAT);
        CountDownLatch decoding = new CountDownLatch(1);
        CountDownLatch decoded = new CountDownLatch(1);
        AtomicReference<JobHandle> asset = new AtomicReference<>();
        Part loader = system(
                "Loader",
                writes(HEAT),
                context -> context.jobs().schedule(() -> {
                    setHeat(world, entity, heat(world, entity) + 1);
                    if (asset.get() == null) {
                        JobScheduler scheduler = context.jobs().scheduler();
                        JobHandle decode = scheduler.schedule(
                                JobOptions.DEFAULT.withLane(Lane.BACKGROUND),
                                () -> {
                                    decoding.countDown();
                                    decoded.await();
                                },
                                JobHandle.DONE);
                        asset.set(scheduler.schedule(() -> {}, decode));
                    }
                }));
        try (EngineLoop loop = loop(world, 1, loader)) {
            loop.tick(STEP);
            decoding.await();
            for (int tick = 1; tick < 120; tick++) {
                loop.tick(STEP);
            }
            boolean early = asset.get().isDone();
            decoded.countDown();
            asset.get().complete();
            assertThat(early).isFalse();
        }
        assertThat(heat(world, entity)).isEqualTo(120);
    }
}
