package dev.orrery.bench;

import dev.orrery.ecs.World;
import java.lang.management.ManagementFactory;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The live heap that a resolved crowd adds, for each entity. */
@BenchmarkMode(Mode.SingleShotTime)
public class HeapBenchmark {
    /** What one iteration found. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Findings {
        public double bytes;
    }

    @Benchmark
    public World measure(Findings found) {
        Scene scene = Scene.named("crowd");
        long before = liveBytes();
        try (OrreryTree tree = new OrreryTree(scene, 1)) {
            for (int i = 0; i < 2; i++) {
                tree.writeAll(Pose.at(i));
                tree.update();
            }
            // The benchmark's own list of ids is not the library's.
            found.bytes = (double) (liveBytes() - before) / scene.size() - Long.BYTES;
            return tree.world;
        }
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
