package dev.orrery.animation;

import dev.orrery.loop.Phase;
import dev.orrery.loop.StageSystem;
import dev.orrery.loop.SystemAccess;
import dev.orrery.render.Cameras;
import dev.orrery.render.CullingSystem;
import dev.orrery.render.InstanceSystem;
import dev.orrery.render.Renderable;
import dev.orrery.render.Visibility;
import dev.orrery.transform.RenderTransform;

/**
 * The stage that fills {@link Skins#palette()} for the skins that any camera sees, between {@link CullingSystem} and
 * {@link InstanceSystem}. It leaves the matrices that are up to date as they are. Its trace category is {@code animation}.
 *
 * <p>A run fails with {@link IllegalStateException} if the world's structure has changed since the culling.
 */
public final class PaletteSystem extends StageSystem {
    private static final SystemAccess ACCESS = SystemAccess.builder()
            .read(RenderTransform.TYPE, SkinColumn.TYPE, Renderable.TYPE, Cameras.TYPE, Visibility.RESOURCE)
            .write(Skins.PALETTE, SkinColumn.OFFSET, SkinColumn.CACHES)
            .build();

    /** Creates the stage. */
    public PaletteSystem() {
        super(Phase.PRE_RENDER, ACCESS, PaletteStage::of);
    }

    /** Returns the number of matrices that this system's last run wrote. Any thread may call it. */
    public int writtenCount() {
        return lastCount();
    }
}
