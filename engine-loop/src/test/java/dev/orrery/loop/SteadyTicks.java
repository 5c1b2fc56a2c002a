package dev.orrery.loop;

import static dev.orrery.loop.Fixtures.HEAT;
import static dev.orrery.loop.Fixtures.STEP;
import static dev.orrery.loop.Fixtures.WIND;
import static dev.orrery.loop.Fixtures.builderOf;
import static dev.orrery.loop.Fixtures.job;
import static dev.orrery.loop.Fixtures.reads;
import static dev.orrery.loop.Fixtures.system;
import static dev.orrery.loop.Fixtures.writes;

import com.sun.management.ThreadMXBean;
import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Column;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.jobs.Job;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Fixtures.Part;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;

/** Ticks a loop that uses every allocation-free feature, and prints the garbage of all its threads. */
@SuppressWarnings("UnnecessaryLambda") // A method reference at the call would allocate in each tick.
final class SteadyTicks {
    private static final ComponentType<Column> SPARK = ComponentType.tag("Spark");
    private static final JobOptions BY_CHUNK = JobOptions.named("chunks").withBatchSize(1);
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final World world = new World();
    private final Query all = world.query().all(HEAT).build();
    private final Query changed = world.query().changed(HEAT).build();
    private final Query lagging = world.query().changed(HEAT, WIND).build();
    private final Query sparks = world.query().changed(SPARK).all(WIND).build();
    private final CommandBuffer outside = world.newCommandBuffer();
    private final long editable = world.create(WIND);
    private final AtomicInteger destroyed = new AtomicInteger();
    private final AtomicReference<Object> litter = new AtomicReference<>();
    private CommandBuffer spawns;
    private CommandBuffer burials;
    private boolean littering;

    private final ChunkVisitor stir =
            (chunk, rows) -> chunk.write(HEAT).set(0, 0, chunk.read(HEAT).get(0, 0) + 1);
    private final ChunkVisitor spawn = (chunk, rows) -> {
        long spark = spawns.create(SPARK);
        spawns.add(spark, WIND);
        spawns.setInt(spark, WIND, 0, rows.count());
    };
    private final ChunkVisitor bury = (chunk, rows) -> {
        for (int row = rows.first(); row >= 0; row = rows.next(row)) {
            burials.destroy(chunk.entity(row));
        }
    };
    private final ChunkVisitor look = (chunk, rows) -> chunk.read(WIND).get(rows.first(), 0);
    private final Job waste = () -> litter.set(littering ? new Object() : null);

    private EngineLoop.Builder build() {
        for (int i = 0; i < 3 * Chunk.maxRows(); i++) {
            world.create(HEAT, WIND);
        }
        world.onDestroy(entity -> destroyed.incrementAndGet());
        world.onStructureChanged(all::isEmpty);
        return builderOf(
                world,
                system("Stir", writes(HEAT), context -> all.schedule(context.jobs(), BY_CHUNK, stir, JobHandle.DONE))
                        .in(Phase.FIXED_UPDATE),
                system("Stir again", writes(HEAT), context -> all.schedule(context.jobs(), stir, JobHandle.DONE)),
                job("Waste", writes(WIND), waste),
                new Part("Spawn", Phase.UPDATE, Slot.MIDDLE, reads(HEAT, WIND), (context, dependency) -> {
                    spawns = context.commands();
                    return changed.schedule(context.jobs(), BY_CHUNK, spawn, dependency);
                }),
                system("Look", reads(HEAT, WIND), context -> {
                    if (context.time().tickCount() % 3 == 0) {
                        lagging.forEach(look);
                    }
                }),
                system("Edit", SystemAccess.EXCLUSIVE, context -> {
                    world.add(editable, SPARK);
                    world.remove(editable, SPARK);
                }),
                system("Bury", reads(SPARK), context -> {
                            burials = context.commands();
                            sparks.schedule(context.jobs(), bury, JobHandle.DONE);
                        })
                        .in(Phase.RENDER));
    }

    /** Returns the bytes that all threads allocate in 300 ticks, in which the world trims itself twice. */
    private long window(EngineLoop loop) {
        long[] others = Arrays.stream(THREADS.dumpAllThreads(false, false, 0))
                .filter(thread -> thread.getThreadName().contains("worker"))
                .mapToLong(ThreadInfo::getThreadId)
                .toArray();
        if (others.length != loop.scheduler().workerCount()) {
            throw new IllegalStateException("Found " + others.length + " workers.");
        }
        destroyed.set(0);
        long bytes = -LongStream.of(THREADS.getThreadAllocatedBytes(others)).sum();
        bytes -= THREADS.getCurrentThreadAllocatedBytes();
        for (int tick = 0; tick < 300; tick++) {
            outside.setInt(editable, WIND, 0, tick);
            outside.submit();
            loop.tick(tick % 3 * STEP);
        }
        bytes += THREADS.getCurrentThreadAllocatedBytes();
        return bytes + LongStream.of(THREADS.getThreadAllocatedBytes(others)).sum();
    }

    public static void main(String[] arguments) {
        SteadyTicks ticks = new SteadyTicks();
        int workers = Integer.parseInt(arguments[0]);
        try (EngineLoop loop = ticks.build().workers(workers).build()) {
            loop.setTimed(true);
            CyclicBarrier everyone = new CyclicBarrier(workers + 1);
            loop.scheduler().parallelFor(BY_CHUNK, workers + 1, (from, to) -> everyone.await());
            // Pools fill and the JVM links calls a finite number of times, whereas garbage would be in every window.
            long bytes = Long.MAX_VALUE;
            for (int windows = 0; windows < 20 && bytes > 0; windows++) {
                bytes = ticks.window(loop);
            }
            System.out.println(bytes + " bytes for " + ticks.destroyed + " sparks");
            ticks.littering = true;
            System.out.println("litter seen: " + (ticks.window(loop) >= 300 * 8));
        }
    }
}
