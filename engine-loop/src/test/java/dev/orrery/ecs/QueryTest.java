package dev.orrery.ecs;

import static dev.orrery.ecs.Fixtures.FROZEN;
import static dev.orrery.ecs.Fixtures.HEALTH;
import static dev.orrery.ecs.Fixtures.TEAM;
import static dev.orrery.ecs.Fixtures.VELOCITY;
import static dev.orrery.ecs.Fixtures.caughtUp;
import static dev.orrery.ecs.Fixtures.createMany;
import static dev.orrery.ecs.Fixtures.health;
import static dev.orrery.ecs.Fixtures.into;
import static dev.orrery.ecs.Fixtures.run;
import static dev.orrery.ecs.Fixtures.setHealth;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.jobs.JobFailedException;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScheduler;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTest {
    private final World world = new World();

    @Test
    void aQuerySelectsByAllAndNoneAndFollowsTheStructure() {
        Query moving = world.query().all(HEALTH, VELOCITY).none(FROZEN).build();
        assertThat(moving.isEmpty()).isTrue();
        long both = world.create(HEALTH, VELOCITY);
        long frozen = world.create(HEALTH, VELOCITY, FROZEN);
        world.create(HEALTH);
        assertThat(run(moving)).containsExactly(both);
        world.remove(frozen, FROZEN);
        assertThat(run(moving)).containsExactly(both, frozen);
        assertThat(moving.entityCount()).isEqualTo(2);
    }

    @Test
    void structureCannotChangeDuringAVisit() {
        long entity = world.create(HEALTH);
        assertThatIllegalStateException()
                .isThrownBy(() -> world.query().build().forEach((chunk, rows) -> world.destroy(entity)))
                .withMessageContaining("command buffer");
        world.destroy(entity);
        assertThat(world.entityCount()).isZero();
    }

    @Test
    void writingAndCreatingAreChangesAndReadingOrMovingIsNot() {
        long[] entities = createMany(world, 4, HEALTH, VELOCITY);
        Query reader = caughtUp(world, HEALTH);
        health(world, entities[0]);
        world.write(entities[0], HEALTH);
        world.write(entities[0], VELOCITY).set(0, 0, 1);
        world.add(entities[1], FROZEN);
        assertThat(reader.mayHaveChanges()).isFalse();

        setHealth(world, entities[2], 0);
        world.add(entities[2], FROZEN);
        long created = world.create(HEALTH, VELOCITY);
        assertThat(reader.mayHaveChanges()).isTrue();
        assertThat(run(reader)).containsExactly(created, entities[2]);
        assertThat(run(reader)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(longs = {(1L << 31) - 5, (1L << 32) - 5})
    void eachWriteIsSeenOnceAsVersionsPassTheRangeOfAnInt(long firstVersion) {
        World old = new World(firstVersion, 100);
        long[] entities = createMany(old, 12, HEALTH);
        Query eager = caughtUp(old, HEALTH);
        Query lagging = caughtUp(old, HEALTH);
        for (int i = 0; i < entities.length; i++) {
            setHealth(old, entities[i], 1);
            assertThat(run(eager)).containsExactly(entities[i]);
            if (i % 3 == 2) {
                assertThat(run(lagging)).containsExactly(entities[i - 2], entities[i - 1], entities[i]);
            }
        }
        assertThat(old.storage.trackers.clock.get()).isGreaterThan(firstVersion + 5);
    }

    @Test
    void aReaderVisitsOnlyTheChunksThatChanged() {
        long[] entities = createMany(world, 5 * Chunk.MAX_ROWS, HEALTH);
        Query reader = caughtUp(world, HEALTH);
        setHealth(world, entities[3 * Chunk.MAX_ROWS + 65], 1);
        List<String> visits = new ArrayList<>();
        reader.forEach((chunk, rows) -> visits.add(chunk.index() + " "
                + Arrays.toString(Arrays.copyOf(rows.copyTo(new long[16]), 3)) + " " + rows.count()));
        assertThat(visits).containsExactly("3 [0, 2, 0] 1");
    }

    @Test
    void aReaderThatNeverReadsMakesWritersTrackNothing() {
        Query reader = world.query().changed(HEALTH).build();
        long entity = world.create(HEALTH);
        setHealth(world, entity, 1);
        assertThat(world.read(entity, HEALTH).changes).isNull();
        assertThat(run(reader)).containsExactly(entity);
        assertThat(world.read(entity, HEALTH).changes).isNotNull();
    }

    @Test
    void aReaderSeesItsOwnWritesInItsNextRun() {
        long entity = world.create(HEALTH);
        Query reader = world.query().changed(HEALTH).build();
        reader.forEach((chunk, rows) -> chunk.write(HEALTH).set(0, 0, 1));
        assertThat(run(reader)).containsExactly(entity);
    }

    @Test
    void aReaderRefusesToStartDuringItsOwnRunAndLosesNothing() {
        long entity = world.create(HEALTH);
        Query reader = world.query().changed(HEALTH).build();
        assertThatIllegalStateException()
                .isThrownBy(() -> reader.forEach((chunk, rows) -> run(reader)))
                .withMessageContaining("during its own run");
        assertThat(run(reader)).containsExactly(entity);
    }

    @Test
    void aScheduledReaderSelectsAfterItsDependencyAndASkippedOneKeepsItsChanges() {
        long entity = world.create(HEALTH);
        Query reader = caughtUp(world, HEALTH);
        List<Long> seen = new ArrayList<>();
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobHandle cancelled = reader.schedule(jobs, into(seen), jobs.schedule(() -> setHealth(world, entity, 1)));
            cancelled.cancel();
            assertThatThrownBy(cancelled::complete).isInstanceOf(JobFailedException.class);
            reader.schedule(jobs, into(seen), JobHandle.DONE).complete();
            reader.schedule(jobs, into(seen), jobs.schedule(() -> setHealth(world, entity, 2)))
                    .complete();
        }
        assertThat(seen).containsExactly(entity, entity);
    }

    @Test
    void jobsThatWriteNeighbouringRowsAtOnceLoseNoWriteAndNoMark() {
        long[] entities = createMany(world, 2 * Chunk.MAX_ROWS, HEALTH);
        Query reader = caughtUp(world, HEALTH);
        int threads = 4;
        CyclicBarrier together = new CyclicBarrier(threads);
        try (JobScheduler jobs = JobScheduler.create(threads - 1)) {
            for (int round = 1; round <= 50; round++) {
                jobs.parallelFor(JobOptions.DEFAULT.withBatchSize(1), threads, (thread, unused) -> {
                    together.await();
                    for (int i = thread; i < entities.length; i += threads + 1) {
                        setHealth(world, entities[i], health(world, entities[i]) + 1);
                    }
                });
                assertThat(run(reader))
                        .isEqualTo(IntStream.range(0, entities.length)
                                .filter(i -> i % (threads + 1) < threads)
                                .mapToObj(i -> entities[i])
                                .toList());
            }
        }
        assertThat(Arrays.stream(entities).map(entity -> health(world, entity)).distinct())
                .containsExactly(50L, 0L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDroppedChunkIsCollectedWhetherOrNotItsReaderRunsAgain(boolean readsAgain) {
        Query reader = caughtUp(world, TEAM);
        long[] entities = createMany(world, 200, TEAM);
        for (int i = 0; i < entities.length; i++) {
            world.setPartition(entities[i], TEAM, i);
        }
        WeakReference<Chunk> chunk = new WeakReference<>(world.chunkOf(entities[100]));
        if (readsAgain) {
            assertThat(run(reader)).hasSize(200);
        }
        Arrays.stream(entities).forEach(world::destroy);
        world.flush();
        if (readsAgain) {
            assertThat(run(reader)).isEmpty();
        }
        System.gc();
        assertThat(chunk.get()).isNull();
        assertThat(run(reader)).isEmpty();
    }
}
