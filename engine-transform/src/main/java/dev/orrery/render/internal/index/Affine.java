package dev.orrery.render.internal.index;

/** Arithmetic in doubles on affine matrices that are stored as four columns of three floats. */
public final class Affine {
    private Affine() {}

    /** Products of three floats neither overflow nor vanish in a double, so extreme scales keep their sign. */
    public static double determinant(float[] m, int at) {
        return m[at] * ((double) m[at + 4] * m[at + 8] - (double) m[at + 5] * m[at + 7])
                + m[at + 1] * ((double) m[at + 5] * m[at + 6] - (double) m[at + 3] * m[at + 8])
                + m[at + 2] * ((double) m[at + 3] * m[at + 7] - (double) m[at + 4] * m[at + 6]);
    }

    /** Stores the inverse in another array. Returns false, with {@code dest} spoilt, if floats cannot hold one. */
    public static boolean invert(float[] m, float[] dest) {
        double scale = 1 / determinant(m, 0);
        for (int row = 0; row < 3; row++) {
            // A row of the inverse is the cross product of the other two columns.
            int a = (row + 1) % 3 * 3;
            int b = (row + 2) % 3 * 3;
            double x = ((double) m[a + 1] * m[b + 2] - (double) m[a + 2] * m[b + 1]) * scale;
            double y = ((double) m[a + 2] * m[b] - (double) m[a] * m[b + 2]) * scale;
            double z = ((double) m[a] * m[b + 1] - (double) m[a + 1] * m[b]) * scale;
            dest[row] = (float) x;
            dest[row + 3] = (float) y;
            dest[row + 6] = (float) z;
            dest[row + 9] = (float) -(x * m[9] + y * m[10] + z * m[11]);
        }
        return isFinite(dest, 0, dest.length);
    }

    /** Returns whether a range holds neither NaN nor infinity. */
    public static boolean isFinite(float[] values, int from, int count) {
        for (int i = from; i < from + count; i++) {
            if (!Float.isFinite(values[i])) {
                return false;
            }
        }
        return true;
    }
}
