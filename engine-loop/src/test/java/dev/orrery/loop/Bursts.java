package dev.orrery.loop;

import dev.orrery.ecs.Command;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Puts worlds through bursts, and prints the kilobytes that each still holds some hundred ticks later. */
final class Bursts {
    private static final ComponentType<?> POSE = ComponentType.floats("Pose", 24);
    private static final ComponentType<?> REGION = ComponentType.tag("Region").partitioned();
    private static final Command NOTHING = (world, arguments) -> {};

    private final World world = new World();
    private final Random random = new Random(1);
    private final List<Object> kept = new ArrayList<>();
    private Consumer<SystemContext> update = context -> {};
    private final EngineLoop loop =
            Fixtures.loop(world, 0, Fixtures.system("Game", SystemAccess.NONE, context -> update.accept(context)));

    private void tick(int count) {
        for (int i = 0; i < count; i++) {
            loop.tick(Fixtures.STEP);
        }
    }

    private void runOnceAndKeep(Query.Builder builder) {
        Query query = builder.build();
        query.forEach((chunk, rows) -> {});
        kept.add(query);
    }

    /** Loads levels by commands, with queries and readers that then lie idle. One entity of each region may stay. */
    private void levels(int regions, boolean survivors) {
        CommandBuffer commands = world.newCommandBuffer();
        kept.add(commands);
        for (int level = 0; level < 2; level++) {
            long[] entities = new long[150_000];
            for (int i = 0; i < entities.length; i++) {
                entities[i] = commands.create(POSE, REGION);
                commands.setPartition(entities[i], REGION, i % regions);
            }
            commands.playback();
            runOnceAndKeep(world.query().all(POSE));
            runOnceAndKeep(world.query().changed(POSE).none(Fixtures.HEAT));
            tick(1);
            for (int i = survivors && level == 0 ? regions : 0; i < entities.length; i++) {
                commands.destroy(entities[i]);
            }
            commands.playback();
        }
        tick(300);
    }

    private void togglingTags() {
        List<? extends ComponentType<?>> tags = IntStream.range(0, 24)
                .mapToObj(i -> ComponentType.tag("Tag" + i))
                .toList();
        long[] entities = IntStream.range(0, 100).mapToLong(i -> world.create()).toArray();
        for (int tick = 0; tick < 600; tick++) {
            for (long entity : entities) {
                ComponentType<?> tag = tags.get(random.nextInt(tags.size()));
                if (!world.add(entity, tag)) {
                    world.remove(entity, tag);
                }
            }
            tick(1);
        }
    }

    private void wanderingBurst() {
        update = context -> {
            int busy = random.nextInt(500);
            context.jobs()
                    .scheduleParallel(
                            JobOptions.DEFAULT.withBatchSize(1),
                            500,
                            (from, to) -> {
                                for (int i = from == busy ? 3000 : 1; i > 0; i--) {
                                    context.commands().record(NOTHING).putLong(i);
                                }
                            },
                            JobHandle.DONE);
        };
        tick(600);
    }

    private void backlog() {
        CommandBuffer commands = world.newCommandBuffer();
        kept.add(commands);
        for (int i = 0; i < 300_000; i++) {
            commands.destroy(commands.create());
            commands.submit();
        }
        tick(300);
    }

    private void discardedReaders() {
        IntStream.range(0, 200).forEach(i -> world.createInPartition(REGION, i, POSE));
        for (int i = 0; i < 300; i++) {
            world.query().changed(POSE).none(ComponentType.tag("Other")).build().forEach((chunk, rows) -> {});
        }
        System.gc();
        tick(300);
    }

    private static long heap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static void measure(String name, Consumer<Bursts> burst) {
        Bursts bursts = new Bursts();
        try {
            long before = heap();
            burst.accept(bursts);
            System.out.println(name + ": " + (heap() - before) / 1024);
        } finally {
            bursts.loop.close();
            Reference.reachabilityFence(bursts);
        }
    }

    public static void main(String[] arguments) {
        measure("a level", bursts -> bursts.levels(1, false));
        measure("survivors of a level", bursts -> bursts.levels(150, true));
        measure("many small chunks", bursts -> bursts.levels(30_000, false));
        measure("toggling tags", Bursts::togglingTags);
        measure("a wandering burst", Bursts::wanderingBurst);
        measure("a backlog", Bursts::backlog);
        measure("discarded readers", Bursts::discardedReaders);
        measure("litter", bursts -> bursts.kept.add(new byte[2 << 20]));
    }
}
