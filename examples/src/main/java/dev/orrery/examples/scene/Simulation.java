package dev.orrery.examples.scene;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.examples.draw.OrbitCamera;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.render.Cameras;
import dev.orrery.render.DepthRange;
import dev.orrery.render.DrawList;
import dev.orrery.render.RenderChain;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LargeWorld;
import dev.orrery.transform.Transforms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** A scene's bodies as entities, in a loop that moves them and fills a camera's draw list. For one thread. */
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
    private final Cameras cameras = Cameras.of(world);
    private final long eye = cameras.create();
    private final Matrix4x3f view = new Matrix4x3f();
    private final Quaternionf turn = new Quaternionf();
    private final List<EngineSystem> systems = new ArrayList<>();
    private final long[] entities;
    private final int levels;
    private final OrbitCamera camera;
    private final RenderChain chain;
    private final EngineLoop loop;

    /** Builds the world, and a loop that borrows the scheduler. */
    public Simulation(Scene scene, JobScheduler scheduler) {
        this(scene, scheduler, camera -> List.of());
    }

    /** As the other constructor, with further systems that are made for the camera's entity. */
    public Simulation(Scene scene, JobScheduler scheduler, LongFunction<List<EngineSystem>> consumers) {
        this.scene = scene;
        levels = 1 + IntStream.range(0, scene.size()).map(scene::depth).max().orElse(0);
        entities = scene.create(world);
        systems.addAll(scene.systems(clock));
        camera = scene.camera();
        if (scene.cameraParent() >= 0) {
            Hierarchy.of(world).setParent(eye, entities[scene.cameraParent()]);
            LargeWorld.of(world).follow(eye);
        }
        aim((float) OrbitCamera.WIDTH / OrbitCamera.HEIGHT);
        EngineLoop.Builder builder =
                EngineLoop.builder().world(world).scheduler(scheduler).fixedStep(STEP);
        systems.forEach(builder::add);
        chain = RenderChain.install(builder);
        systems.addAll(scene.installStages(builder, chain));
        systems.addAll(chain.systems());
        consumers.apply(eye).forEach(builder::add);
        loop = builder.build();
    }

    /** Runs the ticks that lead up to the scene's time zero. What follows is the same however often this is called. */
    public void rehearse() {
        double start = -REHEARSAL_TICKS * TICK_NANOS / 1e9;
        clock.set(loop.time(), start);
        scene.rewind(world, entities, start);
        for (int i = 0; i < REHEARSAL_TICKS; i++) {
            loop.tick(TICK_NANOS);
        }
    }

    /** Makes the next ticks look through {@link #camera} as it is now, for a picture of that width over height. */
    public void aim(float aspect) {
        if (Hierarchy.of(world).parent(eye) != Entity.NONE) {
            cameras.clearView(eye);
            camera.view(view).invert();
            Transforms.of(world).setPosition(eye, view.m30(), view.m31(), view.m32());
            Transforms.of(world).setRotation(eye, view.getNormalizedRotation(turn));
        } else {
            cameras.setView(eye, camera.view(view));
        }
        cameras.setPerspective(
                eye, OrbitCamera.FIELD_OF_VIEW, aspect, camera.near(), camera.far(), DepthRange.NEGATIVE_ONE_TO_ONE);
    }

    /** Compares every world and render matrix of the last tick with the scene's formulas, in double precision. */
    public Accuracy check() {
        return new Reference(scene, levels, loop.time(), clock, origin()).compare(Transforms.of(world), entities);
    }

    /** Stores where the light on balls comes from, which is absolute zero, in world space, and returns that. */
    public Vector3f light(Vector3f dest) {
        return dest.set(origin().negate());
    }

    private Vector3d origin() {
        return LargeWorld.of(world).origin(new Vector3d());
    }

    /** Returns the loop. */
    public EngineLoop loop() {
        return loop;
    }

    /** Returns the engine's stages. */
    public RenderChain chain() {
        return chain;
    }

    /** Returns the camera, for {@link #aim}. */
    public OrbitCamera camera() {
        return camera;
    }

    /** Returns the camera's entity. If it has a parent, {@link #camera} is in that one's space. */
    public long eye() {
        return eye;
    }

    /** Returns what the camera saw in the last tick. */
    public DrawList drawList() {
        return cameras.drawList(eye);
    }

    /** Returns the scene. */
    public Scene scene() {
        return scene;
    }

    /** Returns the scene's systems, and then the engine's. */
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
