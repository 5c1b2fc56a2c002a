package dev.orrery.ecs;

import static dev.orrery.ecs.Fixtures.FROZEN;
import static dev.orrery.ecs.Fixtures.HEALTH;
import static dev.orrery.ecs.Fixtures.TARGET;
import static dev.orrery.ecs.Fixtures.TEAM;
import static dev.orrery.ecs.Fixtures.VELOCITY;
import static dev.orrery.ecs.Fixtures.health;
import static dev.orrery.ecs.Fixtures.run;
import static dev.orrery.ecs.Fixtures.setHealth;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScheduler;
import org.junit.jupiter.api.Test;

class CommandBufferTest {
    private final World world = new World();
    private final CommandBuffer commands = world.newCommandBuffer();

    @Test
    void everyCommandWorksOnEntitiesThatEarlierCommandsCreate() {
        ComponentType<DoubleColumn> mass = ComponentType.doubles("Mass", 1);
        ComponentType<LongColumn> seed = ComponentType.longs("Seed", 1);
        ComponentType<ObjectColumn<String>> name = ComponentType.objects("Name");
        long prey = commands.create(HEALTH);
        long hunter = commands.create(VELOCITY, TARGET, mass, seed, name, FROZEN);
        commands.setInt(prey, HEALTH, 0, -7);
        commands.setFloat(hunter, VELOCITY, 2, 1.5f);
        commands.setDouble(hunter, mass, 0, 0.1);
        commands.setLong(hunter, seed, 0, Long.MIN_VALUE);
        commands.setObject(hunter, name, "wolf");
        commands.setEntity(hunter, TARGET, 1, prey);
        commands.add(hunter, TEAM);
        commands.setPartition(hunter, TEAM, 2);
        commands.remove(hunter, FROZEN);
        commands.remove(hunter, FROZEN);
        commands.destroy(commands.create());
        assertThat(world.entityCount()).isZero();

        commands.playback();
        commands.playback();

        assertThat(world.entityCount()).isEqualTo(2);
        Chunk chunk = world.chunkOf(
                run(world.query().all(TARGET).none(FROZEN).build()).get(0));
        assertThat(health(world, chunk.read(TARGET).get(0, 1))).isEqualTo(-7);
        assertThat(chunk.read(VELOCITY).get(0, 2)).isEqualTo(1.5f);
        assertThat(chunk.read(mass).get(0, 0)).isEqualTo(0.1);
        assertThat(chunk.read(seed).get(0, 0)).isEqualTo(Long.MIN_VALUE);
        assertThat(chunk.read(name).get(0)).isEqualTo("wolf");
        assertThat(chunk.partition(TEAM)).isEqualTo(2);
        assertThat(world.skippedCommandCount()).isZero();
    }

    @Test
    void commandsOnDeadEntitiesAndTheirPlaceholdersAreSkippedAndCounted() {
        long old = commands.create(HEALTH);
        commands.destroy(old);
        commands.playback();
        world.create(HEALTH);
        long victim = world.create(HEALTH);
        commands.destroy(victim);
        commands.create(HEALTH);
        commands.setInt(victim, HEALTH, 0, 1);
        commands.setInt(old, HEALTH, 0, 1);
        commands.playback();

        assertThat(world.skippedCommandCount()).isEqualTo(2);
        assertThat(run(world.query().build())).hasSize(2).allMatch(entity -> health(world, entity) == 0);
    }

    @Test
    void aModulesCommandGetsItsArgumentsAndMayCreate() {
        Command spawn = (target, in) -> {
            long entity = target.create(HEALTH);
            setHealth(
                    target,
                    entity,
                    (int) (in.nextLong() * in.nextFloat())
                            + in.nextObject(String.class).length());
            in.created(entity);
        };
        commands.add(
                commands.record(spawn)
                        .putLong(4)
                        .putFloat(2.5f)
                        .putObject("abc")
                        .putNewEntity(),
                FROZEN);
        commands.playback();
        assertThat(run(world.query().all(FROZEN).build()))
                .singleElement()
                .matches(entity -> health(world, entity) == 13);
    }

    @Test
    void aCommandThatFailsDoesNotStopTheOthers() {
        commands.record((target, in) -> in.nextFloat()).putLong(1);
        commands.record((target, in) -> target.newCommandBuffer().playback());
        commands.create();
        Throwable thrown = catchThrowable(commands::playback);

        assertThat(thrown).hasMessageContaining("asked for a float where a long was recorded");
        assertThat(thrown.getSuppressed()[0]).hasMessageContaining("playback inside another");
        commands.playback();
        assertThat(world.entityCount()).isOne();
    }

    @Test
    void anArrayOfTypesMayBeReusedAtOnce() {
        ComponentType<?>[] types = {HEALTH, FROZEN};
        commands.create(types);
        types[1] = VELOCITY;
        commands.create(types);
        commands.playback();
        assertThat(world.query().all(HEALTH, FROZEN).none(VELOCITY).build().entityCount())
                .isOne();
        assertThat(world.query().all(HEALTH, VELOCITY).none(FROZEN).build().entityCount())
                .isOne();
    }

    @Test
    void clearingDropsTheCommands() {
        commands.create();
        commands.clear();
        commands.playback();
        assertThat(world.entityCount()).isZero();
    }

    @Test
    void whatAHookSubmitsDuringAPlaybackWaitsForTheNext() {
        CommandBuffer ofHook = world.newCommandBuffer();
        world.onAdd(HEALTH, unused -> {
            ofHook.create(HEALTH);
            ofHook.submit();
        });
        world.create(HEALTH);
        world.playbackSubmitted();
        assertThat(world.entityCount()).isEqualTo(2);
        world.playbackSubmitted();
        assertThat(world.entityCount()).isEqualTo(3);
    }

    @Test
    void buffersFromManyThreadsArePlayedOnceEachAndInEachThreadsOrder() {
        int[] next = new int[3];
        Command count = (target, in) -> assertThat(next[(int) in.nextLong()]++).isEqualTo(in.nextLong());
        try (JobScheduler jobs = JobScheduler.create(3)) {
            JobHandle senders = jobs.scheduleParallel(
                    JobOptions.DEFAULT.withBatchSize(1),
                    3,
                    (thread, unused) -> {
                        CommandBuffer own = world.newCommandBuffer();
                        for (int i = 0; i < 1000; i++) {
                            own.record(count).putLong(thread).putLong(i);
                            own.submit();
                        }
                    },
                    JobHandle.DONE);
            while (!senders.isDone()) {
                world.playbackSubmitted();
                Thread.onSpinWait();
            }
        }
        world.playbackSubmitted();
        assertThat(next).containsOnly(1000);
    }
}
