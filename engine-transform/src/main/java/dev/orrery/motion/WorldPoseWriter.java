package dev.orrery.motion;

import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.internal.kernel.Raw;
import dev.orrery.transform.internal.space.FreshMatrices;
import dev.orrery.transform.internal.space.Roots;
import dev.orrery.transform.internal.space.Space;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Gives entities world poses, given their parents' spaces. One for each thread. */
final class WorldPoseWriter {
    /** A rotation that is further from unit length is normalised here, so that it compares as it would be stored. */
    private static final float UNIT_TOLERANCE = 4e-7f;

    /** The space that {@link #convert} converts into. */
    final Space parent = new Space();
    /** Scratch, for building {@link #parent}. */
    final Space other = new Space();

    final FreshMatrices fresh = new FreshMatrices();
    /** The local position and rotation that {@link #convert} works out. */
    final float[] converted = new float[Poses.SCALE];

    private final Matrix3d axes = new Matrix3d();
    private final Quaterniond turn = new Quaterniond();
    private final Vector3d point = new Vector3d();

    /** Converts a world pose into {@link #converted}. Returns false if the parent is too flat for that. */
    boolean convert(float[] poses, int at) {
        if (!parent.invert()) {
            return false;
        }
        turn.set(poses[at + 3], poses[at + 4], poses[at + 5], poses[at + 6]).normalize();
        Space.store(parent.pointToLocal(point.set(poses[at], poses[at + 1], poses[at + 2])), converted, 0);
        Space.store(parent.rotationToLocal(axes.rotation(turn)), converted, Poses.ROTATION);
        return Poses.isValid(converted, 0);
    }

    /** Gives a root a world position and rotation unless it has them. */
    void setRootIfDifferent(LocalTransform local, int row, Vector3dc origin, float[] poses, int at) {
        if (!Roots.isOffset(local, row, origin)) {
            setIfDifferent(local, row, poses, at);
            return;
        }
        if (Roots.coordinate(local, row, origin, 0) != poses[at]
                || Roots.coordinate(local, row, origin, 1) != poses[at + 1]
                || Roots.coordinate(local, row, origin, 2) != poses[at + 2]) {
            Roots.place(local, row, origin, poses[at], poses[at + 1], poses[at + 2]);
        }
        turnIfDifferent(local, row, poses, at);
    }

    /** Sets a row's position and rotation unless it has them, and returns whether it did. */
    boolean setIfDifferent(LocalTransform local, int row, float[] poses, int at) {
        boolean moved = !Poses.same(Raw.floats(local), row * Poses.FLOATS, poses, at, Poses.ROTATION);
        if (moved) {
            local.setPosition(row, poses[at], poses[at + 1], poses[at + 2]);
        }
        return turnIfDifferent(local, row, poses, at) || moved;
    }

    private boolean turnIfDifferent(LocalTransform local, int row, float[] poses, int at) {
        float qx = poses[at + 3];
        float qy = poses[at + 4];
        float qz = poses[at + 5];
        float qw = poses[at + 6];
        if (!(Math.abs((qx * qx + qy * qy) + (qz * qz + qw * qw) - 1) <= UNIT_TOLERANCE)) {
            turn.set(qx, qy, qz, qw).normalize();
            qx = (float) turn.x;
            qy = (float) turn.y;
            qz = (float) turn.z;
            qw = (float) turn.w;
        }
        float[] old = Raw.floats(local);
        int was = row * Poses.FLOATS;
        boolean turned = old[was + 3] != qx || old[was + 4] != qy || old[was + 5] != qz || old[was + 6] != qw;
        if (turned) {
            local.setRotation(row, qx, qy, qz, qw);
        }
        return turned;
    }
}
