package dev.orrery.bench;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.World;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Transforms;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.joml.Quaternionf;

/**
 * Loads the crowd from a file that the system has cached, and builds it by the fastest calls, from arrays. Both fill a new
 * world and flush it.
 */
final class SaveComparison {
    private static final String NAME = "save-times";
    private static final String BUILD = "Build by calls";
    private static final String LOAD = "Load from a file";

    private final int[] parents = Scene.named("crowd").parents;
    private final float[] poses = new float[parents.length * LocalTransform.FLOATS];
    private final SaveFormat format = SaveFormat.builder().build();

    private SaveComparison() {
        Quaternionf turn = new Quaternionf();
        for (int i = 0; i < parents.length; i++) {
            turn.rotationY((float) i);
            float[] pose = {(float) (i % 1000), 1, i / 1000f, turn.x, turn.y, turn.z, turn.w, 1, 1, 1};
            System.arraycopy(pose, 0, poses, i * pose.length, pose.length);
        }
    }

    static Comparison comparison() {
        return new Comparison(NAME, List.of(BUILD, LOAD), true, lineup -> new SaveComparison().setUp(lineup));
    }

    static String report(Jmh jmh) {
        Samples build = jmh.time(NAME, BUILD);
        Samples load = jmh.time(NAME, LOAD);
        Targets targets = new Targets();
        targets.atMost("Loading a saved crowd, over building it by calls", load.over(build), 1, 0.3);
        Table times = new Table(BUILD, LOAD);
        times.row(Samples.time(build.median()), Samples.time(load.median()));
        return targets + "\n" + times;
    }

    private void setUp(Lineup lineup) {
        try {
            Path file = Files.createTempFile("crowd", ".save");
            file.toFile().deleteOnExit();
            format.save(build(), file);
            if (!Arrays.equals(format.toBytes(load(file)), Files.readAllBytes(file))) {
                throw new IllegalStateException("The loaded crowd is not the one that was built.");
            }
            // Neither case pays for collecting the world before.
            lineup.add(BUILD, System::gc, this::build);
            lineup.add(LOAD, System::gc, () -> load(file));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private World build() {
        World world = new World();
        Transforms transforms = Transforms.of(world);
        long[] entities = new long[parents.length];
        for (int i = 0; i < entities.length; i++) {
            entities[i] = transforms.create(parents[i] < 0 ? Entity.NONE : entities[parents[i]]);
            transforms.setPose(entities[i], poses, i * LocalTransform.FLOATS);
        }
        world.flush();
        return world;
    }

    private World load(Path file) {
        try {
            World world = new World();
            format.load(world, file);
            world.flush();
            return world;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
