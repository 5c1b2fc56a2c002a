package dev.orrery.render.internal.index;

import static dev.orrery.render.internal.index.Block.small;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Takes boxes through their matrices into boxes along the world's axes. Half sizes go through the matrix's absolute values,
 * which is exact under shear and mirroring too. An instance is the scratch of one thread.
 */
public final class BoxKernel {
    /*
     * There are three forms, which round at the same steps and so give the same bits. One takes a single row. One spreads
     * a run of matrices over one array for each element, and then runs loops that C2 turns into vector code. It does that
     * only for a short body with no branch and one index, so do not join the loops. The third is for unturned rows with a
     * common box, whose arithmetic is so little that one loop gets it done while it waits for the matrices.
     * Adding zero turns a negative zero positive, so that leaving out terms that are zero changes no bit.
     */

    /**
     * The padding, as a share of the magnitudes that went into a box. That is twelve roundings: five for the arithmetic
     * here, four for a plane test, and the rest for a view matrix in floats.
     */
    private static final float ROUNDING = 0x1.8p-21f;

    /** A padding times this is not finite once its box reaches half of what floats can hold. */
    private static final float OVERFLOWING = 2 / ROUNDING;

    /** A padding that is well short of that. */
    private static final float SAFE_PADDING = Float.MAX_VALUE / OVERFLOWING / 2;

    /** A determinant below this may have lost its sign to underflow, and is worked out again in doubles. */
    private static final float LEAST_DETERMINANT = 0x1p-100f;

    /** The vector loops begin and end with a few single rows, so a shorter run gains nothing. */
    private static final int FEWEST_IN_VECTORS = 96;

    /** The six elements beside the diagonal: xy, xz, yx, yz, zx and zy. */
    private final float[][] elements;

    private final float[][] centers;
    private final float[][] halves;
    private final float[] paddings;
    /** First the determinants, and then their doubts. */
    private final float[] doubts;

    private final float[] zeros;

    /** Creates the scratch for rows below a limit. */
    public BoxKernel(int rows) {
        elements = new float[6][rows];
        centers = new float[3][rows];
        halves = new float[3][rows];
        paddings = new float[rows];
        doubts = new float[rows];
        zeros = new float[rows];
    }

    /**
     * Computes a run of rows whose layers are set, and that are not marked as mirrored. It marks those that are, and takes
     * the layers away from a row whose matrix is not finite. Returns whether it left all marks and layers as they were.
     *
     * @param common the box of all the rows, or null if they may differ
     */
    public static boolean transform(
            float[] matrices,
            LocalBoxes local,
            @Nullable CommonBox common,
            Block out,
            int first,
            int to,
            Pool<BoxKernel> kernels) {
        int from = common == null ? first : scaleWhileUnturned(matrices, common, out, first, to);
        if (to - from < FEWEST_IN_VECTORS) {
            return from == to || transformRows(matrices, local, common, out, from, to);
        }
        BoxKernel kernel = kernels.take();
        boolean plain = kernel.transformRun(matrices, local, common, out, from, to);
        kernels.give(kernel);
        return plain;
    }

    private boolean transformRun(
            float[] matrices, LocalBoxes local, @Nullable CommonBox common, Block out, int from, int to) {
        if (spreadDiagonals(matrices, out, from, to)) {
            spreadTheRest(matrices, from, to);
            spreadBoxes(local, common, from, to);
            turn(out, from, to);
        } else {
            scale(local, out, from, to);
        }
        findPaddings(out, from, to);
        add(paddings, out.halfX, from, to);
        add(paddings, out.halfY, from, to);
        add(paddings, out.halfZ, from, to);
        findDoubts(from, to);
        boolean plain = true;
        for (int row = from; row < to; row++) {
            // The search is vector code too.
            int usual = Arrays.mismatch(doubts, row, to, zeros, row, to);
            if (usual < 0) {
                break;
            }
            row += usual;
            plain &= finishUnusual(matrices, out, row, paddings[row]);
        }
        return plain;
    }

    /** Returns the first row that it leaves undone, because that is turned, mirrored or very large. */
    private static int scaleWhileUnturned(float[] m, CommonBox box, Block out, int from, int to) {
        float x = box.x;
        float y = box.y;
        float z = box.z;
        float halfX = box.halfX;
        float halfY = box.halfY;
        float halfZ = box.halfZ;
        for (int row = small(from); row < small(to); row++) {
            int a = row * Block.MATRIX;
            float outX = m[a + 9] + (m[a] * x + 0f);
            float outY = m[a + 10] + (m[a + 4] * y + 0f);
            float outZ = m[a + 11] + (m[a + 8] * z + 0f);
            float reachX = m[a] * halfX;
            float reachY = m[a + 4] * halfY;
            float reachZ = m[a + 8] * halfZ;
            float padding = padding(outX, outY, outZ, reachX, reachY, reachZ);
            if (turning(m, a) << 1 != 0
                    || (bits(m[a]) | bits(m[a + 4]) | bits(m[a + 8])) < 0
                    || !(padding < SAFE_PADDING)) {
                return row;
            }
            out.x[row] = outX;
            out.y[row] = outY;
            out.z[row] = outZ;
            out.halfX[row] = reachX + padding;
            out.halfY[row] = reachY + padding;
            out.halfZ[row] = reachZ + padding;
        }
        return to;
    }

    static boolean transformRows(float[] m, LocalBoxes local, @Nullable CommonBox common, Block out, int from, int to) {
        boolean plain = true;
        for (int row = from; row < to; row++) {
            float x = common != null ? common.x : center(local.minX[row], local.maxX[row]);
            float y = common != null ? common.y : center(local.minY[row], local.maxY[row]);
            float z = common != null ? common.z : center(local.minZ[row], local.maxZ[row]);
            float halfX = common != null ? common.halfX : half(local.minX[row], local.maxX[row], x);
            float halfY = common != null ? common.halfY : half(local.minY[row], local.maxY[row], y);
            float halfZ = common != null ? common.halfZ : half(local.minZ[row], local.maxZ[row], z);
            int a = row * Block.MATRIX;
            float outX = m[a + 9] + (m[a] * x + m[a + 3] * y + m[a + 6] * z + 0f);
            float outY = m[a + 10] + (m[a + 1] * x + m[a + 4] * y + m[a + 7] * z + 0f);
            float outZ = m[a + 11] + (m[a + 2] * x + m[a + 5] * y + m[a + 8] * z + 0f);
            float reachX = Math.abs(m[a]) * halfX + Math.abs(m[a + 3]) * halfY + Math.abs(m[a + 6]) * halfZ;
            float reachY = Math.abs(m[a + 1]) * halfX + Math.abs(m[a + 4]) * halfY + Math.abs(m[a + 7]) * halfZ;
            float reachZ = Math.abs(m[a + 2]) * halfX + Math.abs(m[a + 5]) * halfY + Math.abs(m[a + 8]) * halfZ;
            float determinant = m[a] * (m[a + 4] * m[a + 8] - m[a + 5] * m[a + 7])
                    + m[a + 1] * (m[a + 5] * m[a + 6] - m[a + 3] * m[a + 8])
                    + m[a + 2] * (m[a + 3] * m[a + 7] - m[a + 4] * m[a + 6]);
            float padding = padding(outX, outY, outZ, reachX, reachY, reachZ);
            out.x[row] = outX;
            out.y[row] = outY;
            out.z[row] = outZ;
            out.halfX[row] = reachX + padding;
            out.halfY[row] = reachY + padding;
            out.halfZ[row] = reachZ + padding;
            plain &= doubt(determinant, padding) == 0 || finishUnusual(m, out, row, padding);
        }
        return plain;
    }

    /** Finishes a row that is mirrored, flat or too large for floats. No box, and nothing drawn, holds NaN or infinity. */
    private static boolean finishUnusual(float[] matrices, Block out, int row, float padding) {
        int at = row * Block.MATRIX;
        out.mirrored[row] = (byte) (Affine.determinant(matrices, at) < 0 ? 1 : 0);
        if (!Float.isFinite(padding * OVERFLOWING)) {
            out.x[row] = Math.abs(out.x[row]) < Float.MAX_VALUE / 2 ? out.x[row] : 0;
            out.y[row] = Math.abs(out.y[row]) < Float.MAX_VALUE / 2 ? out.y[row] : 0;
            out.z[row] = Math.abs(out.z[row]) < Float.MAX_VALUE / 2 ? out.z[row] : 0;
            out.halfX[row] = out.halfY[row] = out.halfZ[row] = Float.MAX_VALUE;
            if (!Affine.isFinite(matrices, at, Block.MATRIX)) {
                out.layers[row] = 0;
                return false;
            }
        }
        return out.mirrored[row] == 0;
    }

    /** The corners are halved first, so that the largest box does not overflow. */
    static float center(float min, float max) {
        return 0.5f * max + 0.5f * min;
    }

    /** A box far from the entity's origin is padded here, since the matrix may bring it back to small numbers. */
    static float half(float min, float max, float center) {
        return (0.5f * max - 0.5f * min) + Math.abs(center) * ROUNDING;
    }

    private static float padding(float x, float y, float z, float halfX, float halfY, float halfZ) {
        return ((Math.abs(x) + Math.abs(y) + Math.abs(z)) + (halfX + halfY + halfZ)) * ROUNDING;
    }

    /** Returns zero if a determinant is surely positive, and the box is far from overflowing. */
    private static float doubt(float determinant, float padding) {
        float margin = determinant - LEAST_DETERMINANT;
        return (margin - Math.abs(margin)) + padding * OVERFLOWING * 0f;
    }

    /** Spreads the translations over the centres and the diagonals over the half sizes, and returns whether any of the other elements is not zero. */
    private boolean spreadDiagonals(float[] m, Block out, int from, int to) {
        float[] x = out.x;
        float[] y = out.y;
        float[] z = out.z;
        float[] xx = out.halfX;
        float[] yy = out.halfY;
        float[] zz = out.halfZ;
        int others = 0;
        for (int row = small(from); row < small(to); row++) {
            int a = row * Block.MATRIX;
            others |= turning(m, a);
            xx[row] = m[a];
            yy[row] = m[a + 4];
            zz[row] = m[a + 8];
            x[row] = m[a + 9];
            y[row] = m[a + 10];
            z[row] = m[a + 11];
        }
        return others << 1 != 0;
    }

    /** Returns all the bits of the elements beside the diagonal. */
    private static int turning(float[] m, int a) {
        return bits(m[a + 1]) | bits(m[a + 2]) | bits(m[a + 3]) | bits(m[a + 5]) | bits(m[a + 6]) | bits(m[a + 7]);
    }

    private static int bits(float value) {
        return Float.floatToRawIntBits(value);
    }

    private void spreadTheRest(float[] m, int from, int to) {
        float[] xy = elements[0];
        float[] xz = elements[1];
        float[] yx = elements[2];
        float[] yz = elements[3];
        float[] zx = elements[4];
        float[] zy = elements[5];
        for (int row = small(from); row < small(to); row++) {
            int a = row * Block.MATRIX;
            xy[row] = m[a + 1];
            xz[row] = m[a + 2];
            yx[row] = m[a + 3];
            yz[row] = m[a + 5];
            zx[row] = m[a + 6];
            zy[row] = m[a + 7];
        }
    }

    private void spreadBoxes(LocalBoxes local, @Nullable CommonBox common, int from, int to) {
        if (common == null) {
            halve(local.minX, local.maxX, centers[0], halves[0], from, to);
            halve(local.minY, local.maxY, centers[1], halves[1], from, to);
            halve(local.minZ, local.maxZ, centers[2], halves[2], from, to);
        } else {
            Arrays.fill(centers[0], from, to, common.x);
            Arrays.fill(centers[1], from, to, common.y);
            Arrays.fill(centers[2], from, to, common.z);
            Arrays.fill(halves[0], from, to, common.halfX);
            Arrays.fill(halves[1], from, to, common.halfY);
            Arrays.fill(halves[2], from, to, common.halfZ);
        }
    }

    private void turn(Block out, int from, int to) {
        float[] xx = out.halfX;
        float[] yy = out.halfY;
        float[] zz = out.halfZ;
        float[] xy = elements[0];
        float[] xz = elements[1];
        float[] yx = elements[2];
        float[] yz = elements[3];
        float[] zx = elements[4];
        float[] zy = elements[5];
        Arrays.fill(doubts, from, to, 0);
        addMinor(xx, yy, zz, yz, zy, from, to);
        addMinor(xy, yz, zx, yx, zz, from, to);
        addMinor(xz, yx, zy, yy, zx, from, to);
        addTurnedCenters(xx, yx, zx, out.x, from, to);
        turnHalves(xx, yx, zx, out.halfX, from, to);
        addTurnedCenters(xy, yy, zy, out.y, from, to);
        turnHalves(xy, yy, zy, out.halfY, from, to);
        addTurnedCenters(xz, yz, zz, out.z, from, to);
        turnHalves(xz, yz, zz, out.halfZ, from, to);
    }

    /** As {@link #turn}, without the terms that are zero in a run of particles, sprites or tiles that nothing rotates. */
    private void scale(LocalBoxes local, Block out, int from, int to) {
        multiplyDiagonals(out, from, to);
        scaleAxis(local.minX, local.maxX, out.x, out.halfX, from, to);
        scaleAxis(local.minY, local.maxY, out.y, out.halfY, from, to);
        scaleAxis(local.minZ, local.maxZ, out.z, out.halfZ, from, to);
    }

    private void multiplyDiagonals(Block out, int from, int to) {
        float[] xx = out.halfX;
        float[] yy = out.halfY;
        float[] zz = out.halfZ;
        float[] dest = doubts;
        for (int row = small(from); row < small(to); row++) {
            dest[row] = xx[row] * (yy[row] * zz[row]);
        }
    }

    private static void scaleAxis(float[] min, float[] max, float[] centers, float[] scales, int from, int to) {
        for (int row = small(from); row < small(to); row++) {
            float middle = center(min[row], max[row]);
            float moved = centers[row] + (scales[row] * middle + 0f);
            float reach = Math.abs(scales[row]) * half(min[row], max[row], middle);
            centers[row] = moved;
            scales[row] = reach;
        }
    }

    private static void halve(float[] min, float[] max, float[] center, float[] half, int from, int to) {
        for (int row = small(from); row < small(to); row++) {
            float middle = center(min[row], max[row]);
            float size = half(min[row], max[row], middle);
            center[row] = middle;
            half[row] = size;
        }
    }

    private void addTurnedCenters(float[] a, float[] b, float[] c, float[] dest, int from, int to) {
        float[] x = centers[0];
        float[] y = centers[1];
        float[] z = centers[2];
        for (int row = small(from); row < small(to); row++) {
            dest[row] += a[row] * x[row] + b[row] * y[row] + c[row] * z[row] + 0f;
        }
    }

    private void turnHalves(float[] a, float[] b, float[] c, float[] dest, int from, int to) {
        float[] x = halves[0];
        float[] y = halves[1];
        float[] z = halves[2];
        for (int row = small(from); row < small(to); row++) {
            dest[row] = Math.abs(a[row]) * x[row] + Math.abs(b[row]) * y[row] + Math.abs(c[row]) * z[row];
        }
    }

    private void findPaddings(Block boxes, int from, int to) {
        float[] x = boxes.x;
        float[] y = boxes.y;
        float[] z = boxes.z;
        float[] halfX = boxes.halfX;
        float[] halfY = boxes.halfY;
        float[] halfZ = boxes.halfZ;
        float[] dest = paddings;
        for (int row = small(from); row < small(to); row++) {
            dest[row] = padding(x[row], y[row], z[row], halfX[row], halfY[row], halfZ[row]);
        }
    }

    private static void add(float[] values, float[] dest, int from, int to) {
        for (int row = small(from); row < small(to); row++) {
            dest[row] += values[row];
        }
    }

    private void addMinor(float[] factor, float[] a, float[] b, float[] c, float[] d, int from, int to) {
        float[] dest = doubts;
        for (int row = small(from); row < small(to); row++) {
            dest[row] += factor[row] * (a[row] * b[row] - c[row] * d[row]);
        }
    }

    /** Replaces each determinant with its doubt. */
    private void findDoubts(int from, int to) {
        float[] sizes = paddings;
        float[] dest = doubts;
        for (int row = small(from); row < small(to); row++) {
            dest[row] = doubt(dest[row], sizes[row]);
        }
    }
}
