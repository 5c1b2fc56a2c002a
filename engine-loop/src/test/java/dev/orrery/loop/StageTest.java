package dev.orrery.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.IntColumn;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScheduler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StageTest {
    private static final ComponentType<IntColumn> HEAT = ComponentType.ints("Heat", 1);
    private static final JobOptions SERIAL = JobOptions.named("serial");
    private static final JobOptions SHARED = JobOptions.named("shared").withBatchSize(1);

    private final World world = new World();
    private final List<String> traced = new CopyOnWriteArrayList<>();
    private final List<Thread> threads = new CopyOnWriteArrayList<>();

    private void trace(JobScheduler jobs) {
        jobs.setTracer((name, category, start, end, batches, longest) -> {
            traced.add(name);
            threads.add(Thread.currentThread());
        });
    }

    @Test
    void theWorkAndNotTheWorldDecidesWhetherAStageSkipsRunsInlineOrSchedules() {
        long[] entities = new long[50_000];
        Arrays.setAll(entities, i -> world.create(HEAT));
        AtomicInteger visited = new AtomicInteger();
        Stage stage =
                Stage.of(SHARED, world.query().changed(HEAT).build(), (chunk, rows) -> visited.addAndGet(rows.count()));
        try (JobScheduler jobs = JobScheduler.create(1)) {
            JobHandle large = stage.update(jobs, JobHandle.DONE);
            assertThat(large).isNotSameAs(JobHandle.DONE);
            large.complete();
            assertThat(visited.getAndSet(0)).isEqualTo(entities.length);
        }
        try (JobScheduler jobs = JobScheduler.create(1)) {
            trace(jobs);
            assertThat(stage.update(jobs, JobHandle.DONE)).isSameAs(JobHandle.DONE);
            assertThat(traced).isEmpty();

            for (int i = 0; i < entities.length; i += 1000) {
                world.setInt(entities[i], HEAT, 0, 1);
            }
            assertThat(stage.update(jobs, JobHandle.DONE)).isSameAs(JobHandle.DONE);
            assertThat(visited).hasValue(50);
            assertThat(threads).containsExactly(Thread.currentThread());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"resolve", "blocking", "schedule", "loop"})
    void eachStepIsDoneBeforeTheNextAndTheCountGoesToTheSystemThatRan(String way) {
        Steps steps = new Steps();
        Counting system = new Counting(steps);
        Counting other = new Counting(steps);
        try (EngineLoop loop =
                EngineLoop.builder().world(world).workers(1).add(system).build()) {
            JobScheduler jobs = loop.scheduler();
            trace(jobs);
            switch (way) {
                case "resolve" -> system.resolve(world);
                case "blocking" -> system.resolve(world, jobs);
                case "schedule" ->
                    system.schedule(world, jobs, jobs.schedule(() -> {})).complete();
                default -> loop.tick(0);
            }
        }
        assertThat(steps.seen).containsExactly(0, 100, 200, 300);
        assertThat(traced.contains("shared")).isEqualTo(!way.equals("resolve"));
        assertThat(system.lastCount()).isEqualTo(400);
        assertThat(other.lastCount()).isZero();
    }

    @Test
    void aBlockingRunSharesALargeVisitToo() {
        for (int i = 0; i < 5000; i++) {
            world.create(HEAT);
        }
        AtomicInteger visited = new AtomicInteger();
        Query query = world.query().changed(HEAT).build();
        Stage stage = new Stage(SERIAL) {
            @Override
            protected boolean begin() {
                return true;
            }

            @Override
            protected boolean step(int index) {
                visit(SHARED, query, (chunk, rows) -> visited.addAndGet(rows.count()));
                return false;
            }
        };
        try (JobScheduler jobs = JobScheduler.create(1)) {
            trace(jobs);
            new Counting(stage).resolve(world, jobs);
            new Counting(stage).resolve(world, jobs);
        }
        assertThat(visited).hasValue(5000);
        assertThat(traced).contains("shared");
    }

    @Test
    void aStageThatFailedRunsAgainFromItsFirstStep() {
        Steps steps = new Steps();
        steps.failure = new IllegalArgumentException("broken");
        try (JobScheduler jobs = JobScheduler.create(1)) {
            assertThatThrownBy(() -> steps.schedule(jobs, JobHandle.DONE).complete())
                    .hasCause(steps.failure);
            assertThatThrownBy(() -> new Counting(steps).resolve(world, jobs)).isSameAs(steps.failure);
            steps.failure = null;
            steps.schedule(jobs, JobHandle.DONE).complete();
        }
        assertThat(steps.seen).containsExactly(0, 100, 200, 300);
    }

    @Test
    void sharingTwiceInOneStepIsRefused() {
        Stage greedy = new Stage(SERIAL) {
            @Override
            protected boolean begin() {
                return true;
            }

            @Override
            protected boolean step(int index) {
                share(SHARED, 1, 1, (from, to) -> {});
                share(SHARED, 1, 1, (from, to) -> {});
                return false;
            }
        };
        assertThatThrownBy(greedy::run)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("next step");
    }

    /** Four steps of a hundred indices, of which the second and the last are large. */
    private static final class Steps extends Stage {
        final List<Integer> seen = new ArrayList<>();
        final AtomicInteger done = new AtomicInteger();
        volatile RuntimeException failure;

        Steps() {
            super(SERIAL);
        }

        @Override
        protected boolean begin() {
            seen.clear();
            done.set(0);
            return true;
        }

        @Override
        protected boolean step(int index) {
            seen.add(done.get());
            if (index == 2 && failure != null) {
                throw failure;
            }
            share(SHARED, 100, index % 2 == 0 ? 100 : 100_000, (from, to) -> done.addAndGet(to - from));
            return index < 3;
        }

        @Override
        protected int end() {
            return done.get();
        }
    }

    private static final class Counting extends StageSystem {
        Counting(Stage stage) {
            super(Phase.UPDATE, SystemAccess.NONE, world -> stage);
        }
    }
}
