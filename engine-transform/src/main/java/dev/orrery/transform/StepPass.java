package dev.orrery.transform;

import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.Slot;
import dev.orrery.loop.StageSystem;
import java.util.List;

/** The transform pass at the start of each fixed step, so that what a step reads does not depend on the frame rate. */
final class StepPass extends StageSystem {
    StepPass(TransformSystem pass) {
        super(Phase.FIXED_UPDATE, pass.access(), Passes.stages(pass.kernel().load(), false));
    }

    static boolean isMissingFrom(List<EngineSystem> present) {
        return present.stream().noneMatch(StepPass.class::isInstance)
                && present.stream()
                        .anyMatch(system -> system.phase() == Phase.FIXED_UPDATE
                                && !(system instanceof TransformSystem)
                                && system.access().allowsReading(WorldTransform.TYPE));
    }

    @Override
    public String name() {
        return "TransformBeforeStep";
    }

    @Override
    public Slot slot() {
        return Slot.FIRST;
    }

    @Override
    public boolean enclosesPhase() {
        return true;
    }
}
