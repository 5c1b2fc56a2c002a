package dev.orrery.ecs;

import static dev.orrery.ecs.Fixtures.HEALTH;
import static dev.orrery.ecs.Fixtures.VELOCITY;
import static dev.orrery.ecs.Fixtures.health;
import static dev.orrery.ecs.Fixtures.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PlaceholderTest {
    private static final ComponentType<LongColumn> NAME = ComponentType.longs("Name", 1);

    private final World world = new World();
    private final CommandBuffer commands = world.newCommandBuffer();

    @Test
    void aThreadWritesToWhatItSubmittedEarlierWhateverTheTiming() {
        CompletableFuture<Void> sender = CompletableFuture.runAsync(
                () -> {
                    for (int i = 0; i < 2000; i++) {
                        long placeholder = commands.create(HEALTH);
                        commands.submit();
                        commands.setInt(placeholder, HEALTH, 0, 7);
                        commands.submit();
                    }
                },
                task -> new Thread(task).start());
        while (!sender.isDone()) {
            world.playbackSubmitted();
        }
        sender.join();
        world.playbackSubmitted();
        assertThat(run(world.query().build())).hasSize(2000).allMatch(entity -> health(world, entity) == 7);
    }

    @Test
    void eachPlaceholderStandsForItsEntityUntilThatDies() {
        Random random = new Random(1);
        List<Long> placeholders = new ArrayList<>();
        Command check = (target, in) ->
                assertThat(target.getLong(in.nextEntity(), NAME, 0)).isEqualTo(in.nextLong());
        for (int round = 0; round < 60; round++) {
            for (int i = random.nextInt(round % 20 == 0 ? 5000 : 300); i >= 0; i--) {
                long placeholder = commands.create(NAME);
                commands.setLong(placeholder, NAME, 0, placeholder);
                placeholders.add(placeholder);
            }
            commands.playback();
            placeholders.removeIf(placeholder -> {
                boolean dies = random.nextInt(4) == 0;
                commands.record(check, placeholder).putLong(placeholder);
                if (dies) {
                    commands.destroy(placeholder);
                }
                return dies;
            });
            commands.playback();
            world.trim();
            assertThat(world.entityCount()).isEqualTo(placeholders.size());
        }
        assertThat(world.skippedCommandCount()).isZero();
    }

    @Test
    void aPlaceholderThatComesBeforeItsCreationIsRefusedAndWorksAfterIt() {
        CommandBuffer creator = world.newCommandBuffer();
        long last = 0;
        for (int i = 0; i < 300; i++) {
            last = creator.create(HEALTH);
        }
        creator.submit();
        commands.destroy(last);
        assertThatIllegalStateException().isThrownBy(commands::playback).withMessageContaining("not been played back");

        world.playbackSubmitted();
        commands.destroy(last);
        commands.playback();
        assertThat(world.entityCount()).isEqualTo(299);
        assertThat(world.skippedCommandCount()).isZero();
    }

    @Test
    void thePlaceholderOfADroppedCreationIsSkipped() {
        long dropped = commands.create();
        commands.clear();
        commands.destroy(dropped);
        commands.playback();
        assertThat(world.skippedCommandCount()).isOne();
    }

    @Test
    void aBufferThatAHookSubmitsDuringItsOwnPlaybackIsPlayedOnce() {
        world.onAdd(HEALTH, entity -> {
            commands.create(VELOCITY);
            commands.submit();
        });
        commands.create(HEALTH);
        commands.playback();
        world.playbackSubmitted();
        assertThat(world.entityCount()).isEqualTo(2);
    }
}
