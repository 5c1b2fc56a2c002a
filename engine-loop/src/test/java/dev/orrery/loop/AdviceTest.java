package dev.orrery.loop;

import static dev.orrery.loop.Fixtures.HEAT;
import static dev.orrery.loop.Fixtures.STEP;
import static dev.orrery.loop.Fixtures.WIND;
import static dev.orrery.loop.Fixtures.builderOf;
import static dev.orrery.loop.Fixtures.heat;
import static dev.orrery.loop.Fixtures.idle;
import static dev.orrery.loop.Fixtures.reads;
import static dev.orrery.loop.Fixtures.setHeat;
import static dev.orrery.loop.Fixtures.system;
import static dev.orrery.loop.Fixtures.tickOnce;
import static dev.orrery.loop.Fixtures.writes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.EntityColumn;
import dev.orrery.ecs.IntColumn;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Resource;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Doing what an error of the world or the loop says has the effect that the refused call was meant to have. */
class AdviceTest {
    private final World world = new World();
    private final long entity = world.create(HEAT);
    private final CommandBuffer commands = world.newCommandBuffer();

    private static void refused(Runnable call, String advice) {
        assertThatThrownBy(call::run).hasMessageContaining(advice);
    }

    private void tick(SystemAccess access, Consumer<SystemContext> update) {
        tickOnce(world, 0, system("Script", access, update));
    }

    private void onAnotherThread(Runnable task) {
        CompletableFuture.runAsync(task, each -> new Thread(each).start()).join();
    }

    @Test
    void declaringAResource() {
        Resource score = Resource.named("Score");
        refused(() -> tick(SystemAccess.NONE, context -> world.checkRead(score)), "to read()");
        tick(reads(score), context -> world.checkRead(score));
        refused(() -> tick(reads(score), context -> world.checkWrite(score)), "to write()");
        tick(writes(score), context -> world.checkWrite(score));
    }

    @Test
    void declaringAnOwnedComponent() {
        ComponentType<IntColumn> key = ComponentType.ints("Rank", 1).owned();
        long ranked = world.create(key);
        refused(() -> writes(key.publicType()), "Declare it with read()");
        tick(reads(key.publicType()), context -> world.getInt(ranked, key.publicType(), 0));

        SystemAccess ofModule = writes(key);
        refused(() -> tick(reads(key.publicType()), context -> world.setInt(ranked, key, 0, 1)), "include()");
        tick(SystemAccess.builder().include(ofModule).build(), context -> world.setInt(ranked, key, 0, 1));
        assertThat(world.getInt(ranked, key, 0)).isOne();
    }

    @Test
    void workingFromAnotherThread() {
        refused(
                () -> tick(writes(HEAT), context -> onAnotherThread(() -> setHeat(world, entity, 1))),
                "through context.jobs(), or submit a command buffer");
        tick(writes(HEAT), context -> context.jobs().schedule(() -> setHeat(world, entity, 1)));
        assertThat(heat(world, entity)).isOne();
        tick(
                writes(HEAT),
                context -> onAnotherThread(() -> {
                    commands.setInt(entity, HEAT, 0, 2);
                    commands.submit();
                }));
        tickOnce(world, 0);
        assertThat(heat(world, entity)).isEqualTo(2);
    }

    @Test
    void aServiceThatReadsComponents() {
        Runnable ask = () -> world.service(Integer.class, unused -> heat(world, entity));
        refused(() -> tick(reads(HEAT), context -> ask.run()), "in the system's attach()");
        tickOnce(world, 0, EngineSystem.fromFactory("Script", Phase.UPDATE, SystemAccess.NONE, context -> {
            ask.run();
            return dependency -> {
                ask.run();
                return dependency;
            };
        }));
    }

    @Test
    void changingStructureFromAVisit() {
        Query all = world.query().all(HEAT).build();
        refused(() -> all.forEach((chunk, rows) -> world.add(entity, WIND)), "Record it in a command buffer");
        all.forEach((chunk, rows) -> commands.add(entity, WIND));
        commands.playback();
        assertThat(world.has(entity, WIND)).isTrue();
    }

    @Test
    void creatingFromARemoveHookAlsoDuringAPlayback() {
        world.onRemove(HEAT, dying -> {
            refused(() -> world.create(WIND), "in a command buffer, and submit it");
            commands.create(WIND);
            commands.submit();
        });
        tick(SystemAccess.NONE, context -> context.commands().destroy(entity));
        tickOnce(world, 0);
        assertThat(world.query().all(WIND).build().entityCount()).isOne();
    }

    @Test
    void playingOneBufferFromAnother() {
        CommandBuffer inner = world.newCommandBuffer();
        inner.add(entity, WIND);
        commands.record((unused, in) -> {
            refused(inner::playback, "Use submit()");
            inner.submit();
        });
        commands.playback();
        world.playbackSubmitted();
        assertThat(world.has(entity, WIND)).isTrue();
    }

    @Test
    void playingABufferOfOnesOwnFromASystem() {
        commands.add(entity, WIND);
        refused(() -> tick(SystemAccess.NONE, context -> commands.playback()), "SystemAccess.EXCLUSIVE");
        tick(SystemAccess.EXCLUSIVE, context -> commands.playback());
        assertThat(world.has(entity, WIND)).isTrue();
    }

    @Test
    void usingAPlaceholder() {
        ComponentType<EntityColumn> target = ComponentType.entities("Target", 1);
        world.add(entity, target);
        long prey = commands.create(WIND);
        refused(() -> world.setEntity(entity, target, 0, prey), "Use CommandBuffer.setEntity");

        CommandBuffer other = world.newCommandBuffer();
        other.setEntity(entity, target, 0, prey);
        refused(other::playback, "play back or submit the creating buffer first");
        commands.submit();
        other.setEntity(entity, target, 0, prey);
        other.submit();
        world.playbackSubmitted();
        assertThat(world.has(world.getEntity(entity, target, 0), WIND)).isTrue();
    }

    @Test
    void runningAReaderInsideItsOwnRun() {
        Query first = world.query().changed(HEAT).build();
        Query second = world.query().changed(HEAT).build();
        refused(() -> first.forEach((chunk, rows) -> first.forEach((inner, all) -> {})), "build a query for each");
        first.forEach((chunk, rows) -> second.forEach((inner, all) -> setHeat(world, entity, all.count())));
        assertThat(heat(world, entity)).isOne();
    }

    @Test
    void buildingALoop() {
        EngineSystem a = idle("A", SystemAccess.NONE);
        EngineSystem b = idle("B", SystemAccess.NONE);
        EngineLoop.Builder builder = builderOf(world, a).workers(0).order(b, a);
        refused(builder::build, "Add it to the builder");
        try (EngineLoop loop = builder.add(b).build()) {
            assertThat(loop.schedule().systems(Phase.UPDATE)).containsExactly(b, a);
        }
    }

    @Test
    void wrappingASystemFromAFactory() {
        EngineSystem inner = EngineSystem.fromFactory("Inner", Phase.UPDATE, writes(HEAT), context -> dependency -> {
            setHeat(world, entity, 1);
            return dependency;
        });
        refused(() -> tick(inner.access(), context -> inner.update(context, JobHandle.DONE)), "pass attach() on");
        EngineSystem outer = EngineSystem.fromFactory("Outer", Phase.UPDATE, inner.access(), context -> {
            inner.attach(context);
            return dependency -> inner.update(context, dependency);
        });
        try (EngineLoop loop = builderOf(world, outer).workers(0).build()) {
            loop.tick(STEP);
        }
        assertThat(heat(world, entity)).isOne();
    }
}
