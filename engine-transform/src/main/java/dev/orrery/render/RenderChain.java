package dev.orrery.render;

import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.motion.Motion;
import dev.orrery.transform.TransformKernel;
import dev.orrery.transform.TransformSystem;
import java.util.List;

/**
 * All the systems that take poses to draw lists, as installed in one loop. Use them to order systems of your own, and
 * for timings. Immutable; any thread may read it.
 */
public final class RenderChain {
    private final Motion motion;
    private final BoundsSystem bounds = new BoundsSystem();
    private final CullingSystem culling = new CullingSystem();
    private final InstanceSystem instances = new InstanceSystem();

    private RenderChain(EngineLoop.Builder builder, TransformKernel kernel) {
        motion = Motion.install(builder, kernel);
        builder.add(bounds).add(culling).add(instances);
        // Access implies these edges. Stating them keeps them when a user's system feeds back into an earlier stage.
        builder.order(motion.interpolation(), bounds).order(bounds, culling).order(culling, instances);
    }

    /** As {@link #install(EngineLoop.Builder, TransformKernel)}, with the faster kernel. */
    public static RenderChain install(EngineLoop.Builder builder) {
        return install(builder, TransformKernel.preferred());
    }

    /**
     * Adds the pose snapshots, the transform pass, smoothing, interpolation, bounds, culling and instances to a loop.
     * It takes the place of {@link Motion#install}, and of adding a {@link TransformSystem}: one that is added as well is a
     * second pass. After a second install of either kind, or with another snapshot, smoothing or interpolation,
     * {@link EngineLoop.Builder#build()} throws {@link IllegalArgumentException}. Any thread may call this, while no other
     * uses the builder.
     *
     * @throws IllegalArgumentException if the kernel is not available; the builder is then unchanged
     */
    public static RenderChain install(EngineLoop.Builder builder, TransformKernel kernel) {
        return new RenderChain(builder, kernel);
    }

    /** Returns the transform pass. */
    public TransformSystem transform() {
        return motion.transform();
    }

    /** Returns the part up to the render matrices: the snapshots, the pass, smoothing and interpolation. */
    public Motion motion() {
        return motion;
    }

    /** Returns the stage that writes {@link WorldBounds}. */
    public BoundsSystem bounds() {
        return bounds;
    }

    /** Returns the stage that writes each camera's {@link Visibility}. */
    public CullingSystem culling() {
        return culling;
    }

    /** Returns the stage that fills each camera's {@link DrawList}. */
    public InstanceSystem instances() {
        return instances;
    }

    /** Returns all the systems, in the order in which they run. */
    public List<EngineSystem> systems() {
        return List.of(
                motion.beforeStep(),
                motion.afterStep(),
                motion.smoothing(),
                motion.transform(),
                motion.interpolation(),
                bounds,
                culling,
                instances);
    }
}
