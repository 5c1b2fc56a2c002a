package dev.orrery.motion;

import dev.orrery.ecs.Entity;
import dev.orrery.transform.LocalTransform;
import java.util.Arrays;

/** Arithmetic on poses that are packed as {@link LocalTransform} hands them out. */
final class Poses {
    static final int FLOATS = LocalTransform.FLOATS;
    static final int ROTATION = 3;
    static final int SCALE = 7;

    /** For turns of up to 16 degrees, two terms of {@link #weight}'s series are as exact as a float. */
    private static final float SMALL_GAP = -0.01f;

    private Poses() {}

    /** Returns whether a position and the rotation after it are finite, and the rotation is not zero. */
    static boolean isValid(float[] pose, int at) {
        // Zero times a float is NaN unless the float is finite.
        float zero = (0 * pose[at] + 0 * pose[at + 1] + 0 * pose[at + 2])
                + ((0 * pose[at + 3] + 0 * pose[at + 4]) + (0 * pose[at + 5] + 0 * pose[at + 6]));
        return zero == 0 && (pose[at + 3] != 0 || pose[at + 4] != 0 || pose[at + 5] != 0 || pose[at + 6] != 0);
    }

    static void check(long entity, float[] pose, int at) {
        if (!isValid(pose, at)) {
            throw new IllegalArgumentException("The position and rotation of " + Entity.toString(entity)
                    + " must be finite, and the rotation not zero, but are "
                    + Arrays.toString(Arrays.copyOfRange(pose, at, at + SCALE)) + ".");
        }
    }

    static void checkStart(long body, float x, float y, float z) {
        if (!(Float.isFinite(x) && Float.isFinite(y) && Float.isFinite(z))) {
            throw new IllegalArgumentException("The position that " + Entity.toString(body)
                    + " blends from must be finite, but is (" + x + ", " + y + ", " + z + ").");
        }
    }

    /** Returns whether {@code count} floats are equal. */
    static boolean same(float[] a, int atA, float[] b, int atB, int count) {
        for (int i = 0; i < count; i++) {
            if (a[atA + i] != b[atB + i]) {
                return false;
            }
        }
        return true;
    }

    /** Blends the poses at one index of two arrays. A part that is the same in both comes out as it is. */
    static void blend(float[] from, float[] to, int at, float t, float[] dest, int offset) {
        dest[offset] = lerp(from[at], to[at], t);
        dest[offset + 1] = lerp(from[at + 1], to[at + 1], t);
        dest[offset + 2] = lerp(from[at + 2], to[at + 2], t);
        slerp(from, at + ROTATION, to, at + ROTATION, t, dest, offset + ROTATION);
        dest[offset + 7] = lerpScale(from[at + 7], to[at + 7], t);
        dest[offset + 8] = lerpScale(from[at + 8], to[at + 8], t);
        dest[offset + 9] = lerpScale(from[at + 9], to[at + 9], t);
    }

    /** A change of sign is a mirroring, and a blend of it would pass through nothing. */
    private static float lerpScale(float a, float b, float t) {
        return (a < 0 && b > 0) || (a > 0 && b < 0) ? b : lerp(a, b, t);
    }

    /** Works on halves, whose difference cannot overflow. */
    private static float lerp(float a, float b, float t) {
        return 2 * (0.5f * a + (0.5f * b - 0.5f * a) * t);
    }

    /** Blends two unit quaternions the short way round, at an even pace. The result may overwrite either. */
    static void slerp(float[] from, int atFrom, float[] to, int atTo, float t, float[] dest, int offset) {
        float ax = from[atFrom];
        float ay = from[atFrom + 1];
        float az = from[atFrom + 2];
        float aw = from[atFrom + 3];
        float x = to[atTo];
        float y = to[atTo + 1];
        float z = to[atTo + 2];
        float w = to[atTo + 3];
        if (x == ax && y == ay && z == az && w == aw) {
            store(x, y, z, w, dest, offset);
            return;
        }
        float cosine = (ax * x + ay * y) + (az * z + aw * w);
        float gap = Math.abs(cosine) - 1;
        float a = weight(1 - t, gap);
        float b = cosine < 0 ? -weight(t, gap) : weight(t, gap);
        x = a * ax + b * x;
        y = a * ay + b * y;
        z = a * az + b * z;
        w = a * aw + b * w;
        if (gap > SMALL_GAP) {
            // The length is off by rounding alone, which one Newton step mends without a root or a division.
            float factor = 1.5f - 0.5f * ((x * x + y * y) + (z * z + w * w));
            store(x * factor, y * factor, z * factor, w * factor, dest, offset);
        } else {
            storeNormalised(x, y, z, w, dest, offset);
        }
    }

    /**
     * Returns sin(t angle) / sin(angle) by its series in {@code gap} = cos(angle) - 1, whose term i is the one before
     * times gap (t^2 - i^2) / (i (2i + 1)). Unlike the closed form it never divides by a small sine, and has the same
     * bits on every JVM.
     */
    private static float weight(float t, float gap) {
        float square = t * t;
        float sum = 1;
        if (gap <= SMALL_GAP) {
            sum = 1 + (square - 25) * (1f / 55) * gap;
            sum = 1 + (square - 16) * (1f / 36) * gap * sum;
            sum = 1 + (square - 9) * (1f / 21) * gap * sum;
        }
        sum = 1 + (square - 4) * (1f / 10) * gap * sum;
        return t * (1 + (square - 1) * (1f / 3) * gap * sum);
    }

    /** Stores the rotation b followed by a. The result may overwrite either. */
    static void multiply(float[] a, int atA, float[] b, int atB, float[] dest, int offset) {
        float ax = a[atA];
        float ay = a[atA + 1];
        float az = a[atA + 2];
        float aw = a[atA + 3];
        float bx = b[atB];
        float by = b[atB + 1];
        float bz = b[atB + 2];
        float bw = b[atB + 3];
        storeNormalised(
                aw * bx + ax * bw + ay * bz - az * by,
                aw * by - ax * bz + ay * bw + az * bx,
                aw * bz + ax * by - ay * bx + az * bw,
                aw * bw - ax * bx - ay * by - az * bz,
                dest,
                offset);
    }

    /** Stores the inverse of a unit quaternion. */
    static void invert(float[] q, int at, float[] dest, int offset) {
        store(-q[at], -q[at + 1], -q[at + 2], q[at + 3], dest, offset);
    }

    private static void storeNormalised(float x, float y, float z, float w, float[] dest, int offset) {
        float inverse = 1 / (float) Math.sqrt((x * x + y * y) + (z * z + w * w));
        store(x * inverse, y * inverse, z * inverse, w * inverse, dest, offset);
    }

    static void store(float x, float y, float z, float w, float[] dest, int offset) {
        dest[offset] = x;
        dest[offset + 1] = y;
        dest[offset + 2] = z;
        dest[offset + 3] = w;
    }
}
