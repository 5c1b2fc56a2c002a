package dev.orrery.motion;

import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.Jobs;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.RenderTransformSystem;
import dev.orrery.transform.TransformKernel;
import dev.orrery.transform.TransformSystem;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes {@link RenderTransform}: blends the local poses of {@linkplain Interpolated bodies} between the last two fixed
 * steps, applies their {@link Smoothed} errors, and composes the matrices of all that depends on them. It needs a
 * {@link TransformSystem}, a {@link PredictionSmoothingSystem} and both {@link PoseSnapshotSystem}s, and a loop that lacks
 * any of them gets it. Building a loop with two of these throws {@link IllegalArgumentException}.
 *
 * <p>Its cost follows the bodies that move; with none, or at the same alpha as before, it takes constant time. Its trace
 * category is {@code interpolation}. What is out of date is the world's state, so one system can serve many worlds.
 */
public final class PhysicsInterpolationSystem implements EngineSystem {
    private final RenderTransformSystem pass;
    private final SystemAccess access;
    private volatile boolean enabled = true;

    /** Creates a system for {@link Phase#PRE_RENDER}, with the {@linkplain TransformKernel#preferred() faster} kernel. */
    public PhysicsInterpolationSystem() {
        this(TransformKernel.preferred());
    }

    /**
     * Creates a system with a given kernel.
     *
     * @throws IllegalArgumentException if the kernel is not available
     */
    public PhysicsInterpolationSystem(TransformKernel kernel) {
        pass = new RenderTransformSystem(kernel);
        access = SystemAccess.builder()
                .include(pass.access())
                .include(Recording.ACCESS)
                .writeLast(RenderTransform.POSE)
                .writeLast(StalePoses.TYPE)
                .build();
    }

    /**
     * Turns blending on or off, from the next run on. While it is off, bodies are drawn at the latest step, whatever
     * alpha is; corrections are still smoothed. Any thread may call it.
     */
    public void setBlending(boolean enabled) {
        this.enabled = enabled;
    }

    /** Returns whether blending is on, as it is at first. Any thread may call it. */
    public boolean isBlending() {
        return enabled;
    }

    /** Returns the number of render matrices that this system's last run computed. Any thread may call it. */
    public int resolvedCount() {
        return pass.resolvedCount();
    }

    /**
     * Runs on the calling thread, without a loop, after a transform pass. Nothing else may use the world's transforms
     * meanwhile; during a phase, the caller's system must {@linkplain SystemAccess.Builder#include include} this one's access.
     *
     * @param alpha how far to blend, from 0 for the step before last to 1 for the last
     * @throws IllegalArgumentException if alpha is outside that range
     * @throws IllegalStateException if a computed transform's function failed
     */
    public void resolve(World world, float alpha) {
        stage(Bodies.of(world), alpha).run();
        pass.resolve(world);
    }

    /**
     * As {@link #resolve}, as parallel jobs after a dependency, such as the transform pass. Until the returned handle is
     * final, the world's structure must not change and it must not be interpolated again. If a computed transform's
     * function fails, so does the handle.
     *
     * @throws IllegalArgumentException if alpha is not from 0 to 1
     */
    public JobHandle schedule(World world, float alpha, Jobs jobs, JobHandle dependency) {
        return pass.schedule(world, jobs, stage(Bodies.of(world), alpha).schedule(jobs, dependency));
    }

    @Override
    public Phase phase() {
        return Phase.PRE_RENDER;
    }

    @Override
    public SystemAccess access() {
        return access;
    }

    @Override
    public List<EngineSystem> missingFrom(List<EngineSystem> present) {
        Bodies.checkAlone(this, present);
        List<EngineSystem> missing = new ArrayList<>(List.of(
                PoseSnapshotSystem.beforeStep(), PoseSnapshotSystem.afterStep(), new PredictionSmoothingSystem(true)));
        missing.removeIf(needed -> present.stream().anyMatch(system -> Bodies.isSameKind(system, needed)));
        missing.addAll(pass.missingFrom(present));
        return missing;
    }

    @Override
    public List<EngineSystem> predecessorsAmong(List<EngineSystem> slot) {
        List<EngineSystem> earlier = new ArrayList<>(pass.predecessorsAmong(slot));
        slot.stream().filter(PredictionSmoothingSystem.class::isInstance).forEach(earlier::add);
        return earlier;
    }

    @Override
    public void attach(SystemContext context) {
        Bodies.of(context.world());
        pass.attach(context);
    }

    @Override
    public JobHandle update(SystemContext context, JobHandle dependency) {
        Blending blending = stage(Bodies.of(context.world()), context.time().alpha());
        return pass.update(context, blending.update(context.jobs(), dependency));
    }

    private Blending stage(Bodies bodies, float alpha) {
        if (!(alpha >= 0 && alpha <= 1)) {
            throw new IllegalArgumentException(
                    "Alpha is the share of a fixed step that has passed, from 0 to 1, but is " + alpha + ".");
        }
        bodies.blending.alpha = enabled ? alpha : 1;
        return bodies.blending;
    }
}
