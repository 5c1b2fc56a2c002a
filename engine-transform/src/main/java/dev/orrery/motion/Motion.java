package dev.orrery.motion;

import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.transform.TransformKernel;
import dev.orrery.transform.TransformSystem;
import java.util.List;

/**
 * The systems that draw {@link Interpolated} and {@link Smoothed} bodies, as installed in one loop. Use them to order
 * systems of your own, and for timings. Immutable.
 */
public final class Motion {
    private final PoseSnapshotSystem beforeStep = PoseSnapshotSystem.beforeStep();
    private final PoseSnapshotSystem afterStep = PoseSnapshotSystem.afterStep();
    private final PredictionSmoothingSystem smoothing = new PredictionSmoothingSystem();
    private final PhysicsInterpolationSystem interpolation;

    private Motion(TransformKernel kernel) {
        interpolation = new PhysicsInterpolationSystem(kernel);
    }

    /** As {@link #install(EngineLoop.Builder, TransformKernel)}, with the faster kernel. */
    public static Motion install(EngineLoop.Builder builder) {
        return install(builder, TransformKernel.preferred());
    }

    /**
     * Adds the snapshots, smoothing and interpolation to a loop. Call it once for a loop, and add a
     * {@link TransformSystem} too, before or after: interpolation waits for that by its declared access.
     *
     * @throws IllegalArgumentException if the kernel is not available
     */
    public static Motion install(EngineLoop.Builder builder, TransformKernel kernel) {
        Motion motion = new Motion(kernel);
        motion.systems().forEach(builder::add);
        builder.order(motion.smoothing, motion.interpolation);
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

    /** Returns the system that fades the errors of corrections. */
    public PredictionSmoothingSystem smoothing() {
        return smoothing;
    }

    /** Returns the system that writes the render matrices. */
    public PhysicsInterpolationSystem interpolation() {
        return interpolation;
    }

    /** Returns all four systems, in the order in which they run. */
    public List<EngineSystem> systems() {
        return List.of(beforeStep, afterStep, smoothing, interpolation);
    }
}
