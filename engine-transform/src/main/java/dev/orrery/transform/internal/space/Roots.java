package dev.orrery.transform.internal.space;

import dev.orrery.transform.internal.kernel.Anchors;
import dev.orrery.transform.internal.kernel.PoseRows;
import dev.orrery.transform.internal.kernel.Raw;
import org.joml.Vector3dc;

/** The positions of roots in world-space floats, where an anchor or the origin stands between those and the pose. */
public final class Roots {
    private Roots() {}

    /** Returns whether a root's local position is not simply its world position. */
    public static boolean isOffset(PoseRows poses, int row, Vector3dc origin) {
        return !Anchors.isZero(origin) || Anchors.has(poses, row);
    }

    /** Returns one coordinate of a root's world position. */
    public static float coordinate(PoseRows poses, int row, Vector3dc origin, int axis) {
        return Anchors.relative(
                Raw.floats(poses)[row * Raw.POSE + axis], Anchors.get(poses, row, axis), origin.get(axis));
    }

    /** Anchors a root at a world position. Its local position takes what the doubles cannot hold. */
    public static void place(PoseRows poses, int row, Vector3dc origin, float x, float y, float z) {
        Anchors.set(poses, row, origin.x() + x, origin.y() + y, origin.z() + z);
        float[] values = Raw.floats(poses);
        values[row * Raw.POSE] = Anchors.remainder(origin.x(), x);
        values[row * Raw.POSE + 1] = Anchors.remainder(origin.y(), y);
        values[row * Raw.POSE + 2] = Anchors.remainder(origin.z(), z);
    }
}
