package dev.orrery.render;

import dev.orrery.loop.Phase;
import dev.orrery.loop.StageSystem;
import dev.orrery.loop.SystemAccess;
import dev.orrery.transform.RenderTransform;

/**
 * The stage that writes each camera's {@link Visibility}, after {@link BoundsSystem}.
 *
 * <p>An entity is visible unless it is hidden, shares no layer with the camera, or has its {@link WorldBounds} wholly
 * behind one of the frustum's planes. So nothing in view is ever culled, and a box just outside an edge may be kept. The
 * time follows what is near the view and what has moved lately, in whatever order the entities were created. A still camera
 * tests only what changed; with nothing, it takes constant time. The jobs' names start with {@code culling}, and their
 * trace category is {@code render}. One system can serve many worlds.
 */
public final class CullingSystem extends StageSystem {
    private static final SystemAccess ACCESS = SystemAccess.builder()
            .read(RenderTransform.TYPE, RenderTypes.CAMERA, WorldBounds.TYPE)
            .write(Visibility.RESOURCE)
            .build();

    /** Creates the stage. */
    public CullingSystem() {
        super(Phase.PRE_RENDER, ACCESS, world -> RenderState.of(world).culling);
    }

    /**
     * Returns the number of entities, summed over the cameras, that this system's last run had to test against planes one
     * by one. Any thread may call it.
     */
    public int testedCount() {
        return lastCount();
    }
}
