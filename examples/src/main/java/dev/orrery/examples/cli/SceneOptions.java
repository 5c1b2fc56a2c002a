package dev.orrery.examples.cli;

import dev.orrery.ecs.World;
import dev.orrery.examples.gltf.GltfException;
import dev.orrery.examples.gltf.GltfReader;
import dev.orrery.examples.gltf.GltfScene;
import dev.orrery.examples.scene.Galaxy;
import dev.orrery.examples.scene.ModelCopies;
import dev.orrery.examples.scene.Scene;
import dev.orrery.jobs.JobScheduler;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that choose a scene, and the threads that run it. */
final class SceneOptions {
    /** What an entity needs at most, on the heap and off it, with room for arrays to grow. */
    private static final long BYTES_PER_ENTITY = 600;

    private static final long MEBIBYTE = 1 << 20;

    @Parameters(
            paramLabel = "FILE",
            arity = "0..1",
            description = "A glTF 2.0 file, .gltf or .glb. Default: the built-in scene.")
    @Nullable
    Path file;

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

    Scene load() throws GltfException {
        if (file == null) {
            checkRoom(Galaxy::sizeOf);
            return new Galaxy(copies());
        }
        GltfScene model = GltfReader.read(file);
        checkRoom(count -> ModelCopies.sizeOf(model, count));
        return new ModelCopies(model, copies());
    }

    JobScheduler newScheduler() {
        return workers == null ? JobScheduler.create() : JobScheduler.create(workers);
    }

    String name() {
        return file == null ? "the built-in scene" : Main.oneLine(file.toString());
    }

    String description() {
        String unit = file != null ? (copies() == 1 ? "copy" : "copies") : "star system" + (copies() == 1 ? "" : "s");
        return String.format(Locale.ROOT, "%s, %,d %s", file == null ? "built-in" : name(), copies(), unit);
    }

    private int copies() {
        if (copies != null) {
            return copies;
        }
        return file == null ? Galaxy.DEFAULT_SYSTEMS : 1;
    }

    private void checkRoom(IntToLongFunction sizeOf) {
        long heap = Runtime.getRuntime().maxMemory();
        long room = Math.min(heap / BYTES_PER_ENTITY, World.MAX_ENTITIES);
        long entities = sizeOf.applyAsLong(copies());
        if (entities > room) {
            long fixed = sizeOf.applyAsLong(0);
            throw new Refusal(
                    "--copies %d of %s is %,d entities, more than fit in %s. At most %d copies fit.",
                    copies(),
                    name(),
                    entities,
                    room == World.MAX_ENTITIES ? "a world's memory" : heap / MEBIBYTE + " MiB of memory",
                    Math.max(0, room - fixed) / (sizeOf.applyAsLong(1) - fixed));
        }
    }
}
