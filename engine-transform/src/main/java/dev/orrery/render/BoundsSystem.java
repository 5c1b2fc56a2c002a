package dev.orrery.render;

import dev.orrery.loop.Phase;
import dev.orrery.loop.StageSystem;
import dev.orrery.loop.SystemAccess;
import dev.orrery.transform.RenderTransform;

/**
 * The stage that writes {@link WorldBounds}, from render matrices and {@link Renderable}s. It computes the entities that
 * moved or were edited, and no other; with none, it takes constant time. Its jobs' names start with {@code bounds}, and
 * their trace category is {@code render}. What is out of date is the world's state, so one system can serve many worlds.
 */
public final class BoundsSystem extends StageSystem {
    private static final SystemAccess ACCESS = SystemAccess.builder()
            .read(RenderTransform.TYPE, RenderTypes.RENDERABLE)
            .write(RenderTypes.BOUNDS)
            .build();

    /** Creates the stage. */
    public BoundsSystem() {
        super(Phase.PRE_RENDER, ACCESS, world -> RenderState.of(world).bounds);
    }

    /** Returns the number of entities that this system's last run computed. Any thread may call it. */
    public int resolvedCount() {
        return lastCount();
    }
}
