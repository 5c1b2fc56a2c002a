package dev.orrery.render;

import dev.orrery.loop.Phase;
import dev.orrery.loop.StageSystem;
import dev.orrery.loop.SystemAccess;
import dev.orrery.transform.RenderTransform;

/**
 * The stage that fills each camera's {@link DrawList}, after {@link CullingSystem}. It reads the mesh keys, so a system
 * between the two can change them. While a still camera sees the same entities, only those that moved are
 * written again; with none, it takes constant time. An entity that is destroyed after the culling may be left out. The
 * jobs' names start with {@code instances}, and their trace category is {@code render}. One system can serve many worlds.
 */
public final class InstanceSystem extends StageSystem {
    private static final SystemAccess ACCESS = SystemAccess.builder()
            .read(RenderTransform.TYPE, RenderTypes.RENDERABLE, WorldBounds.TYPE, Visibility.RESOURCE)
            .write(DrawList.RESOURCE)
            .build();

    /** Creates the stage. */
    public InstanceSystem() {
        super(Phase.PRE_RENDER, ACCESS, world -> RenderState.of(world).instances);
    }

    /** Returns the number of instances that this system's last run wrote, in all lists. Any thread may call it. */
    public int writtenCount() {
        return lastCount();
    }
}
