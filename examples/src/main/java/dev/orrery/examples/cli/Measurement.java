package dev.orrery.examples.cli;

import dev.orrery.examples.scene.Simulation;
import dev.orrery.jobs.ChromeTrace;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What each of the measured ticks cost and did. */
record Measurement(int ticks, Series nanos, Series computed, Series interpolated, Series garbage, List<Stage> stages) {
    /** The time in a system and its jobs, summed over threads and ticks. */
    record Stage(String name, long nanos) {}

    /** Runs the ticks, which a trace numbers from zero. */
    static Measurement take(Simulation simulation, int ticks, @Nullable ChromeTrace trace, Progress progress) {
        EngineLoop loop = simulation.loop();
        List<EngineSystem> systems = simulation.systems();
        Series nanos = new Series(ticks);
        Series computed = new Series(ticks);
        Series interpolated = new Series(ticks);
        Series garbage = new Series(ticks);
        long[] stageNanos = new long[systems.size()];
        GarbageMeter meter = new GarbageMeter();

        loop.scheduler().setTracer(trace);
        for (int tick = 0; tick < ticks; tick++) {
            progress.showTick(tick + 1, ticks);
            if (trace != null) {
                trace.setTick(tick);
            }
            meter.take();
            long start = System.nanoTime();
            loop.tick(Simulation.TICK_NANOS);
            nanos.add(System.nanoTime() - start);
            garbage.add(meter.take());
            computed.add(simulation.chain().transform().resolvedCount());
            interpolated.add(simulation.chain().motion().interpolation().resolvedCount());
            for (int i = 0; i < stageNanos.length; i++) {
                stageNanos[i] += loop.systemNanos(systems.get(i));
            }
        }
        loop.scheduler().setTracer(null);

        Stage[] stages = new Stage[stageNanos.length];
        for (int i = 0; i < stages.length; i++) {
            stages[i] = new Stage(systems.get(i).name(), stageNanos[i]);
        }
        return new Measurement(ticks, nanos, computed, interpolated, garbage, List.of(stages));
    }
}
