package dev.orrery.examples.cli;

import dev.orrery.examples.scene.ModelCopies;
import dev.orrery.examples.scene.Scene;
import dev.orrery.examples.view.NoWindowException;
import dev.orrery.examples.view.Viewer;
import dev.orrery.jobs.JobScheduler;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "view",
        sortOptions = false,
        description = "Shows a scene in an OpenGL 3.3 window.",
        footer = "%nDrag or use the arrow keys to orbit, and scroll to zoom. Click to select, drag with Shift to select"
                + " many, and press F to fly there. Space pauses, I turns interpolation on and off, and Escape quits.")
final class ViewCommand implements Callable<Integer> {
    @Mixin
    SceneOptions options = new SceneOptions();

    @Option(
            names = "--ticks",
            paramLabel = "N",
            converter = Ranges.Ticks.class,
            description = "Quit after this many ticks of 1/60 s each. Default: follow the clock until closed.")
    @Nullable
    Integer ticks;

    @Option(names = "--png", paramLabel = "OUT", description = "Save the last frame as a PNG file.")
    @Nullable
    Path pngPath;

    @Override
    public Integer call() throws NoWindowException {
        OutputFile pngFile = OutputFile.check("--png", pngPath, options.file);
        Scene scene = options.load(ModelCopies.Style.MESHES);
        try (JobScheduler scheduler = options.newScheduler();
                Viewer viewer = Viewer.open(scene, scheduler)) {
            if (ticks == null) {
                viewer.runInRealTime();
            } else {
                viewer.run(ticks);
            }
            if (pngFile != null) {
                pngFile.writePng(viewer.lastFrame());
            }
        }
        return ExitCode.OK;
    }
}
