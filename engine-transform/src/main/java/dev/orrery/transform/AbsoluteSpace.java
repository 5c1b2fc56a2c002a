package dev.orrery.transform;

import dev.orrery.ecs.Entity;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.kernel.Anchors;
import dev.orrery.transform.internal.kernel.Raw;
import dev.orrery.transform.internal.space.FreshMatrices;
import dev.orrery.transform.internal.space.Space;
import org.joml.Vector3d;

/** Conversions that do not go through the origin, so that they are as exact far from it as near. One for each thread. */
final class AbsoluteSpace {
    /** What a position may lose by leaving its anchor: the gap between floats from 8,192 to 16,384. */
    private static final double MOST_LOST = 0x1p-10;

    private static final ThreadLocal<AbsoluteSpace> CURRENT = ThreadLocal.withInitial(AbsoluteSpace::new);

    /** The pose that {@link #keepWorld} works out. */
    final float[] pose = new float[LocalTransform.FLOATS];

    /** The anchor that goes with it. */
    final Vector3d anchor = new Vector3d();

    private final FreshMatrices fresh = new FreshMatrices();
    private final Space from = new Space();
    private final Space to = new Space();
    private final Vector3d base = new Vector3d();
    private final Vector3d point = new Vector3d();
    private final Vector3d kept = new Vector3d();

    static AbsoluteSpace current() {
        AbsoluteSpace own = CURRENT.get();
        return own.fresh.isInFunction() ? new AbsoluteSpace() : own;
    }

    Vector3d toWorld(TransformGraph graph, long entity, float x, float y, float z, Vector3d dest) {
        graph.world.read(entity, TransformTypes.LOCAL);
        fresh.spaceOf(graph, entity, graph.baseOf(entity, base), from);
        return from.pointToWorld(dest.set(x, y, z)).add(base);
    }

    /** Returns a vector that the next call reuses. */
    Vector3d toLocal(TransformGraph graph, long entity, double x, double y, double z) {
        graph.world.read(entity, TransformTypes.LOCAL);
        WorldSpace.invert(fresh.spaceOf(graph, entity, base.set(x, y, z), to), entity);
        return to.pointToLocal(point.set(0));
    }

    void setPosition(TransformGraph graph, long entity, double x, double y, double z) {
        Anchors.check("world position", entity, x, y, z);
        LocalTransform local = graph.world.write(entity, TransformTypes.LOCAL);
        int row = graph.world.rowOf(entity);
        long parent = graph.parentOf(entity);
        if (parent == Entity.NONE) {
            local.setPosition(row, 0, 0, 0);
            Anchors.set(local, row, x, y, z);
        } else {
            toLocal(graph, parent, x, y, z);
            local.setPosition(row, (float) point.x, (float) point.y, (float) point.z);
        }
    }

    /**
     * Works out the {@link #pose} and {@link #anchor} under another parent that come closest to an entity's world matrix,
     * and returns whether they are exact.
     */
    boolean keepWorld(TransformGraph graph, long entity, long parent) {
        long oldParent = graph.parentOf(entity);
        if (graph.world.has(entity, TransformTypes.LOCAL)) {
            LocalTransform local = graph.world.read(entity, TransformTypes.LOCAL);
            local.get(graph.world.rowOf(entity), 1, pose, 0);
            Anchors.get(local, graph.world.rowOf(entity), base);
        } else {
            Raw.identity(pose);
            base.set(0);
        }
        if (oldParent == Entity.NONE) {
            from.reset();
        } else {
            fresh.spaceOf(graph, oldParent, graph.baseOf(oldParent, base), from);
        }
        from.pointToWorld(point.set(pose[0], pose[1], pose[2]));
        boolean anchored = !Anchors.isZero(base);
        if (parent == Entity.NONE && anchored) {
            to.reset().origin.set(anchor.set(base).add(point)).sub(base);
        } else {
            anchor.set(0);
            fresh.spaceOf(graph, parent, base, to);
        }
        boolean exact = WorldSpace.invert(to, parent).adopt(from, pose, 0);
        PoseChecks.checkFinite("position under the new parent", entity, pose[0], pose[1], pose[2]);
        PoseChecks.checkFinite("scale under the new parent", entity, pose[7], pose[8], pose[9]);
        double lost = to.pointToWorld(kept.set(pose[0], pose[1], pose[2])).distance(point);
        if (lost > MOST_LOST
                && parent != Entity.NONE
                && !graph.baseOf(parent, kept).equals(base, 0)) {
            throw new IllegalArgumentException(
                    "Cannot put " + Entity.toString(entity) + " under "
                            + Entity.toString(parent) + " where it is: so far from its parent, floats would move it by "
                            + lost
                            + ". Leave it a root with an anchor, or accept that with setParent and LargeWorld.setWorldPosition.");
        }
        return exact;
    }
}
