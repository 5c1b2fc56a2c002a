package dev.orrery.motion;

import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.transform.TransformKernel;
import dev.orrery.transform.TransformSystem;
import java.util.List;

/**
 * The systems that take poses to world and render matrices, with {@link Interpolated} and {@link Smoothed} bodies, as
 * installed in one loop. Use them to order systems of your own, and for timings. Immutable; any thread may read it.
 */
public final class Motion {
    private final PoseSnapshotSystem beforeStep = PoseSnapshotSystem.beforeStep();
    private final PoseSnapshotSystem afterStep = PoseSnapshotSystem.afterStep();
    private final PredictionSmoothingSystem smoothing = new PredictionSmoothingSystem();
    private final TransformSystem transform;
    private final PhysicsInterpolationSystem interpolation;

    private Motion(TransformKernel kernel) {
        transform = new TransformSystem(Phase.PRE_RENDER, kernel);
        interpolation = new PhysicsInterpolationSystem(kernel);
    }

    /** As {@link #install(EngineLoop.Builder, TransformKernel)}, with the faster kernel. */
    public static Motion install(EngineLoop.Builder builder) {
        return install(builder, TransformKernel.preferred());
    }

    /**
     * Adds the snapshots, the transform pass, smoothing and interpolation to a loop. It takes the place of adding a
     * {@link TransformSystem}: one that is added as well is a second pass. With a second of any of the others, as
     * after another install, {@link EngineLoop.Builder#build()} throws {@link IllegalArgumentException}. Any thread may call
     * this, while no other uses the builder.
     *
     * @throws IllegalArgumentException if the kernel is not available; the builder is then unchanged
     */
    public static Motion install(EngineLoop.Builder builder, TransformKernel kernel) {
        Motion motion = new Motion(kernel);
        motion.systems().forEach(builder::add);
        return motion;
    }

    /** Returns the snapshot at the start of each fixed step. */
    public PoseSnapshotSystem beforeStep() {
        return beforeStep;
    }

    /** Returns the snapshot at the end of each fixed step. */
    public PoseSnapshotSystem afterStep() {
        return afterStep;
    }

    /** Returns the transform pass. */
    public TransformSystem transform() {
        return transform;
    }

    /** Returns the system that fades the errors of corrections. */
    public PredictionSmoothingSystem smoothing() {
        return smoothing;
    }

    /** Returns the system that writes the render matrices. */
    public PhysicsInterpolationSystem interpolation() {
        return interpolation;
    }

    /** Returns all five systems, in the order in which they run. */
    public List<EngineSystem> systems() {
        return List.of(beforeStep, afterStep, transform, smoothing, interpolation);
    }
}
