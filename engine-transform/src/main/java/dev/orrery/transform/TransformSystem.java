package dev.orrery.transform;

import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.StageSystem;
import dev.orrery.loop.SystemAccess;
import dev.orrery.transform.internal.graph.References;
import dev.orrery.transform.internal.kernel.ParentColumn;
import dev.orrery.transform.internal.pass.DerivedPoses;
import dev.orrery.transform.internal.pass.OriginSystem;
import java.util.ArrayList;
import java.util.List;

/**
 * The transform pass, which writes {@link WorldTransform}. What it moves is drawn at its world matrix, unless a render
 * pass follows.
 *
 * <p>It computes each entity that is out of date exactly once, parents first, and no other: those written, created or
 * reparented, and all that depend on them. An idle pass takes constant time. Each large level is a parallel job, named
 * like {@code transform depth 3}; small ones run inline, in jobs named {@code transform}.
 *
 * <p>What is out of date is the world's state, so one system can serve many worlds, and a second can run in another
 * phase, or later in the same one, and computes only what the first left. If a
 * {@link TransformFunction} fails, the pass throws {@link IllegalStateException} once it is through.
 *
 * <p>If a system of the fixed step may read world matrices, a loop with this pass also makes one as each step begins.
 */
public final class TransformSystem extends StageSystem {
    private static final SystemAccess ACCESS = SystemAccess.builder()
            .read(TransformTypes.LOCAL)
            .write(
                    TransformTypes.WORLD,
                    TransformTypes.RENDER,
                    ParentColumn.TYPE,
                    References.COMPUTED,
                    DerivedPoses.TYPE)
            .build();

    private final TransformKernel kernel;

    /** Creates a pass for {@link Phase#PRE_RENDER}, with the {@linkplain TransformKernel#preferred() faster} kernel. */
    public TransformSystem() {
        this(Phase.PRE_RENDER);
    }

    /** Creates a pass for any phase, with the faster kernel, such as one more for systems that need matrices earlier. */
    public TransformSystem(Phase phase) {
        this(phase, TransformKernel.preferred());
    }

    /**
     * Creates a pass for any phase, with a given kernel.
     *
     * @throws IllegalArgumentException if the kernel is not available
     */
    public TransformSystem(Phase phase, TransformKernel kernel) {
        super(phase, ACCESS, Passes.stages(kernel.load(), false));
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
        List<EngineSystem> missing =
                new ArrayList<>(OriginSystem.missingFrom(present, Phase.FIXED_UPDATE, true, TransformTypes.LOCAL));
        if (phase() != Phase.FIXED_UPDATE) {
            missing.addAll(OriginSystem.missingFrom(present, phase(), false, TransformTypes.LOCAL));
        }
        if (StepPass.isMissingFrom(present)) {
            missing.add(new StepPass(this));
        }
        return missing;
    }

    @Override
    public List<EngineSystem> predecessorsAmong(List<EngineSystem> slot) {
        return slot.stream().filter(OriginSystem.class::isInstance).toList();
    }
}
