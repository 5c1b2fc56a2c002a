package dev.orrery.ecs;

import static dev.orrery.ecs.Fixtures.FROZEN;
import static dev.orrery.ecs.Fixtures.HEALTH;
import static dev.orrery.ecs.Fixtures.TARGET;
import static dev.orrery.ecs.Fixtures.VELOCITY;
import static dev.orrery.ecs.Fixtures.createMany;
import static dev.orrery.ecs.Fixtures.health;
import static dev.orrery.ecs.Fixtures.setHealth;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class HooksTest {
    private final World world = new World();
    private final List<String> log = new ArrayList<>();

    @Test
    void anAddHookRunsOnceByEveryRoute() {
        List<Long> gained = new ArrayList<>();
        world.onAdd(HEALTH, gained::add);
        long created = world.create(HEALTH);
        long added = world.create();
        world.add(added, HEALTH);
        world.add(added, HEALTH);
        world.add(added, FROZEN);
        long required = world.create(ComponentType.tag("Unit").requiring(HEALTH));
        long copied = world.copyFrom(world, new long[] {created})[0];
        long commanded = world.create();
        CommandBuffer commands = world.newCommandBuffer();
        commands.add(commanded, HEALTH);
        commands.playback();

        assertThat(gained).containsExactly(created, added, required, copied, commanded);
    }

    @Test
    void theOrderOfHooksDoesNotDependOnWhatARestoreHasUndone() {
        ComponentType<Column> a = ComponentType.tag("A");
        ComponentType<Column> b = ComponentType.tag("B");
        ComponentType<Column> needy = ComponentType.tag("A needy one").requiring(b);
        for (ComponentType<Column> type : List.of(needy, b, a)) {
            world.onAdd(type, entity -> log.add(type.toString()));
        }
        WorldSnapshot before = new WorldSnapshot();
        world.snapshot(before);
        world.create(needy);
        world.restore(before);
        log.clear();

        world.create(needy, a);

        assertThat(log).containsExactly("A", "B", "A needy one");
    }

    @Test
    void anAddHookCannotRestore() {
        WorldSnapshot before = new WorldSnapshot();
        world.snapshot(before);
        world.onAdd(HEALTH, entity -> world.restore(before));
        long entity = world.create();

        assertThatThrownBy(() -> world.add(entity, HEALTH)).hasMessageContaining("restore was called from a hook");

        assertThat(world.has(entity, HEALTH)).isTrue();
        world.restore(before);
        assertThat(world.isAlive(entity)).isFalse();
    }

    @Test
    void removeAndDestroyHooksStillSeeTheValues() {
        world.onRemove(HEALTH, entity -> log.add("remove " + health(world, entity)));
        world.onDestroy(entity -> log.add("destroy " + health(world, entity)));
        long[] entities = createMany(world, 2, HEALTH, FROZEN);
        setHealth(world, entities[0], 1);
        setHealth(world, entities[1], 2);

        world.remove(entities[0], FROZEN);
        world.remove(entities[0], HEALTH);
        world.destroy(entities[1]);

        assertThat(log).containsExactly("remove 1", "destroy 2", "remove 2");
    }

    @Test
    void aCascadeRoundALongRingReleasesEachEntityOnceWithoutRecursion() {
        long[] ring = createMany(world, 50_000, TARGET);
        for (int i = 0; i < ring.length; i++) {
            world.write(ring[i], TARGET).set(world.rowOf(ring[i]), 0, ring[(i + 1) % ring.length]);
        }
        LongStream.Builder released = LongStream.builder();
        world.onDestroy(entity -> world.destroy(world.read(entity, TARGET).get(world.rowOf(entity), 0)));
        world.onRemove(TARGET, released);

        world.destroy(ring[0]);

        assertThat(released.build().toArray()).isEqualTo(ring);
        assertThat(world.entityCount()).isZero();
    }

    @Test
    void aRemoveHookMayDestroyItsOwnEntityAndTheOneThatTakesItsRow() {
        long[] entities = createMany(world, 2, HEALTH);
        List<Long> destroyed = new ArrayList<>();
        world.onDestroy(destroyed::add);
        world.onRemove(HEALTH, unused -> Arrays.stream(entities).forEach(world::destroy));

        world.remove(entities[0], HEALTH);

        assertThat(destroyed).containsExactly(entities[0], entities[1]);
        assertThat(world.entityCount()).isZero();
    }

    @Test
    void aRemoveHookMayNotCreateAndTheRemovalStillHappens() {
        long entity = world.create(HEALTH);
        world.onRemove(HEALTH, unused -> world.create());
        assertThatIllegalStateException()
                .isThrownBy(() -> world.remove(entity, HEALTH))
                .withMessageContaining("may only destroy");
        assertThat(world.has(entity, HEALTH)).isFalse();
        assertThat(world.entityCount()).isOne();
    }

    @Test
    void hooksThatThrowStopNeitherTheChangeNorEachOther() {
        RuntimeException first = new RuntimeException("first");
        Error second = new AssertionError("second");
        world.onDestroy(unused -> {
            throw first;
        });
        world.onRemove(HEALTH, unused -> {
            throw second;
        });
        world.onRemove(HEALTH, unused -> log.add("released"));
        long entity = world.create(HEALTH);

        assertThatThrownBy(() -> world.destroy(entity)).isSameAs(first);

        assertThat(first.getSuppressed()).containsExactly(second);
        assertThat(log).containsExactly("released");
        assertThat(world.isAlive(entity)).isFalse();
        assertThat(world.isAlive(world.create(HEALTH))).isTrue();
    }

    @Test
    void anAddHookIsNotCalledForAnEntityThatAnEarlierOneDestroyed() {
        world.onAdd(HEALTH, world::destroy);
        world.onAdd(HEALTH, unused -> log.add("late"));
        assertThat(world.isAlive(world.create(HEALTH))).isFalse();
        assertThat(log).isEmpty();
    }

    @Test
    void theOrderOfHooksDoesNotDependOnWhichQueryWasBuiltFirst() {
        world.query().changed(VELOCITY).build();
        world.query().changed(HEALTH).build();
        world.onAdd(HEALTH, unused -> log.add("health"));
        world.onAdd(VELOCITY, unused -> log.add("velocity"));
        world.create(HEALTH, VELOCITY);
        assertThat(log).containsExactly("health", "velocity");
    }

    @Test
    void aFlushCallsBackOnceForARunOfChangesAndAgainIfTheCallbackMakesOne() {
        world.onStructureChanged(() -> {
            log.add("saw " + world.entityCount());
            if (world.entityCount() == 2) {
                world.create();
            }
        });
        world.flush();
        createMany(world, 2);
        world.flush();
        world.flush();
        world.declareStructuralChange("link");
        world.flush();
        assertThat(log).containsExactly("saw 2", "saw 3", "saw 3");
    }

    @Test
    void aCallbackThatNeverSettlesIsReportedInsteadOfHanging() {
        world.onStructureChanged(world::create);
        world.create();
        assertThatIllegalStateException().isThrownBy(world::flush).withMessageContaining("100 rounds");
    }
}
