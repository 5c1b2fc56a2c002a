package dev.orrery.animation;

/** Quaternions in arrays, as x y z w. Nothing here calls a function whose bits may differ between processors. */
final class Rotations {
    private Rotations() {}

    static double dot(float[] a, int atA, float[] b, int atB) {
        double sum = 0;
        for (int i = 0; i < 4; i++) {
            sum += (double) a[atA + i] * b[atB + i];
        }
        return sum;
    }

    /** Returns false, and changes nothing, for a quaternion that is zero or not finite. */
    static boolean normalise(float[] q, int at) {
        double length = Math.sqrt(dot(q, at, q, at));
        if (length == 0 || !Double.isFinite(length)) {
            return false;
        }
        for (int i = at; i < at + 4; i++) {
            q[i] = (float) (q[i] / length);
        }
        return true;
    }

    /** Moves one unit quaternion towards another along the chord of the shorter arc, and normalises it. */
    static void mix(float[] q, int at, float x, float y, float z, float w, float weight) {
        float qx = q[at];
        float qy = q[at + 1];
        float qz = q[at + 2];
        float qw = q[at + 3];
        float keep = 1 - weight;
        float take = Math.copySign(weight, (qx * x + qy * y) + (qz * z + qw * w));
        storeUnit(keep * qx + take * x, keep * qy + take * y, keep * qz + take * z, keep * qw + take * w, q, at);
    }

    /** A quicker {@link #normalise}, for a length that is not far from one. A pose's setter takes the result unchanged. */
    static void storeUnit(float x, float y, float z, float w, float[] dest, int at) {
        float inverse = (float) (1 / Math.sqrt((x * x + y * y) + (z * z + w * w)));
        dest[at] = x * inverse;
        dest[at + 1] = y * inverse;
        dest[at + 2] = z * inverse;
        dest[at + 3] = w * inverse;
    }

    /** Stores the product of a quaternion and the one in an array in that one's place. */
    static void premultiply(float x, float y, float z, float w, float[] q, int at) {
        float qx = q[at];
        float qy = q[at + 1];
        float qz = q[at + 2];
        float qw = q[at + 3];
        q[at] = w * qx + x * qw + y * qz - z * qy;
        q[at + 1] = w * qy - x * qz + y * qw + z * qx;
        q[at + 2] = w * qz + x * qy - y * qx + z * qw;
        q[at + 3] = w * qw - x * qx - y * qy - z * qz;
    }
}
