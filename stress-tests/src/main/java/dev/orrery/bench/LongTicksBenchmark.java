package dev.orrery.bench;

import dev.orrery.transform.LargeWorld;
import java.util.List;
import java.util.function.IntConsumer;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Times each tick of the city while its props are loaded, start to move, or all shift. The edits lie between the ticks, untimed. */
@BenchmarkMode(Mode.SingleShotTime)
@State(Scope.Thread)
public class LongTicksBenchmark {
    static final String STREAMED = "A million props are loaded, 5,000 a tick";
    static final String AT_ONCE = "A million props are loaded at once";
    static final String STARTING = "Every 50 ticks, another thousand props move";
    static final String JUMP = "The origin jumps";
    static final List<String> EVENTS = List.of(STREAMED, AT_ONCE, STARTING, JUMP);

    private static final int TICKS = 1000;
    private static final FrameScene CITY = FrameScene.CITY;

    @Param(STREAMED)
    public String event = "";

    private final FrameScript places = new FrameScript(CITY);

    /** The nanoseconds of one iteration's ticks. All but the first figure leave out the first tick. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Findings {
        public double first;
        public double median;
        public double p99;
        public double worst;
    }

    @Setup(Level.Trial)
    public void compile() {
        try (OrreryFrame frame = new OrreryFrame(CITY.cutTo(20_000))) {
            TransformComparisons.warm(Lineup.NOTHING, frame::tick);
        }
    }

    @Benchmark
    public void measure(Findings found) {
        FrameScene empty =
                new FrameScene("", 0, 0, CITY.movers(), CITY.replaced(), 0, CITY.side(), CITY.far(), CITY.workers());
        boolean built = event.equals(STARTING) || event.equals(JUMP);
        try (OrreryFrame frame = new OrreryFrame(built ? CITY : empty)) {
            for (int tick = 0; tick < (built ? TICKS : 1); tick++) {
                frame.tick();
            }
            System.gc();
            IntConsumer edit = switch (event) {
                case STREAMED -> tick -> load(frame, tick, 5_000);
                case AT_ONCE -> tick -> load(frame, tick, CITY.props());
                case JUMP -> tick -> jump(frame, tick);
                default -> tick -> move(frame, tick);
            };
            found.first = time(frame, edit, 0);
            double[] nanos = new double[TICKS];
            for (int i = 0; i < TICKS; i++) {
                nanos[i] = time(frame, edit, i + 1);
            }
            Samples ticks = new Samples(nanos);
            found.median = ticks.median();
            found.p99 = ticks.quantile(0.99);
            found.worst = ticks.quantile(1);
        }
    }

    private static double time(OrreryFrame frame, IntConsumer edit, int tick) {
        edit.accept(tick);
        long start = System.nanoTime();
        frame.tick();
        return (double) (System.nanoTime() - start);
    }

    private void load(OrreryFrame frame, int tick, int each) {
        for (int prop = tick * each; prop < Math.min((tick + 1) * each, CITY.props()); prop++) {
            frame.spawn(places.mesh[prop], places.x[prop], places.z[prop]);
        }
    }

    private static void jump(OrreryFrame frame, int tick) {
        if (tick == 0) {
            LargeWorld.of(frame.world).setOrigin(100, 0, 0);
        }
    }

    /** The props that move are spread over the whole city, and over the whole order of creation. */
    private void move(OrreryFrame frame, int tick) {
        for (int prop = tick / 50; prop < CITY.props(); prop += 1000) {
            frame.transforms.setPosition(frame.things[prop], places.x[prop] + (float) (tick % 50), 0, places.z[prop]);
        }
    }
}
