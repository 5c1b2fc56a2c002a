package dev.orrery.transform.internal.space;

import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** An entity's own space, as axes and an origin in doubles, and the converting of world values into it. For one thread. */
public final class Space {
    /** The size of a stored space. */
    public static final int DOUBLES = 12;

    /** Of an axis's length. Float matrices some levels deep are off by about 1e-6 without any shear. */
    private static final double SHEAR_TOLERANCE = 1e-4;

    public final Matrix3d axes = new Matrix3d();
    public final Vector3d origin = new Vector3d();
    /** What {@link #rotationToLocal} or {@link #adopt} last split. */
    public final Orientation orientation = new Orientation();

    private final Matrix3d inverse = new Matrix3d();
    private final Matrix3d map = new Matrix3d();
    private final Vector3d point = new Vector3d();
    private final Vector3d scale = new Vector3d();

    /** Becomes the world's own space. */
    public Space reset() {
        axes.set(1, 0, 0, 0, 1, 0, 0, 0, 1);
        origin.set(0);
        return this;
    }

    public Space set(float[] m) {
        axes.set(m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]);
        origin.set(m[9], m[10], m[11]);
        return this;
    }

    public Space set(double[] m, int at) {
        axes.set(m[at], m[at + 1], m[at + 2], m[at + 3], m[at + 4], m[at + 5], m[at + 6], m[at + 7], m[at + 8]);
        origin.set(m[at + 9], m[at + 10], m[at + 11]);
        return this;
    }

    public void store(double[] dest, int at) {
        for (int column = 0; column < 4; column++) {
            Vector3d vector = column < 3 ? axes.getColumn(column, point) : origin;
            dest[at + 3 * column] = vector.x;
            dest[at + 3 * column + 1] = vector.y;
            dest[at + 3 * column + 2] = vector.z;
        }
    }

    /** Multiplies this space from the left by another. */
    public Space putUnder(Space outer) {
        outer.axes.mul(axes, axes);
        outer.axes.transform(origin).add(outer.origin);
        return this;
    }

    /** Prepares for converting into this space. Returns false if it is too flat for that. */
    public boolean invert() {
        double box = axes.getColumn(0, point).length()
                * axes.getColumn(1, point).length()
                * axes.getColumn(2, point).length();
        if (!(Math.abs(axes.determinant()) > Orientation.FLAT * box)) {
            return false;
        }
        axes.invert(inverse);
        return true;
    }

    public Vector3d pointToWorld(Vector3d local) {
        return axes.transform(local).add(origin);
    }

    public Vector3d pointToLocal(Vector3d world) {
        return inverse.transform(world.sub(origin));
    }

    public Vector3d directionToLocal(Vector3d world) {
        return inverse.transform(world);
    }

    /** Returns the local rotation that gives a child the directions of some world axes. */
    public Quaterniond rotationToLocal(Matrix3d worldAxes) {
        orientation.split(inverse.mul(worldAxes, map));
        return orientation.rotation;
    }

    /** Stores the world axes of a child with a pose, leaving its scale out so that a zero there loses no rotation. */
    public Matrix3d unscaledAxes(float[] pose, int at, Matrix3d dest) {
        orientation
                .rotation
                .set(pose[at + 3], pose[at + 4], pose[at + 5], pose[at + 6])
                .normalize();
        return axes.mul(dest.rotation(orientation.rotation), dest);
    }

    /**
     * Replaces a pose in another space with the one in this space that comes closest to it in the world. Returns whether
     * it is exact.
     */
    public boolean adopt(Space from, float[] pose, int at) {
        from.unscaledAxes(pose, at, map);
        orientation.rotation.set(from.orientation.rotation);
        Quaterniond turn = rotationToLocal(map);
        pointToLocal(from.pointToWorld(point.set(pose[at], pose[at + 1], pose[at + 2])));
        boolean exact =
                orientation.reproduces(map, scale.set(pose[at + 7], pose[at + 8], pose[at + 9]), SHEAR_TOLERANCE);
        store(point, pose, at);
        store(turn, pose, at + 3);
        store(scale.mul(orientation.lengths), pose, at + 7);
        return exact;
    }

    public static void store(Vector3d vector, float[] dest, int at) {
        dest[at] = (float) vector.x;
        dest[at + 1] = (float) vector.y;
        dest[at + 2] = (float) vector.z;
    }

    public static void store(Quaterniond rotation, float[] dest, int at) {
        dest[at] = (float) rotation.x;
        dest[at + 1] = (float) rotation.y;
        dest[at + 2] = (float) rotation.z;
        dest[at + 3] = (float) rotation.w;
    }
}
