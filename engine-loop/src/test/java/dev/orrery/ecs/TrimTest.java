package dev.orrery.ecs;

import static dev.orrery.ecs.Fixtures.HEALTH;
import static dev.orrery.ecs.Fixtures.TEAM;
import static dev.orrery.ecs.Fixtures.caughtUp;
import static dev.orrery.ecs.Fixtures.createMany;
import static dev.orrery.ecs.Fixtures.health;
import static dev.orrery.ecs.Fixtures.run;
import static dev.orrery.ecs.Fixtures.setHealth;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.loop.EngineLoop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Giving memory back loses nothing, and changes nothing that a program can see. */
class TrimTest {
    private final World world = new World();

    @Test
    void survivorsKeepTheirRowsValuesAndChanges() {
        ComponentType<CounterColumn> hits = ComponentType.of("Hits", CounterColumn::new);
        long[] entities = createMany(world, 1000, HEALTH, hits);
        Query changed = caughtUp(world, HEALTH);
        for (int i = 3; i < entities.length; i++) {
            world.destroy(entities[i]);
        }
        setHealth(world, entities[1], 5);
        world.write(entities[2], hits).increment(2);
        world.trim();

        assertThat(world.chunkOf(entities[0]).capacity()).isEqualTo(4);
        assertThat(run(changed)).containsExactly(entities[1]);
        createMany(world, 1000, HEALTH, hits);
        assertThat(health(world, entities[1])).isEqualTo(5);
        assertThat(world.read(entities[2], hits).count(2)).isOne();
    }

    @Test
    void anIdIsNeverIssuedAgainThoughItsIndexWasForgotten() {
        Set<Long> issued = new HashSet<>();
        for (int round = 0; round < 3; round++) {
            long[] level = createMany(world, 20_000, HEALTH);
            for (long entity : level) {
                assertThat(issued.add(entity)).isTrue();
                world.destroy(entity);
            }
            world.trim();
            assertThat(world.entityIndexLimit()).isLessThan(5000);
            assertThat(issued).noneMatch(world::isAlive);
        }
    }

    @Test
    void anEntityThatIsReplacedAgainAndAgainDoesNotHoldTheIndicesOfALevel() {
        long[] level = createMany(world, 20_000, HEALTH);
        long bullet = world.create(HEALTH);
        for (long entity : level) {
            world.destroy(entity);
        }
        for (int frame = 0; frame < 3 * Trimming.PERIOD; frame++) {
            world.destroy(bullet);
            bullet = world.create(HEALTH);
            world.flush();
        }
        assertThat(world.entityIndexLimit()).isLessThan(5000);
    }

    @ParameterizedTest
    @ValueSource(ints = {20_000, 1_000})
    void withoutALoopTheFlushThatFollowsTheUnloadingOfALevelTrims(int destroyedInAFrame) {
        long[] level = createMany(world, 20_000, HEALTH);
        Chunk last = world.chunkOf(level[level.length - 1]);
        for (int frame = 0; frame <= Trimming.PERIOD; frame++) {
            world.flush();
        }
        for (int left = level.length - 1; left >= 0; left--) {
            world.destroy(level[left]);
            if (left % destroyedInAFrame == 0) {
                world.flush();
            }
        }
        assertThat(last.isInWorld()).isFalse();
        assertThat(world.entityIndexLimit()).isLessThan(10_000);
    }

    @Test
    void withoutALoopACrowdThatComesAndGoesInEachFrameKeepsItsMemory() {
        AtomicInteger trims = new AtomicInteger();
        world.onTrim(trims::incrementAndGet);
        for (int frame = 0; frame < 2 * Trimming.PERIOD; frame++) {
            world.flush();
        }
        for (int frame = 0; frame < 10; frame++) {
            long[] crowd = createMany(world, 5_000, HEALTH);
            world.flush();
            Arrays.stream(crowd).forEach(world::destroy);
            world.flush();
        }
        assertThat(trims).hasValue(0);
    }

    @Test
    void modulesAreToldOfReleasedChunksThoughNothingHappensAnyMore() {
        long[] level = createMany(world, 3000, HEALTH);
        List<Chunk> cache = new ArrayList<>(List.of(world.chunkOf(level[0]), world.chunkOf(level[2999])));
        world.onTrim(() -> cache.removeIf(chunk -> !chunk.isInWorld()));
        for (long entity : level) {
            world.destroy(entity);
        }
        try (EngineLoop loop = EngineLoop.builder().world(world).workers(0).build()) {
            for (int tick = 0; tick < 2 * Trimming.PERIOD; tick++) {
                loop.tick(1);
            }
        }
        assertThat(cache).isEmpty();
    }

    @Test
    void idsAndStorageOrderDoNotDependOnWhenTheWorldTrims() {
        assertThat(play(true)).isEqualTo(play(false));
    }

    private static List<Long> play(boolean trims) {
        World world = new World();
        Random random = new Random(3);
        Query all = world.query().build();
        List<Long> history = new ArrayList<>();
        for (int step = 0; step < 30; step++) {
            for (int i = random.nextInt(step % 5 == 0 ? 12_000 : 50); i > 0; i--) {
                world.createInPartition(TEAM, random.nextInt(1 + step * 4), HEALTH);
            }
            run(all).stream().filter(entity -> random.nextInt(5) > 0).forEach(world::destroy);
            world.flush();
            if (trims) {
                world.trim();
            }
            history.addAll(run(all));
        }
        return history;
    }
}
