package dev.orrery.ecs;

import static dev.orrery.ecs.Fixtures.FROZEN;
import static dev.orrery.ecs.Fixtures.HEALTH;
import static dev.orrery.ecs.Fixtures.createMany;
import static dev.orrery.ecs.Fixtures.health;
import static dev.orrery.ecs.Fixtures.setHealth;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class FailedCopyTest {
    private final World world = new World();
    private final RuntimeException failure = new IllegalStateException("first");

    private void fail(long entity) {
        throw failure;
    }

    private void assertCopyFails(long... originals) {
        assertThatThrownBy(() -> world.copyFrom(world, originals)).isSameAs(failure);
    }

    @Test
    void everyHookRunsAndNoCopyStays() {
        long[] originals = createMany(world, 2, HEALTH);
        setHealth(world, originals[0], 1);
        setHealth(world, originals[1], 2);
        List<String> log = new ArrayList<>();
        Error second = new AssertionError("second");
        world.onAdd(HEALTH, this::fail);
        world.onAdd(HEALTH, entity -> log.add("add " + health(world, entity)));
        world.onDestroy(entity -> {
            log.add("destroy " + health(world, entity));
            if (health(world, entity) == 1) {
                throw second;
            }
        });
        world.onRemove(HEALTH, entity -> log.add("remove " + health(world, entity)));

        assertCopyFails(originals);

        assertThat(log).containsExactly("add 1", "add 2", "destroy 1", "destroy 2", "remove 1", "remove 2");
        assertThat(failure.getSuppressed()).containsExactly(second);
        assertThat(world.entityCount()).isEqualTo(2);
        assertThat(Arrays.stream(originals)).allMatch(world::isAlive);
    }

    @Test
    void aRowThatCouldNotBeDuplicatedDoesNotReleaseTheOriginalsHandle() {
        ComponentType<Handles> type = ComponentType.of("Handle", Handles::new);
        long[] originals = createMany(world, 3, type);
        for (int i = 0; i < originals.length; i++) {
            world.write(originals[i], type).handles[world.rowOf(originals[i])] = i + 1;
        }
        List<Integer> released = new ArrayList<>();
        world.onRemove(type, entity -> released.add(world.read(entity, type).handles[world.rowOf(entity)]));

        assertCopyFails(originals);

        assertThat(released).containsExactly(101, 0, 103);
        assertThat(world.entityCount()).isEqualTo(3);
    }

    @Test
    void aCopyThatAHookDestroyedGoesOnceAndTheEntityWithItsIndexStays() {
        long[] originals = {world.create(FROZEN), world.create(HEALTH)};
        List<Long> destroyed = new ArrayList<>();
        List<Long> made = new ArrayList<>();
        world.onDestroy(destroyed::add);
        world.onAdd(FROZEN, entity -> {
            world.destroy(entity);
            made.add(world.create());
        });
        world.onAdd(HEALTH, this::fail);

        assertCopyFails(originals);

        assertThat(destroyed).hasSize(2).doesNotHaveDuplicates();
        assertThat(Entity.index(made.get(0))).isEqualTo(Entity.index(destroyed.get(0)));
        assertThat(world.isAlive(made.get(0))).isTrue();
        assertThat(failure).hasNoSuppressedExceptions();
    }

    @Test
    void othersThatGoWithTheCopiesAreReportedHoweverManyHooksFail() {
        long[] originals = createMany(world, 40, HEALTH);
        long[] others = createMany(world, 20, FROZEN);
        world.onAdd(HEALTH, this::fail);
        world.onRemove(HEALTH, entity -> {
            Arrays.stream(others).forEach(world::destroy);
            throw new IllegalStateException("later");
        });

        assertCopyFails(originals);

        Throwable[] suppressed = failure.getSuppressed();
        assertThat(suppressed[suppressed.length - 1])
                .hasMessageContaining("also destroyed " + Entity.toString(others[0]) + ", ")
                .hasMessageContaining(Entity.toString(others[15]) + " and 4 more.");
        assertThat(world.entityCount()).isEqualTo(40);
    }

    @Test
    void theNextFlushHearsOfTheDestructionEvenIfAHookHasFlushed() {
        long original = world.create(HEALTH);
        List<Integer> counts = new ArrayList<>();
        world.onStructureChanged(() -> counts.add(world.entityCount()));
        world.onAdd(HEALTH, entity -> {
            world.flush();
            throw failure;
        });
        assertCopyFails(original);
        world.flush();
        assertThat(counts).containsExactly(2, 1);
    }

    /** A duplicate's handle is 100 more than its original's, and handle 2 cannot be duplicated. */
    private final class Handles extends Column {
        int[] handles = {};

        @Override
        protected void resize(int capacity) {
            handles = Arrays.copyOf(handles, capacity);
        }

        @Override
        protected void copyRow(int row, Column source, int sourceRow) {
            handles[row] = ((Handles) source).handles[sourceRow];
        }

        @Override
        protected void clearRow(int row) {
            handles[row] = 0;
        }

        @Override
        protected void afterDuplicate(int row, LongUnaryOperator remap) {
            if (handles[row] == 2) {
                throw failure;
            }
            handles[row] += 100;
        }
    }
}
