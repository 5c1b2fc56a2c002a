package dev.orrery.examples.cli;

import dev.orrery.ecs.Entity;
import dev.orrery.examples.draw.Picture;
import dev.orrery.examples.scene.Accuracy;
import dev.orrery.examples.scene.ModelCopies;
import dev.orrery.examples.scene.Scene;
import dev.orrery.examples.scene.Simulation;
import dev.orrery.jobs.ChromeTrace;
import dev.orrery.jobs.JobScheduler;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        sortOptions = false,
        description = "Ticks a scene as fast as it goes, reports the cost, and checks every matrix.")
final class RunCommand implements Callable<Integer> {
    /** A trace is held in memory until the run ends. */
    private static final int MOST_TRACED_TICKS = 10_000;

    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Mixin
    SceneOptions options = new SceneOptions();

    @Option(
            names = "--ticks",
            paramLabel = "N",
            converter = Ranges.Ticks.class,
            description = "Ticks to measure, each 1/60 s of the scene's time. Default: ${DEFAULT-VALUE}.")
    int ticks = 120;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            converter = Ranges.Span.class,
            description = "The longest time to tick for before measuring. Default: ${DEFAULT-VALUE}.")
    float warmUpSeconds = 8;

    @Option(names = "--trace", paramLabel = "OUT.json", description = "Write a Chrome trace of the jobs, for Perfetto.")
    @Nullable
    Path tracePath;

    @Option(names = "--png", paramLabel = "OUT", description = "Draw the last tick as a PNG file. Needs no display.")
    @Nullable
    Path pngPath;

    @Override
    public Integer call() {
        if (tracePath != null && ticks > MOST_TRACED_TICKS) {
            throw new ParameterException(
                    spec.commandLine(), "--trace holds at most " + MOST_TRACED_TICKS + " ticks. Lower --ticks");
        }
        OutputFile traceFile = OutputFile.check("--trace", tracePath, options.file);
        OutputFile pngFile = OutputFile.check("--png", pngPath, options.file, tracePath);
        Scene scene = options.load(ModelCopies.Style.BOXES);
        try (Progress progress = new Progress(spec.commandLine().getErr());
                JobScheduler scheduler = options.newScheduler()) {
            progress.show("creating " + scene.size() + " entities");
            try (Simulation simulation = new Simulation(scene, scheduler)) {
                run(simulation, progress, traceFile, pngFile);
            }
        }
        return ExitCode.OK;
    }

    private void run(
            Simulation simulation, Progress progress, @Nullable OutputFile traceFile, @Nullable OutputFile pngFile) {
        simulation.loop().setTimed(true);
        progress.show("warming up");
        WarmUp warmUp = WarmUp.run(simulation, warmUpSeconds);
        ChromeTrace trace = new ChromeTrace();
        Measurement measured = Measurement.take(simulation, ticks, traceFile == null ? null : trace, progress);
        progress.show("checking");
        Accuracy accuracy = simulation.check();
        progress.close();

        Report report = new Report(spec.commandLine().getOut());
        report.setUp(options.description(), simulation, warmUp);
        report.ticks(measured, traceFile != null);
        report.visible(simulation.drawList());
        report.stages(measured);
        report.accuracy(accuracy);
        if (traceFile != null) {
            traceFile.write(out -> {
                Writer writer = new OutputStreamWriter(out, StandardCharsets.UTF_8);
                trace.writeTo(writer);
                writer.flush();
            });
        }
        if (pngFile != null) {
            pngFile.writePng(
                    Picture.draw(simulation.drawList(), simulation.scene().shapes(), simulation.light(new Vector3f())));
        }
        if (!accuracy.isRight()) {
            throw new Refusal(
                    "%s: wrong result: the matrix of %s %s.",
                    options.name(),
                    Entity.toString(accuracy.entity()),
                    Double.isFinite(accuracy.error())
                            ? "is further from the exact one than rounding explains"
                            : "is too large for 32-bit floats");
        }
    }
}
