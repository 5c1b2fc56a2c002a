package dev.orrery.examples.view;

import dev.orrery.animation.Skins;
import dev.orrery.ecs.World;
import dev.orrery.jobs.Job;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.Lane;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.render.Cameras;
import dev.orrery.render.DrawList;
import dev.orrery.transform.LargeWorld;
import dev.orrery.transform.LocalTransform;
import org.joml.Vector3d;

/** Uploads and draws a camera's list as a job on the main lane, where the OpenGL context is. */
final class DrawSystem implements EngineSystem, Job {
    private static final JobOptions OPTIONS =
            JobOptions.named("upload and draw").withLane(Lane.MAIN);

    private final Window window;
    private final Renderer renderer;
    private final MeshRenderer meshes;
    private final Vector3d origin = new Vector3d();
    private long camera;
    private long nanos;

    @SuppressWarnings("NullAway.Init") // Set by attach.
    private World world;

    DrawSystem(Window window, Renderer renderer) {
        this.window = window;
        this.renderer = renderer;
        meshes = new MeshRenderer(renderer.instanceBuffer());
    }

    DrawSystem through(long entity) {
        camera = entity;
        return this;
    }

    /** Returns the time that the last tick spent in OpenGL's calls. */
    long nanos() {
        return nanos;
    }

    @Override
    public Phase phase() {
        return Phase.RENDER;
    }

    @Override
    public SystemAccess access() {
        return SystemAccess.builder()
                .read(DrawList.RESOURCE, LocalTransform.TYPE, Skins.PALETTE)
                .build();
    }

    @Override
    public void attach(SystemContext context) {
        world = context.world();
        Cameras.of(world).setBackToFront(camera, MeshRenderer.blendsAny(world));
    }

    @Override
    public JobHandle update(SystemContext context, JobHandle dependency) {
        return context.jobs().schedule(OPTIONS, this, dependency);
    }

    @Override
    public void run() {
        long start = System.nanoTime();
        DrawList list = Cameras.of(world).drawList(camera);
        renderer.draw(list, LargeWorld.of(world).origin(origin), window.width(), window.height());
        meshes.draw(world, list);
        nanos = System.nanoTime() - start;
    }
}
