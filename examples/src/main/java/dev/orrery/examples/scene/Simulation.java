package dev.orrery.examples.scene;

import dev.orrery.ecs.World;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A scene's bodies as entities, in a loop that moves and resolves them. For one thread. */
public final class Simulation implements AutoCloseable {
    /** A tick at 60 Hz. */
    public static final long TICK_NANOS = 16_666_666;

    /** The ticks in a {@link #rehearse}. They make a whole number of fixed steps. */
    public static final int REHEARSAL_TICKS = 5;

    /** A fixed step at 24 Hz. */
    private static final Duration STEP = Duration.ofNanos(TICK_NANOS * REHEARSAL_TICKS / 2);

    private final Scene scene;
    private final World world = new World();
    private final SceneClock clock = new SceneClock();
    private final TransformSystem pass = new TransformSystem();
    private final List<EngineSystem> systems = new ArrayList<>();
    private final long[] entities;
    private final int levels;
    private final EngineLoop loop;

    /** Builds the world, and a loop that borrows the scheduler. */
    public Simulation(Scene scene, JobScheduler scheduler) {
        this.scene = scene;
        entities = new long[scene.size()];
        levels = 1 + IntStream.range(0, scene.size()).map(scene::depth).max().orElse(0);
        createEntities();
        systems.addAll(scene.systems(clock));
        systems.add(pass);
        EngineLoop.Builder builder =
                EngineLoop.builder().world(world).scheduler(scheduler).fixedStep(STEP);
        systems.forEach(builder::add);
        loop = builder.build();
    }

    private void createEntities() {
        Transforms transforms = Transforms.of(world);
        Hierarchy hierarchy = Hierarchy.of(world);
        long[] ancestors = new long[levels];
        double[] exact = new double[LocalTransform.FLOATS];
        float[] pose = new float[LocalTransform.FLOATS];
        for (int body = 0; body < entities.length; body++) {
            long entity = transforms.create();
            int depth = scene.depth(body);
            entities[body] = entity;
            ancestors[depth] = entity;
            scene.pose(body, 0, exact);
            for (int i = 0; i < pose.length; i++) {
                pose[i] = (float) exact[i];
            }
            transforms.setPose(entity, pose, 0);
            scene.equip(body, world, entity);
            if (depth > 0) {
                hierarchy.setParent(entity, ancestors[depth - 1]);
            }
        }
    }

    /** Runs the ticks that lead up to the scene's time zero. What follows is the same however often this is called. */
    public void rehearse() {
        clock.set(loop.time(), -REHEARSAL_TICKS * TICK_NANOS / 1e9);
        for (int i = 0; i < REHEARSAL_TICKS; i++) {
            loop.tick(TICK_NANOS);
        }
    }

    /** Compares every matrix of the last tick with the scene's own formulas, in double precision. */
    public Accuracy check() {
        return new Reference(scene, levels, loop.time(), clock).compare(Transforms.of(world), entities);
    }

    /** Returns the loop. */
    public EngineLoop loop() {
        return loop;
    }

    /** Returns the transform pass. */
    public TransformSystem pass() {
        return pass;
    }

    /** Returns the loop's systems, in the order in which they run. */
    public List<EngineSystem> systems() {
        return List.copyOf(systems);
    }

    /** Returns a body's entity. */
    public long entity(int body) {
        return entities[body];
    }

    /** Returns the number of levels in the hierarchy. */
    public int levels() {
        return levels;
    }

    @Override
    public void close() {
        loop.close();
    }
}
