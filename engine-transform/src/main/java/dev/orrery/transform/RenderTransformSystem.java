package dev.orrery.transform;

import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.StageSystem;
import dev.orrery.loop.SystemAccess;
import dev.orrery.transform.internal.graph.References;
import dev.orrery.transform.internal.kernel.ParentColumn;
import dev.orrery.transform.internal.pass.DerivedPoses;
import java.util.List;

/**
 * The transform pass again, from {@link RenderTransform#POSE} to {@link RenderTransform#TYPE}, for only the entities
 * that have such a pose or depend on one. A loop runs it after the {@link TransformSystem}s of its
 * phase, and adds one if it has none. Its trace category is {@code interpolation}.
 */
public final class RenderTransformSystem extends StageSystem {
    private static final SystemAccess ACCESS = SystemAccess.builder()
            .read(TransformTypes.LOCAL, TransformTypes.RENDER_POSE, TransformTypes.WORLD)
            .write(TransformTypes.RENDER, ParentColumn.TYPE, References.COMPUTED, DerivedPoses.TYPE)
            .build();

    private final TransformKernel kernel;

    /** Creates a pass with the {@linkplain TransformKernel#preferred() faster} kernel. */
    public RenderTransformSystem() {
        this(TransformKernel.preferred());
    }

    /**
     * Creates a pass with a given kernel.
     *
     * @throws IllegalArgumentException if the kernel is not available
     */
    public RenderTransformSystem(TransformKernel kernel) {
        super(Phase.PRE_RENDER, ACCESS, Passes.stages(kernel.load(), true));
        this.kernel = kernel;
    }

    /** Returns the kernel in use. Any thread may call it. */
    public TransformKernel kernel() {
        return kernel;
    }

    /** Returns the number of entities that this system's last pass computed. Any thread may call it. */
    public int resolvedCount() {
        return lastCount();
    }

    @Override
    public List<EngineSystem> missingFrom(List<EngineSystem> present) {
        return predecessorsAmong(present).isEmpty() ? List.of(new TransformSystem(phase(), kernel)) : List.of();
    }

    @Override
    public List<EngineSystem> predecessorsAmong(List<EngineSystem> slot) {
        return slot.stream()
                .filter(system -> system instanceof TransformSystem && system.phase() == phase())
                .toList();
    }
}
