package dev.orrery.motion;

import static dev.orrery.motion.Poses.ROTATION;
import static dev.orrery.motion.Poses.SCALE;

import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Transforms;
import org.joml.Matrix3d;
import org.joml.Matrix4x3f;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** A parent's world matrix, in doubles, and the converting of world poses into its space. One for each thread. */
final class ParentFrame {
    /** The size of a stored frame: three axes and an origin. */
    static final int DOUBLES = 12;

    /** Axes that span less than this share of their box are flat: float rounding alone makes about 1e-7. */
    private static final double FLAT = 1e-6;

    /** A rotation that is further from unit length is normalised here, so that it compares as it would be stored. */
    private static final float UNIT_TOLERANCE = 4e-7f;

    /** The local position and rotation that {@link #convert} works out. */
    final float[] converted = new float[SCALE];

    private final Matrix3d basis = new Matrix3d();
    private final Vector3d origin = new Vector3d();

    private final Matrix3d map = new Matrix3d();
    private final Matrix3d axes = new Matrix3d();
    private final Matrix4x3f matrix = new Matrix4x3f();
    private final Quaterniond turn = new Quaterniond();
    private final Vector3d point = new Vector3d();
    private final Vector3d x = new Vector3d();
    private final Vector3d y = new Vector3d();
    private final Vector3d z = new Vector3d();
    private final Vector3f position = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();

    /** Starts from the world's own frame. */
    void reset() {
        basis.set(1, 0, 0, 0, 1, 0, 0, 0, 1);
        origin.set(0);
    }

    void loadFresh(Transforms transforms, long entity) {
        split(transforms.freshWorldMatrix(entity, matrix), basis, origin);
    }

    /** Multiplies the frame from the left by an ancestor's local matrix. */
    void putUnder(Transforms transforms, long ancestor) {
        split(transforms.localMatrix(ancestor, matrix), map, point);
        putUnderMap();
    }

    /** Multiplies the frame from the left by a stored one. */
    void putUnder(double[] frames, int at) {
        map.set(
                x.set(frames[at], frames[at + 1], frames[at + 2]),
                y.set(frames[at + 3], frames[at + 4], frames[at + 5]),
                z.set(frames[at + 6], frames[at + 7], frames[at + 8]));
        point.set(frames[at + 9], frames[at + 10], frames[at + 11]);
        putUnderMap();
    }

    private void putUnderMap() {
        map.mul(basis, basis);
        map.transform(origin).add(point);
    }

    /** Stores the frame of a child of this one. */
    void storeWith(Transforms transforms, long child, double[] frames, int at) {
        split(transforms.localMatrix(child, matrix), map, point);
        basis.mul(map, map);
        for (int column = 0; column < 3; column++) {
            store(map.getColumn(column, x), frames, at + 3 * column);
        }
        store(basis.transform(point).add(origin), frames, at + 9);
    }

    private static void store(Vector3d vector, double[] dest, int at) {
        dest[at] = vector.x;
        dest[at + 1] = vector.y;
        dest[at + 2] = vector.z;
    }

    private static void split(Matrix4x3f m, Matrix3d linear, Vector3d translation) {
        linear.set(m.m00(), m.m01(), m.m02(), m.m10(), m.m11(), m.m12(), m.m20(), m.m21(), m.m22());
        translation.set(m.m30(), m.m31(), m.m32());
    }

    /** Converts a world pose into {@link #converted}. Returns false if the frame is too flat for that. */
    boolean convert(float[] poses, int at) {
        double box = basis.getColumn(0, x).length()
                * basis.getColumn(1, y).length()
                * basis.getColumn(2, z).length();
        if (!(Math.abs(basis.determinant()) > FLAT * box)) {
            return false;
        }
        basis.invert(map);
        map.transform(point.set(poses[at], poses[at + 1], poses[at + 2]).sub(origin));
        turn.set(poses[at + 3], poses[at + 4], poses[at + 5], poses[at + 6]).normalize();
        map.mul(axes.rotation(turn));
        // As a world rotation is read: Z keeps its direction, Y comes as near as it can, and a mirror goes to X.
        map.getColumn(2, z).normalize();
        map.getColumn(1, y).cross(z, x).normalize();
        turn.setFromNormalized(axes.set(x, z.cross(x, y), z)).normalize();

        converted[0] = (float) point.x;
        converted[1] = (float) point.y;
        converted[2] = (float) point.z;
        Poses.store((float) turn.x, (float) turn.y, (float) turn.z, (float) turn.w, converted, ROTATION);
        return Poses.isValid(converted, 0);
    }

    /** Sets a row's position and rotation unless it has them, and returns whether it did. */
    boolean setIfDifferent(LocalTransform local, int row, float[] poses, int at) {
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
        local.position(row, position);
        local.rotation(row, rotation);
        boolean moved = position.x != poses[at] || position.y != poses[at + 1] || position.z != poses[at + 2];
        boolean turned = rotation.x != qx || rotation.y != qy || rotation.z != qz || rotation.w != qw;
        if (moved) {
            local.setPosition(row, poses[at], poses[at + 1], poses[at + 2]);
        }
        if (turned) {
            local.setRotation(row, qx, qy, qz, qw);
        }
        return moved || turned;
    }
}
