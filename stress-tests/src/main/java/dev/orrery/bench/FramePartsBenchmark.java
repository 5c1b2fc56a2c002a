package dev.orrery.bench;

import com.sun.management.ThreadMXBean;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Takes a whole frame apart: its garbage, and the time of each part, summed over threads. */
@BenchmarkMode(Mode.SingleShotTime)
@State(Scope.Thread)
public class FramePartsBenchmark {
    private static final long WINDOW_NANOS = 100_000_000;

    @Param("game")
    public String scene = "";

    @SuppressWarnings("NullAway.Init") // JMH calls build first.
    private OrreryFrame frame;

    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private long[] workers = new long[0];
    private long gameStart;
    private long playbackEnd;

    /** What one iteration found, for each tick. Times are in nanoseconds. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Findings {
        public double tick;
        public double garbage;
        public double visible;
        public double writes;
        public double commands;
        public double pass;
        public double bounds;
        public double culling;
        public double instances;
    }

    @Setup(Level.Trial)
    public void build() {
        frame = new OrreryFrame(
                FrameScene.named(scene),
                stamp(Phase.INPUT, () -> gameStart = System.nanoTime()),
                stamp(Phase.ANIMATION, () -> playbackEnd = System.nanoTime()));
        workers = Arrays.stream(threads.dumpAllThreads(false, false))
                .filter(thread -> thread.getThreadName().startsWith("orrery-worker-"))
                .mapToLong(ThreadInfo::getThreadId)
                .toArray();
        System.gc();
        // Both paths are warmed, so that switching the timers on does not send compiled code back.
        FrameComparisons.warm(() -> {
            frame.loop.setTimed(frame.loop.time().tickCount() % 2 == 0);
            frame.tick();
        });
    }

    private static EngineSystem stamp(Phase phase, Runnable note) {
        return EngineSystem.of("Stamp", phase, SystemAccess.NONE, (context, dependency) -> {
            note.run();
            return dependency;
        });
    }

    @TearDown(Level.Trial)
    public void close() {
        frame.close();
    }

    @Benchmark
    public void measure(Findings found) {
        frame.loop.setTimed(false);
        // Asking about another thread allocates, so those two calls stand outside this thread's own two.
        long allocated = -allocatedByWorkers() - threads.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        int ticks = 0;
        for (; System.nanoTime() - start < WINDOW_NANOS; ticks++) {
            frame.tick();
        }
        found.tick = (double) (System.nanoTime() - start) / ticks;
        allocated += threads.getCurrentThreadAllocatedBytes() + allocatedByWorkers();
        found.garbage = (double) allocated / ticks;
        found.visible = frame.drawList().instanceCount();
        findParts(found, ticks);
    }

    private long allocatedByWorkers() {
        return Arrays.stream(threads.getThreadAllocatedBytes(workers)).sum();
    }

    private void findParts(Findings found, int ticks) {
        EngineLoop loop = frame.loop;
        loop.setTimed(true);
        found.writes = found.commands = found.pass = found.bounds = found.culling = found.instances = 0;
        double share = 1.0 / ticks;
        for (int i = 0; i < ticks; i++) {
            frame.tick();
            long writes = loop.systemNanos(frame.game);
            found.writes += share * writes;
            found.commands += share * (playbackEnd - gameStart - writes);
            found.pass += share * loop.systemNanos(frame.chain.transform());
            found.bounds += share * loop.systemNanos(frame.chain.bounds());
            found.culling += share * loop.systemNanos(frame.chain.culling());
            found.instances += share * loop.systemNanos(frame.chain.instances());
        }
    }
}
