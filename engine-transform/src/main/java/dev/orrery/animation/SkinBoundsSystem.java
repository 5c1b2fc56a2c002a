package dev.orrery.animation;

import dev.orrery.loop.Phase;
import dev.orrery.loop.StageSystem;
import dev.orrery.loop.SystemAccess;
import dev.orrery.render.BoundsSystem;
import dev.orrery.render.Renderable;
import dev.orrery.transform.RenderTransform;

/**
 * The stage that fits the box of each skin's {@link Renderable} around its joints, between the passes and
 * {@link BoundsSystem}. It computes the skins that moved, in view or not. Its trace category is {@code animation}.
 */
public final class SkinBoundsSystem extends StageSystem {
    private static final SystemAccess ACCESS = SystemAccess.builder()
            .read(RenderTransform.TYPE, SkinColumn.TYPE)
            .write(Renderable.TYPE, SkinColumn.CACHES)
            .build();

    /** Creates the stage. */
    public SkinBoundsSystem() {
        super(Phase.PRE_RENDER, ACCESS, SkinBoundsStage::of);
    }

    /** Returns the number of skins that this system's last run computed. Any thread may call it. */
    public int resolvedCount() {
        return lastCount();
    }
}
