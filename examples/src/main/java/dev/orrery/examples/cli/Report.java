package dev.orrery.examples.cli;

import dev.orrery.examples.scene.Accuracy;
import dev.orrery.examples.scene.Simulation;
import dev.orrery.render.DrawList;
import java.io.PrintWriter;
import java.util.Locale;

/** Prints what a run found, as lines of a label and a value. */
final class Report {
    private static final double NANOS_PER_MILLI = 1e6;

    private final PrintWriter out;

    Report(PrintWriter out) {
        this.out = out;
    }

    void setUp(String scene, Simulation simulation, WarmUp warmUp) {
        line("scene", "%s", scene);
        line("entities", "%,d in %,d levels", simulation.scene().size(), simulation.levels());
        line("kernel", "%s", simulation.chain().transform().kernel().name().toLowerCase(Locale.ROOT));
        line("workers", "%d, and the main thread", simulation.loop().scheduler().workerCount());
        line(
                "warm-up",
                "%,d ticks in %.1f s for the JIT compiler, not measured%s",
                warmUp.ticks(),
                warmUp.seconds(),
                warmUp.settled() ? "" : "; cut short, so raise --warm-up for steady figures");
    }

    void ticks(Measurement measured, boolean traced) {
        line("ticks", "%,d", measured.ticks());
        line(
                "tick time",
                "median %.3f ms, p99 %.3f ms",
                measured.nanos().median() / NANOS_PER_MILLI,
                measured.nanos().percentile(99) / NANOS_PER_MILLI);
        line("computed", "%,.0f entities per tick", measured.computed().mean());
        line("interpolated", "%,.0f entities per tick", measured.interpolated().mean());
        line(
                "garbage",
                "%,d bytes per tick on all threads (median; mean %,.0f)%s",
                measured.garbage().median(),
                measured.garbage().mean(),
                traced ? ", the trace's included" : "");
    }

    void visible(DrawList list) {
        line("visible", "%,d entities in the last tick, in %,d batches", list.instanceCount(), list.batchCount());
    }

    void stages(Measurement measured) {
        line("stages", "%s", "mean time per tick, summed over threads");
        for (Measurement.Stage stage : measured.stages()) {
            line("", "%9.3f ms  %s", stage.nanos() / NANOS_PER_MILLI / measured.ticks(), stage.name());
        }
    }

    void accuracy(Accuracy accuracy) {
        line(
                "largest error",
                "%.1e against double precision (limit %.1e): %s",
                accuracy.error(),
                accuracy.limit(),
                accuracy.isRight() ? "ok" : "WRONG");
        out.flush();
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not a dependency.
    private void line(String label, String format, Object... values) {
        out.printf(Locale.ROOT, "%-15s%s%n", label, String.format(Locale.ROOT, format, values));
    }
}
