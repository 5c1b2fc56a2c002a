package dev.orrery.render.internal.index;

import org.joml.Vector3dc;
import org.joml.Vector3fc;

/** Finds the boxes within a distance of a point. It measures squares of distances. */
public final class SphereSearch extends Search {
    /** Makes up for the rounding of a difference. */
    private static final float SHORT = 1 - SLACK;

    /** Just above the diagonal of a square. */
    private static final double DIAGONAL = 1.4143;

    private static final double GUESS_ROOM = 1.7;

    /** A squared radius that is likely to hold that many boxes. */
    private double guess;

    private int guessedFor;

    /** Above four times the limit. */
    private float sieveLimit;

    private float x;
    private float y;
    private float z;
    // The same, so that no test has to convert them.
    private double wideX;
    private double wideY;
    private double wideZ;

    /** Creates a search that fills a list. */
    public SphereSearch(Found found) {
        super(found);
    }

    /** Sets a finite centre plus a shift, and a radius that may be infinite. */
    public SphereSearch set(Vector3fc center, float radius, Vector3dc shift) {
        x = finite(center.x() + shift.x());
        y = finite(center.y() + shift.y());
        z = finite(center.z() + shift.z());
        wideX = x;
        wideY = y;
        wideZ = z;
        limit = Double.POSITIVE_INFINITY;
        narrow(radius);
        return this;
    }

    private static float finite(double value) {
        return (float) (Math.abs(value) <= Float.MAX_VALUE ? value : Math.copySign(Float.MAX_VALUE, value));
    }

    /**
     * A search for the nearest few spends its time on candidates that nearer ones then push out. So it first tries a radius a
     * little above what the last ones needed. If that holds enough, they are the answer; the guess decides only the speed.
     */
    @Override
    void search(Searchable boxes, int most) {
        double whole = limit;
        if (most == guessedFor && guess < whole) {
            setLimit(guess);
            found.makeSpareRoom();
            boxes.accept(this);
            found.keepBest(most);
            // At the very edge, a box just outside may round to the same distance, and win the tie.
            if (!found.isFull() || found.bound() * found.bound() > guess) {
                found.reset(most);
                setLimit(whole);
                boxes.accept(this);
            }
        } else {
            boxes.accept(this);
        }
        if (found.isFull()) {
            double needed = GUESS_ROOM * found.bound() * found.bound();
            guess = most == guessedFor && guess < 16 * needed ? 0.875 * guess + 0.125 * needed : needed;
            guessedFor = most;
        }
    }

    @Override
    void narrow(double distance) {
        setLimit(Math.min(limit, distance * distance));
    }

    private void setLimit(double squared) {
        limit = squared;
        sieveLimit = (float) (4 * limit) * (1 + SLACK) + Float.MIN_NORMAL;
    }

    @Override
    double distanceOf(double measure) {
        return Math.sqrt(measure);
    }

    @Override
    double measure(Nodes nodes, int node) {
        return squared(
                twiceGap(wideX, nodes.min(node, 0), nodes.max(node, 0)),
                twiceGap(wideY, nodes.min(node, 1), nodes.max(node, 1)),
                twiceGap(wideZ, nodes.min(node, 2), nodes.max(node, 2)));
    }

    @Override
    double measure(Block block, int row) {
        return squared(
                twiceGapAround(wideX, block.x[row], block.halfX[row]),
                twiceGapAround(wideY, block.y[row], block.halfY[row]),
                twiceGapAround(wideZ, block.z[row], block.halfZ[row]));
    }

    private static double squared(double twiceX, double twiceY, double twiceZ) {
        return 0.25 * (twiceX * twiceX + twiceY * twiceY + twiceZ * twiceZ);
    }

    private static double twiceGapAround(double point, double center, double half) {
        return twiceGap(point, center - half, center + half);
    }

    /** At most one of the two is positive, and a number plus its size is twice that or zero, with no branch. */
    private static double twiceGap(double point, double min, double max) {
        double below = min - point;
        double above = point - max;
        return (below + Math.abs(below)) + (above + Math.abs(above));
    }

    /** Height is left out where it tells little, as in a leaf of a world on a plane. */
    @Override
    boolean sift(Block block, float[] dest, int end) {
        float most = sieveLimit;
        if (most == Float.POSITIVE_INFINITY) {
            return false;
        }
        if (block instanceof Leaf leaf && isFine(leaf) && isLow(tree(), leaf.node)) {
            double reach = Math.sqrt(limit) + DIAGONAL * leaf.largestHalf;
            float squared = (float) (reach * reach) * (1 + SLACK) + Float.MIN_NORMAL;
            if (squared < Float.POSITIVE_INFINITY) {
                siftCenters(x, block.x, z, block.z, squared, dest, end);
                return true;
            }
        }
        float at = x;
        float[] centers = block.x;
        float[] halves = block.halfX;
        for (int row = 0; row < end; row++) {
            dest[row] = sifted(at, centers[row], halves[row]) - most;
        }
        add(z, block.z, block.halfZ, dest, end);
        if (!(block instanceof Leaf leaf && isLow(tree(), leaf.node))) {
            add(y, block.y, block.halfY, dest, end);
        }
        return true;
    }

    private static void siftCenters(
            float atX, float[] xs, float atZ, float[] zs, float squared, float[] dest, int end) {
        for (int row = 0; row < end; row++) {
            float alongX = xs[row] - atX;
            float alongZ = zs[row] - atZ;
            dest[row] = alongX * alongX + alongZ * alongZ - squared;
        }
    }

    private static boolean isLow(Nodes nodes, int node) {
        return 4 * nodes.size(node, 1) < nodes.size(node, 0);
    }

    private static void add(float at, float[] centers, float[] halves, float[] dest, int end) {
        for (int row = 0; row < end; row++) {
            dest[row] += sifted(at, centers[row], halves[row]);
        }
    }

    /** Returns no more than the square of twice the gap along an axis. */
    private static float sifted(float point, float center, float half) {
        float gap = Math.abs(center - point) * SHORT - half;
        float twice = gap + Math.abs(gap);
        return twice * twice;
    }
}
