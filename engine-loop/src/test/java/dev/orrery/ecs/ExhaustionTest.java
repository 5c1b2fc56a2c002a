package dev.orrery.ecs;

import static dev.orrery.ecs.Fixtures.FROZEN;
import static dev.orrery.ecs.Fixtures.HEALTH;
import static dev.orrery.ecs.Fixtures.caughtUp;
import static dev.orrery.ecs.Fixtures.createMany;
import static dev.orrery.ecs.Fixtures.health;
import static dev.orrery.ecs.Fixtures.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.loop.EngineLoop;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** When the heap or the stack runs out, the error comes out at once, and the world is whole or refuses all use. */
class ExhaustionTest {
    private final World world = new World();
    private final long[] entities = createMany(world, 100, HEALTH);
    private final Query all = world.query().all(HEALTH).build();
    private final Query changed = caughtUp(world, HEALTH);
    private final OutOfMemoryError full = new OutOfMemoryError("on purpose");
    private final AtomicInteger attempts = new AtomicInteger();

    private String runOut() {
        attempts.incrementAndGet();
        throw full;
    }

    private void assertStops(ThrowingCallable change) {
        assertThatThrownBy(change).isSameAs(full);
        assertThat(attempts).hasValue(1);
        assertRefusesAllUse(full);
    }

    private void assertRefusesAllUse(Throwable cause) {
        long entity = entities[99];
        try (EngineLoop loop = EngineLoop.builder().world(world).workers(0).build()) {
            List<ThrowingCallable> uses = List.of(
                    world::create,
                    world::entityCount,
                    world::flush,
                    all::isEmpty,
                    () -> world.isAlive(entity),
                    () -> world.has(entity, HEALTH),
                    () -> health(world, entity),
                    () -> world.destroy(entity),
                    () -> run(all),
                    () -> run(changed),
                    () -> world.newCommandBuffer().playback(),
                    () -> loop.tick(1));
            uses.forEach(use -> assertThatIllegalStateException()
                    .isThrownBy(use)
                    .withMessageContaining("cannot be used")
                    .withCause(cause));
        }
    }

    @Test
    void aCascadeOfDestructionEndsAtTheFirstError() {
        world.onDestroy(entity -> {
            if (entity != entities[0]) {
                runOut();
            }
            for (long other : entities) {
                world.destroy(other);
            }
        });
        assertStops(() -> world.destroy(entities[0]));
    }

    @Test
    void aRemovalEndsAtTheFirstError() {
        LongConsumer hook = entity -> runOut();
        world.onRemove(HEALTH, hook);
        world.onRemove(HEALTH, hook);
        assertStops(() -> world.remove(entities[0], HEALTH));
    }

    @Test
    void aPlaybackEndsAtTheFirstError() {
        CommandBuffer commands = world.newCommandBuffer();
        for (long entity : entities) {
            commands.record((target, in) -> runOut(), entity);
        }
        assertStops(commands::playback);
    }

    @Test
    void aFlushEndsAtTheFirstError() {
        world.onStructureChanged(this::runOut);
        world.onStructureChanged(this::runOut);
        assertStops(world::flush);
    }

    @Test
    void copyingEndsAtTheFirstError() {
        ComponentType<ObjectColumn<String>> name = ComponentType.objects("Name", original -> runOut());
        for (long entity : entities) {
            world.add(entity, name);
            world.setObject(entity, name, "ship");
        }
        assertStops(() -> world.copyFrom(world, entities));
    }

    @Test
    void anAddHookThatOverflowsTheStackStopsTheWorld() {
        world.onAdd(FROZEN, entity -> world.create(FROZEN));
        Throwable overflow = catchThrowable(() -> world.create(FROZEN));
        assertThat(overflow).isInstanceOf(StackOverflowError.class).hasNoSuppressedExceptions();
        assertRefusesAllUse(overflow);
    }

    @Test
    void aChunkThatCannotBeMadeLeavesTheWorldWhole() {
        Supplier<CounterColumn> factory = () -> {
            throw full;
        };
        ComponentType<CounterColumn> huge = ComponentType.of("Huge", factory);
        assertThatThrownBy(() -> world.create(huge)).isSameAs(full);
        assertThatThrownBy(() -> world.add(entities[0], huge)).isSameAs(full);
        assertThat(run(all)).hasSize(100);
        assertThat(world.entityCount()).isEqualTo(100);
    }
}
