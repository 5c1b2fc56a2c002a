package dev.orrery.render.internal.index;

/** Finds the boxes within a distance of a point. It measures squares of distances. */
public final class SphereSearch extends Search {
    /** Makes up for the rounding of a difference. */
    private static final float SHORT = 1 - SLACK;

    private float x;
    private float y;
    private float z;

    /** Creates a search that fills a list. */
    public SphereSearch(Found found) {
        super(found);
    }

    /** Sets a finite centre, and a radius that may be infinite. */
    public SphereSearch set(float centerX, float centerY, float centerZ, float radius) {
        x = centerX;
        y = centerY;
        z = centerZ;
        limit = Double.POSITIVE_INFINITY;
        narrow(radius);
        return this;
    }

    @Override
    void narrow(double distance) {
        limit = Math.min(limit, distance * distance);
        sieveLimit = (float) limit * (1 + SLACK) + Float.MIN_NORMAL;
    }

    @Override
    double distanceOf(double measure) {
        return Math.sqrt(measure);
    }

    @Override
    double measure(Node node) {
        return squaredGap(x, node.minX, node.maxX)
                + squaredGap(y, node.minY, node.maxY)
                + squaredGap(z, node.minZ, node.maxZ);
    }

    @Override
    double measure(Block block, int row) {
        return squaredGapAround(x, block.x[row], block.halfX[row])
                + squaredGapAround(y, block.y[row], block.halfY[row])
                + squaredGapAround(z, block.z[row], block.halfZ[row]);
    }

    private static double squaredGapAround(double point, double center, double half) {
        return squaredGap(point, center - half, center + half);
    }

    /** At most one of the two is positive, and a number plus its size is twice that or zero, with no branch. */
    private static double squaredGap(double point, double min, double max) {
        double below = min - point;
        double above = point - max;
        double gap = 0.5 * ((below + Math.abs(below)) + (above + Math.abs(above)));
        return gap * gap;
    }

    @Override
    void sift(Block block, float[] dest, int end) {
        float atX = 0.5f * x;
        float atY = 0.5f * y;
        float atZ = 0.5f * z;
        float[] centerX = block.x;
        float[] centerY = block.y;
        float[] centerZ = block.z;
        float[] halfX = block.halfX;
        float[] halfY = block.halfY;
        float[] halfZ = block.halfZ;
        for (int row = 0; row < end; row++) {
            dest[row] = leastSquaredGap(atX, centerX[row], halfX[row]) + leastSquaredGap(atZ, centerZ[row], halfZ[row]);
        }
        for (int row = 0; row < end; row++) {
            dest[row] += leastSquaredGap(atY, centerY[row], halfY[row]);
        }
    }

    /** It works on halves, whose differences cannot overflow. */
    private static float leastSquaredGap(float halvedPoint, float center, float half) {
        float halved = Math.abs(0.5f * center - halvedPoint) * SHORT - 0.5f * half;
        float gap = halved + Math.abs(halved);
        return gap * gap;
    }
}
