package dev.orrery.transform.internal.kernel;

import dev.orrery.ecs.Entity;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The anchors of a column of poses: for each row, the position in doubles to which its own is relative while it is a
 * root. Zero is no anchor, and a column that has never had another stores none.
 */
public final class Anchors {
    /** Within this, the difference of any two positions is a finite float. */
    private static final double LARGEST = 1e38;

    private Anchors() {}

    /** Refuses a bad absolute position, which belongs to an entity or, with none, to the world. */
    public static void check(String what, long entity, double x, double y, double z) {
        if (!(Math.abs(x) <= LARGEST && Math.abs(y) <= LARGEST && Math.abs(z) <= LARGEST)) {
            throw new IllegalArgumentException("The " + what
                    + (entity == Entity.NONE ? "" : " of " + Entity.toString(entity)) + " must be finite and within "
                    + LARGEST + " of zero, but is (" + x + ", " + y + ", " + z + ").");
        }
    }

    /** Returns false if no row has an anchor. */
    public static boolean mayBeIn(PoseRows column) {
        return column.anchors != null;
    }

    public static boolean isZero(Vector3dc anchor) {
        return anchor.x() == 0 && anchor.y() == 0 && anchor.z() == 0;
    }

    /** Returns whether a row has an anchor. */
    public static boolean has(PoseRows column, int row) {
        return get(column, row, 0) != 0 || get(column, row, 1) != 0 || get(column, row, 2) != 0;
    }

    public static double get(PoseRows column, int row, int axis) {
        double[] anchors = column.anchors;
        return anchors == null ? 0 : anchors[3 * row + axis];
    }

    public static Vector3d get(PoseRows column, int row, Vector3d dest) {
        return dest.set(get(column, row, 0), get(column, row, 1), get(column, row, 2));
    }

    /** Sets a row's anchor as a setter does: with a check of the caller, and as a new position. */
    public static void set(PoseRows column, int row, double x, double y, double z) {
        column.touch(row, 1);
        column.noteSet(row, Raw.POSITION_PART);
        store(column, row, x, y, z);
    }

    /** Sets the anchor of a row that the caller marks itself. */
    public static void store(PoseRows column, int row, double x, double y, double z) {
        column.storeAnchor(row, x, y, z);
    }

    /**
     * Returns a root's coordinate relative to the origin. Every route to a world matrix rounds here, once. With the anchor
     * at the origin, the local coordinate keeps its bits.
     */
    public static float relative(float local, double anchor, double origin) {
        return (float) (local - (origin - anchor));
    }

    /** Returns what rounding drops from {@code base + offset}, if the offset is the smaller. */
    public static float remainder(double base, double offset) {
        return (float) (offset - (base + offset - base));
    }
}
