package dev.orrery.transform.internal.space;

import dev.orrery.ecs.Entity;
import dev.orrery.transform.internal.graph.Origin;
import dev.orrery.transform.internal.graph.TransformGraph;
import org.joml.Vector3d;

/** Keeps a world's origin near the entity that it follows. */
public final class Following {
    /*
     * A second look at the same poses moves nothing. So the look before a frame only does early what the look before the
     * next step would do, and the steps see the same origins however they fall into ticks.
     */

    /** A computed transform is known only as floats, so each jump towards a far one gains about 24 bits. */
    private static final int MOST_JUMPS = 4;

    private static final ThreadLocal<Following> CURRENT = ThreadLocal.withInitial(Following::new);

    private final FreshMatrices fresh = new FreshMatrices();
    private final Space space = new Space();

    private Following() {}

    /** Moves the origin if the followed entity is far from it, and tells nobody. */
    public static void catchUp(TransformGraph graph) {
        Origin origin = graph.origin;
        if (origin.followed == Entity.NONE) {
            return;
        }
        if (!graph.world.isAlive(origin.followed) || !graph.world.has(origin.followed, graph.types.local())) {
            origin.followed = Entity.NONE;
            return;
        }
        graph.world.read(origin.followed, graph.types.local());
        Following following = CURRENT.get();
        for (int jumps = 0; jumps < MOST_JUMPS; jumps++) {
            if (!following.jump(graph, origin)) {
                return;
            }
        }
    }

    private boolean jump(TransformGraph graph, Origin origin) {
        Vector3d offset;
        try {
            offset = fresh.spaceOf(graph, origin.followed, origin.position, space).origin;
        } catch (IllegalStateException functionFailed) {
            // The pass meets the same function, and reports it once it has computed the rest.
            return false;
        }
        double far = Math.max(Math.abs(offset.x), Math.max(Math.abs(offset.y), Math.abs(offset.z)));
        if (!(far > origin.followDistance && Double.isFinite(far))) {
            return false;
        }
        // On a grid of a power of two, a shift is exact in a physics engine's floats too.
        double grid = Math.scalb(0.25, Math.getExponent(origin.followDistance));
        offset.add(origin.position);
        origin.moveTo(snap(offset.x, grid), snap(offset.y, grid), snap(offset.z, grid));
        return true;
    }

    private static double snap(double value, double grid) {
        return value - Math.IEEEremainder(value, grid);
    }
}
