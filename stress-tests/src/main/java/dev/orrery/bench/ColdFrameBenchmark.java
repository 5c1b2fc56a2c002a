package dev.orrery.bench;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The first hundred ticks of the game in a new JVM. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class ColdFrameBenchmark {
    private final OrreryFrame frame = new OrreryFrame(FrameScene.GAME);

    @Benchmark
    public void ticks() {
        for (int i = 0; i < 100; i++) {
            frame.tick();
        }
    }

    @TearDown(Level.Trial)
    public void close() {
        frame.close();
    }
}
