package dev.orrery.transform.internal.space;

import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Splits a linear map into a rotation and a length for each axis. For one thread at a time. */
public final class Orientation {
    /*
     * The rotation keeps the direction of Z exactly, then Y as nearly as it can, and X follows. So an entity's forward
     * direction is right even under shear, and a mirror shows as a negative X.
     */

    /** Axes whose angle has a smaller sine than this count as parallel: float rounding alone makes about 1e-7. */
    static final double FLAT = 1e-6;

    public final Quaterniond rotation = new Quaterniond();
    /** The lengths of the map's axes, negative where one points against the rotation's. */
    public final Vector3d lengths = new Vector3d();

    private final Vector3d x = new Vector3d();
    private final Vector3d y = new Vector3d();
    private final Vector3d z = new Vector3d();
    private final Vector3d axis = new Vector3d();
    private final Matrix3d axes = new Matrix3d();

    /** Splits a map. If it has fewer than two independent axes, this returns false and keeps {@link #rotation}. */
    public boolean split(Matrix3d map) {
        boolean found = findAxes(map);
        if (found) {
            rotation.setFromNormalized(axes.set(x, y, z)).normalize();
        } else {
            axes.rotation(rotation);
        }
        for (int i = 0; i < 3; i++) {
            map.getColumn(i, axis);
            lengths.setComponent(i, axis.dot(axes.getColumn(i, x)) < 0 ? -axis.length() : axis.length());
        }
        return found;
    }

    private boolean findAxes(Matrix3d map) {
        normalise(map.getColumn(0, x));
        normalise(map.getColumn(1, y));
        normalise(map.getColumn(2, z));
        if (z.lengthSquared() == 0 && !cross(x, y, z)) {
            return false;
        }
        if (cross(y, z, axis)) {
            z.cross(x.set(axis), y);
            return true;
        }
        if (cross(z, x, y)) {
            y.cross(z, x);
            return true;
        }
        return false;
    }

    /** Returns whether the last split, put together again, gives the map's axes that a scale does not flatten. */
    boolean reproduces(Matrix3d map, Vector3d scale, double tolerance) {
        for (int i = 0; i < 3; i++) {
            double length = lengths.get(i);
            double error = axes.getColumn(i, x).mul(length).distance(map.getColumn(i, axis));
            if (scale.get(i) != 0 && error > tolerance * Math.abs(length)) {
                return false;
            }
        }
        return true;
    }

    /** Stores the unit normal of two unit or zero vectors, or returns false if they have none. */
    public static boolean cross(Vector3d a, Vector3d b, Vector3d dest) {
        if (a.cross(b, dest).length() < FLAT) {
            return false;
        }
        dest.normalize();
        return true;
    }

    /** Leaves a zero vector as it is. */
    private static Vector3d normalise(Vector3d vector) {
        return vector.lengthSquared() > 0 ? vector.normalize() : vector;
    }
}
