package dev.orrery.loop;

import static dev.orrery.loop.Fixtures.HEAT;
import static dev.orrery.loop.Fixtures.STEP;
import static dev.orrery.loop.Fixtures.WIND;
import static dev.orrery.loop.Fixtures.loop;
import static dev.orrery.loop.Fixtures.reads;
import static dev.orrery.loop.Fixtures.setHeat;
import static dev.orrery.loop.Fixtures.system;
import static dev.orrery.loop.Fixtures.tickOnce;
import static dev.orrery.loop.Fixtures.writes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.Command;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.IntColumn;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.jobs.Job;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Fixtures.Part;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaybackTest {
    private final World world = new World();

    @ParameterizedTest
    @CsvSource({"0, 1000", "0, 7", "1, 1", "3, 13", "7, 1", "7, 64"})
    void playbackGoesBySystemJobItemAndSequence(int workers, int batchSize) {
        List<String> played = new ArrayList<>();
        Command note = (target, in) -> played.add(in.nextObject(String.class));
        JobOptions options = JobOptions.DEFAULT.withBatchSize(batchSize);
        Function<String, Part> recorder = name -> system(name, SystemAccess.NONE, context -> {
            Consumer<String> say = text -> context.commands().record(note).putObject(name + text);
            say.accept(" opens");
            context.jobs()
                    .scheduleParallel(
                            options,
                            200,
                            (from, to) -> {
                                for (int i = from; i < to; i++) {
                                    String item = " " + i;
                                    say.accept(item + " begins");
                                    context.jobs().schedule(() -> say.accept(item + " child"));
                                    say.accept(item + " ends");
                                }
                            },
                            JobHandle.DONE);
            context.jobs().schedule(() -> say.accept(" second job"));
            say.accept(" closes");
        });
        List<String> expected = new ArrayList<>();
        for (String name : List.of("A", "B", "A", "B")) {
            expected.add(name + " opens");
            for (int i = 0; i < 200; i++) {
                String item = name + " " + i;
                Collections.addAll(expected, item + " begins", item + " child", item + " ends");
            }
            Collections.addAll(expected, name + " second job", name + " closes");
        }

        try (EngineLoop loop = loop(world, workers, recorder.apply("A"), recorder.apply("B"))) {
            loop.tick(STEP);
            loop.tick(STEP);
        }
        assertThat(played).isEqualTo(expected);
    }

    @Test
    void aWorldThatSpawnsAndDestroysInParallelEndsTheSameForAnyNumberOfWorkers() {
        List<Long> serial = simulate(0);
        assertThat(serial).hasSizeGreaterThan(2 * Chunk.maxRows());
        assertThat(simulate(1)).isEqualTo(serial);
        assertThat(simulate(7)).isEqualTo(serial);
    }

    /** Returns each entity and its value, in storage order. */
    private static List<Long> simulate(int workers) {
        World world = new World();
        for (int i = 0; i < 4000; i++) {
            setHeat(world, world.create(HEAT), i);
        }
        Query all = world.query().all(HEAT).build();
        Query changed = world.query().changed(HEAT).build();
        Part stir = system(
                "Stir",
                writes(HEAT),
                context -> all.schedule(
                        context.jobs(),
                        (chunk, rows) -> {
                            IntColumn heat = chunk.write(HEAT);
                            for (int row = (int) context.time().tickCount() % 5; row < chunk.size(); row += 5) {
                                heat.set(row, 0, heat.get(row, 0) * 1_103_515_245 + 12_345);
                            }
                        },
                        JobHandle.DONE));
        Part breed = system(
                "Breed",
                reads(HEAT),
                context -> changed.schedule(
                        context.jobs(),
                        (chunk, rows) -> {
                            CommandBuffer commands = context.commands();
                            for (int row = rows.first(); row >= 0; row = rows.next(row)) {
                                int heat = chunk.read(HEAT).get(row, 0);
                                switch ((heat >>> 8) % 16) {
                                    case 0 -> commands.destroy(chunk.entity(row));
                                    case 1 -> commands.setInt(commands.create(HEAT), HEAT, 0, heat * 31 + row);
                                    case 2 -> commands.add(chunk.entity(row), WIND);
                                    case 3 -> commands.remove(chunk.entity(row), WIND);
                                    default -> {}
                                }
                            }
                        },
                        JobHandle.DONE));
        try (EngineLoop loop = loop(world, workers, breed, stir)) {
            for (int tick = 0; tick < 100; tick++) {
                loop.tick(STEP);
            }
        }
        List<Long> state = new ArrayList<>();
        all.forEach((chunk, rows) -> IntStream.range(0, chunk.size())
                .forEach(row -> Collections.addAll(
                        state, chunk.entity(row), (long) chunk.read(HEAT).get(row, 0))));
        return state;
    }

    @Test
    void ofTwoParallelCommandsToDestroyOneEntityOneIsSkipped() {
        long victim = world.create();
        CyclicBarrier together = new CyclicBarrier(2);
        tickOnce(world, 2, system("Guns", SystemAccess.NONE, context -> {
            Job shoot = () -> {
                together.await();
                context.commands().destroy(victim);
            };
            context.jobs().schedule(shoot);
            context.jobs().schedule(shoot);
        }));
        assertThat(world.isAlive(victim)).isFalse();
        assertThat(world.skippedCommandCount()).isOne();
    }

    @Test
    void commandsTakeEffectWhenEachStepEnds() {
        List<Integer> counts = new ArrayList<>();
        Part spawner = system(
                "Spawner", SystemAccess.NONE, context -> context.commands().create());
        Part counter = system("Counter", SystemAccess.NONE, context -> counts.add(world.entityCount()));
        try (EngineLoop loop =
                loop(world, 0, spawner.in(Phase.FIXED_UPDATE), counter.in(Phase.FIXED_UPDATE), counter)) {
            loop.tick(3 * STEP);
        }
        assertThat(counts).containsExactly(0, 1, 2, 3);
    }

    @Test
    void aSystemDestroysLastTicksPlaceholder() {
        AtomicLong placeholder = new AtomicLong();
        Part spawner = system("Spawner", SystemAccess.NONE, context -> {
            long previous = placeholder.getAndSet(context.commands().create());
            if (previous != 0) {
                context.commands().destroy(previous);
            }
        });
        Part dresser = system(
                "Dresser", SystemAccess.NONE, context -> context.commands().add(placeholder.get(), HEAT));
        try (EngineLoop loop = loop(world, 0, spawner, dresser.in(Phase.RENDER))) {
            for (int tick = 0; tick < 1000; tick++) {
                loop.tick(STEP);
            }
        }
        assertThat(world.skippedCommandCount()).isZero();
        assertThat(world.entityCount()).isOne();
        assertThat(world.query().all(HEAT).build().entityCount()).isOne();
    }

    @Test
    void aBufferThatAnotherThreadSubmitsDuringAPhaseIsPlayedAsTheNextTickBegins() {
        List<Integer> counts = new ArrayList<>();
        Part network = system("Network", SystemAccess.NONE, context -> {
            counts.add(world.entityCount());
            CommandBuffer buffer = world.newCommandBuffer();
            buffer.create();
            CompletableFuture.runAsync(buffer::submit, task -> new Thread(task).start())
                    .join();
        });
        try (EngineLoop loop = loop(world, 0, network.in(Phase.EARLY_UPDATE))) {
            loop.tick(STEP);
            assertThat(world.entityCount()).isZero();
            loop.tick(STEP);
        }
        assertThat(counts).containsExactly(0, 1);
    }

    @Test
    void aSystemCannotPlayClearOrSubmitItsOwnBuffer() {
        tickOnce(world, 0, system("Hasty", SystemAccess.EXCLUSIVE, context -> {
            context.commands().create();
            assertThatIllegalStateException().isThrownBy(context.commands()::playback);
            assertThatIllegalStateException().isThrownBy(context.commands()::clear);
            assertThatIllegalStateException().isThrownBy(context.commands()::submit);
        }));
        assertThat(world.entityCount()).isOne();
    }
}
