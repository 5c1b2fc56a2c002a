package dev.orrery.render;

import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.StageSystem;
import dev.orrery.loop.SystemAccess;
import dev.orrery.motion.Interpolated;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.RenderTransform;
import java.util.List;

/**
 * The stage that has every {@link DrawList} carry {@linkplain DrawList#previousMatrices() the matrices of the frame before},
 * for motion vectors. Add it to a loop, where it runs after {@link InstanceSystem}. A frame is one run. It remembers all
 * renderables, so that one which comes into view has its motion too. That takes 104 bytes for each entity of the world, and
 * time by what moved. Its trace category is {@code render}. One system can serve many worlds.
 */
public final class PreviousMatrixSystem extends StageSystem {
    private static final SystemAccess ACCESS = SystemAccess.builder()
            .read(RenderTransform.TYPE, LocalTransform.TYPE, Interpolated.TYPE)
            .write(DrawList.RESOURCE)
            .build();

    /** Creates the stage. */
    public PreviousMatrixSystem() {
        super(Phase.PRE_RENDER, ACCESS, PreviousMatrixStage::of);
    }

    /** Returns the number of instances that this system's last run wrote, in all lists. Any thread may call it. */
    public int writtenCount() {
        return lastCount();
    }

    @Override
    public List<EngineSystem> predecessorsAmong(List<EngineSystem> slot) {
        return CarryingStage.instanceSystemsAmong(slot);
    }
}
