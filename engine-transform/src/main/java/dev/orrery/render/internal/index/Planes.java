package dev.orrery.render.internal.index;

import java.util.Arrays;

/** A convex volume of six planes, and the layers that count in it. Any number of threads may test against it. */
public final class Planes {
    /*
     * A box is outside if it lies wholly behind one plane. That is decided in floats, by one formula, whether the box is
     * tested alone or in a vector loop. A hull is tested in doubles, with a margin for that formula's rounding either way,
     * so it settles only what every box inside it would. What is seen therefore never depends on the shape of the index.
     */

    /** The number of planes. */
    public static final int COUNT = 6;

    static final int ALL = (1 << COUNT) - 1;
    static final int OUTSIDE = -1;

    /** Four roundings of a float, for those that the offset goes through. The boxes are padded for the rest. */
    private static final double OFFSET_ROUNDING = 0x1p-22;

    private static final double HULL_MARGIN = 0x1p-20;

    /** With fewer than one row in this many present, testing those alone is faster than a vector loop over all. */
    private static final int SPARSE = 6;

    /** Fewer rows than this fill no vector. */
    private static final int FEWEST_IN_VECTORS = 8;

    /** An entity counts only if it has one of these layers. */
    public int layers;

    private final float[] planes = new float[COUNT * 4];

    /** Sets a plane. The inside is where {@code x * X + y * Y + z * Z + offset} is not negative. */
    public void set(int plane, double x, double y, double z, double offset) {
        // A power of two changes no ratio, and makes the normal so short that no sum in a test can overflow.
        double longest = Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z)));
        double scale = longest == 0 ? 1 : powerOfTwo(-4 - Math.getExponent(longest));
        double moved = (offset + OFFSET_ROUNDING * Math.abs(offset)) * scale;
        planes[plane * 4] = (float) (x * scale);
        planes[plane * 4 + 1] = (float) (y * scale);
        planes[plane * 4 + 2] = (float) (z * scale);
        planes[plane * 4 + 3] = (float) Math.max(-Float.MAX_VALUE / 32, Math.min(moved, Float.MAX_VALUE / 8 * 3));
    }

    private static double powerOfTwo(int exponent) {
        return Double.longBitsToDouble((long) (Math.max(exponent, Double.MIN_EXPONENT) + Double.MAX_EXPONENT) << 52);
    }

    /** Returns whether a row has a layer that counts, and is behind none of the planes. */
    public boolean sees(Block block, int row) {
        return (block.layers[row] & layers) != 0 && passes(block, row, ALL);
    }

    /** Returns a bit for each of the given planes that may cut a node's hull, or {@link #OUTSIDE}. */
    int cutting(Nodes nodes, int node, int candidates) {
        if ((nodes.layers(node) & layers) == 0) {
            return OUTSIDE;
        }
        if (candidates == 0) {
            return 0;
        }
        double x = 0.5 * (nodes.max(node, 0) + nodes.min(node, 0));
        double y = 0.5 * (nodes.max(node, 1) + nodes.min(node, 1));
        double z = 0.5 * (nodes.max(node, 2) + nodes.min(node, 2));
        double halfX = widened(x, nodes.max(node, 0) - x);
        double halfY = widened(y, nodes.max(node, 1) - y);
        double halfZ = widened(z, nodes.max(node, 2) - z);
        int cutting = 0;
        for (int left = candidates; left != 0; left &= left - 1) {
            int at = Integer.numberOfTrailingZeros(left) * 4;
            double a = planes[at];
            double b = planes[at + 1];
            double c = planes[at + 2];
            double d = planes[at + 3];
            double height = a * x + b * y + c * z + d;
            double reach = Math.abs(a) * halfX
                    + Math.abs(b) * halfY
                    + Math.abs(c) * halfZ
                    + (HULL_MARGIN * Math.abs(d) + Float.MIN_NORMAL);
            if (height < -reach) {
                return OUTSIDE;
            }
            cutting |= height < reach ? left & -left : 0;
        }
        return cutting;
    }

    private static double widened(double center, double half) {
        return half + HULL_MARGIN * (Math.abs(center) + half);
    }

    /**
     * Stores a bit for each present row that is seen, given that only some planes cut the block, and returns their number.
     *
     * @param sums scratch, with a float for each bit of the block's words
     */
    int select(Block block, int cutting, float[] sums, long[] dest, int at) {
        long[] present = block.present;
        int end = block.end();
        boolean inVectors = cutting != 0 && end >= FEWEST_IN_VECTORS && block.presentCount * SPARSE >= end;
        if (inVectors) {
            Arrays.fill(sums, 0, end, 0);
            for (int left = cutting; left != 0; left &= left - 1) {
                int plane = Integer.numberOfTrailingZeros(left) * 4;
                if (planes[plane + 1] == 0) {
                    addUprightDepths(block, plane, sums, end);
                } else {
                    addDepths(block, plane, sums, end);
                }
            }
        }
        int count = 0;
        for (int word = 0; word < present.length; word++) {
            long rows = present[word];
            int first = word * Long.SIZE;
            if (rows != 0 && cutting != 0) {
                rows &= ~(inVectors ? Signs.of(sums, first, first + Long.SIZE) : behind(block, first, rows, cutting));
            }
            rows &= ~block.withoutLayers(word, rows, layers);
            dest[at + word] = rows;
            count += Long.bitCount(rows);
        }
        return count;
    }

    /** Adds twice how far each box lies behind a plane, as a negative number, or else zero. C2 vectorises this. */
    private void addDepths(Block block, int plane, float[] sums, int end) {
        float a = planes[plane];
        float b = planes[plane + 1];
        float c = planes[plane + 2];
        float d = planes[plane + 3];
        float sizeA = Math.abs(a);
        float sizeB = Math.abs(b);
        float sizeC = Math.abs(c);
        float[] x = block.x;
        float[] y = block.y;
        float[] z = block.z;
        float[] halfX = block.halfX;
        float[] halfY = block.halfY;
        float[] halfZ = block.halfZ;
        for (int row = 0; row < Block.small(end); row++) {
            float height = ((a * x[row] + b * y[row]) + (c * z[row] + d))
                    + (sizeA * halfX[row] + sizeB * halfY[row] + sizeC * halfZ[row]);
            sums[row] += height - Math.abs(height);
        }
    }

    /** As {@link #addDepths}, without the terms in Y. They are zero for four of the planes of a level camera. */
    private void addUprightDepths(Block block, int plane, float[] sums, int end) {
        float a = planes[plane];
        float c = planes[plane + 2];
        float d = planes[plane + 3];
        float sizeA = Math.abs(a);
        float sizeC = Math.abs(c);
        float[] x = block.x;
        float[] z = block.z;
        float[] halfX = block.halfX;
        float[] halfZ = block.halfZ;
        for (int row = 0; row < Block.small(end); row++) {
            float height = (a * x[row] + (c * z[row] + d)) + (sizeA * halfX[row] + sizeC * halfZ[row]);
            sums[row] += height - Math.abs(height);
        }
    }

    private long behind(Block block, int first, long rows, int cutting) {
        long behind = 0;
        for (long left = rows; left != 0; left &= left - 1) {
            behind |= passes(block, first + Long.numberOfTrailingZeros(left), cutting) ? 0 : left & -left;
        }
        return behind;
    }

    private boolean passes(Block block, int row, int cutting) {
        for (int left = cutting; left != 0; left &= left - 1) {
            int at = Integer.numberOfTrailingZeros(left) * 4;
            float a = planes[at];
            float b = planes[at + 1];
            float c = planes[at + 2];
            float height = ((a * block.x[row] + b * block.y[row]) + (c * block.z[row] + planes[at + 3]))
                    + (Math.abs(a) * block.halfX[row]
                            + Math.abs(b) * block.halfY[row]
                            + Math.abs(c) * block.halfZ[row]);
            if (height < 0) {
                return false;
            }
        }
        return true;
    }
}
