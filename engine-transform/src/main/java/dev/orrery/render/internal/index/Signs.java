package dev.orrery.render.internal.index;

/** Turns the floats that a vectorised test has left for each row into a mask of rows. */
final class Signs {
    private Signs() {}

    /**
     * Returns the sign bits of some rows of one word, with no branch for a row. It takes eight at a time, so that few of the
     * steps wait for each other, and so may go up to seven rows past the end.
     */
    static long of(float[] values, int from, int to) {
        long rows = 0;
        for (int row = from; row < to; row += 8) {
            rows |= (long) (16 * ofFour(values, row + 4) + ofFour(values, row)) << row;
        }
        return rows;
    }

    private static int ofFour(float[] values, int at) {
        return 2 * (2 * (2 * sign(values[at + 3]) + sign(values[at + 2])) + sign(values[at + 1])) + sign(values[at]);
    }

    private static int sign(float value) {
        return Float.floatToRawIntBits(value) >>> 31;
    }
}
