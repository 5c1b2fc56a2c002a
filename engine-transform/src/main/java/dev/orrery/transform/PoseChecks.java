package dev.orrery.transform;

import dev.orrery.ecs.Entity;

/** What makes a pose valid. */
final class PoseChecks {
    /**
     * A rotation this close to unit length is stored as given. Normalising lands well inside it, so setting a rotation
     * that was read restores its bits.
     */
    private static final float UNIT_TOLERANCE = 5e-7f;

    private PoseChecks() {}

    static boolean areFinite(float x, float y, float z) {
        // Zero times a float is NaN unless the float is finite, so one comparison covers all three.
        return 0 * x + 0 * y + 0 * z == 0;
    }

    static boolean isUnit(float x, float y, float z, float w) {
        return Math.abs((x * x + y * y) + (z * z + w * w) - 1) <= UNIT_TOLERANCE;
    }

    static void checkFinite(String what, long entity, float x, float y, float z) {
        if (!areFinite(x, y, z)) {
            throw notFinite(what, entity, x, y, z);
        }
    }

    static IllegalArgumentException notFinite(String what, long entity, float x, float y, float z) {
        return new IllegalArgumentException("The " + what + " of " + Entity.toString(entity)
                + " must be finite, but is (" + x + ", " + y + ", " + z + ").");
    }

    static void checkFollowDistance(double distance) {
        if (!(distance > 0 && Double.isFinite(distance))) {
            throw new IllegalArgumentException(
                    "The distance at which the origin follows must be finite and above zero, but is " + distance + ".");
        }
    }

    /** Returns a rotation's length, in doubles so that neither a huge nor a tiny one is lost. */
    static double checkRotation(long entity, float x, float y, float z, float w) {
        double length = Math.sqrt((double) x * x + (double) y * y + (double) z * z + (double) w * w);
        if (length == 0 || !Double.isFinite(length)) {
            throw new IllegalArgumentException("The rotation of " + Entity.toString(entity)
                    + " must be finite and not zero, but is (" + x + ", " + y + ", " + z + ", " + w + ").");
        }
        return length;
    }
}
