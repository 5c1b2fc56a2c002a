package dev.orrery.examples.cli;

import dev.orrery.ecs.World;
import dev.orrery.examples.scene.Galaxy;
import dev.orrery.examples.scene.ModelCopies;
import dev.orrery.examples.scene.Scene;
import dev.orrery.examples.scene.Solar;
import dev.orrery.gltf.GltfModel;
import dev.orrery.gltf.GltfReader;
import dev.orrery.jobs.JobScheduler;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments that choose a scene, and the threads that run it. */
final class SceneOptions {
    private static final long MEBIBYTE = 1 << 20;

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(
            paramLabel = "FILE",
            arity = "0..1",
            description = "A glTF 2.0 file, .gltf or .glb. Default: the built-in scene.")
    @Nullable
    Path file;

    @Option(
            names = "--scene",
            paramLabel = "NAME",
            description = "A built-in scene: galaxy (the default), or solar for the solar system at true scale.")
    @Nullable
    BuiltIn builtIn;

    @Option(
            names = "--copies",
            paramLabel = "N",
            converter = Ranges.Copies.class,
            description = "Animated copies of FILE (default: 1), or star systems of 100 entities in the built-in scene"
                    + " (default: " + Galaxy.DEFAULT_SYSTEMS + ").")
    @Nullable
    Integer copies;

    @Option(
            names = "--workers",
            paramLabel = "N",
            converter = Ranges.Workers.class,
            description = "Worker threads, beside the main one. Default: one fewer than there are cores.")
    @Nullable
    Integer workers;

    /** The values of {@code --scene}, as they are typed. */
    enum BuiltIn {
        galaxy,
        solar
    }

    Scene load(ModelCopies.Style style) {
        if (builtIn != null && file != null) {
            throw new ParameterException(spec.commandLine(), "--scene names a built-in scene, so it takes no FILE");
        }
        if (builtIn == BuiltIn.solar) {
            if (copies != null) {
                throw new ParameterException(
                        spec.commandLine(), "--scene solar has one solar system, so it takes no --copies");
            }
            return new Solar();
        }
        if (file == null) {
            checkRoom(Galaxy::sizeOf, Galaxy.LEVELS);
            return new Galaxy(copies());
        }
        GltfModel model = GltfReader.read(file);
        checkRoom(count -> ModelCopies.sizeOf(model, count), ModelCopies.levelsOf(model));
        return new ModelCopies(model, copies(), style);
    }

    JobScheduler newScheduler() {
        return workers == null ? JobScheduler.create() : JobScheduler.create(workers);
    }

    String name() {
        return file == null ? "the built-in scene" : Main.oneLine(file.toString());
    }

    String description() {
        if (builtIn == BuiltIn.solar) {
            return "built-in, the solar system at true scale";
        }
        String unit = file != null ? (copies() == 1 ? "copy" : "copies") : "star system" + (copies() == 1 ? "" : "s");
        return String.format(Locale.ROOT, "%s, %,d %s", file == null ? "built-in" : name(), copies(), unit);
    }

    private int copies() {
        if (copies != null) {
            return copies;
        }
        return file == null ? Galaxy.DEFAULT_SYSTEMS : 1;
    }

    private void checkRoom(IntToLongFunction sizeOf, int levels) {
        long heap = Runtime.getRuntime().maxMemory();
        int most = new Room(heap, sizeOf, levels).mostCopies();
        if (copies() > most) {
            boolean worldIsFull = sizeOf.applyAsLong(most + 1) > World.maxEntities();
            throw new Refusal(
                    "--copies %d of %s is %,d entities in %,d levels, more than fit in %s. At most %d copies fit%s.",
                    copies(),
                    name(),
                    sizeOf.applyAsLong(copies()),
                    levels,
                    worldIsFull ? "a world's memory" : heap / MEBIBYTE + " MiB of memory",
                    most,
                    worldIsFull ? "" : ", unless Java is given a larger heap with -Xmx");
        }
    }
}
