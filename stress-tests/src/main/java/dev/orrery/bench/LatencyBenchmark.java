package dev.orrery.bench;

import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.Phase;
import dev.orrery.transform.TransformKernel;
import dev.orrery.transform.TransformSystem;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One tick in each iteration, from the first of a new JVM: every pose of a crowd is written, and then resolved. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class LatencyBenchmark {
    static final int ENTITIES = 100_000;

    @Param("VECTOR")
    public TransformKernel kernel = TransformKernel.SCALAR;

    private final OrreryTree tree = new OrreryTree(Scene.crowd(ENTITIES), 0);

    @SuppressWarnings("NullAway.Init") // JMH calls build first.
    private EngineLoop loop;

    @Setup(Level.Trial)
    public void build() {
        loop = tree.loop(1, builder -> builder.add(tree.mover).add(new TransformSystem(Phase.PRE_RENDER, kernel)));
    }

    @TearDown(Level.Trial)
    public void close() {
        tree.close();
    }

    @Benchmark
    public void tick() {
        tree.writeAll(Pose.at(0));
        OrreryTree.tick(loop);
    }
}
