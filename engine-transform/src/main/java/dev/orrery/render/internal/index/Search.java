package dev.orrery.render.internal.index;

import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the boxes that meet a shape. An instance is the scratch of one thread. */
public abstract sealed class Search permits BoxSearch, FrustumSearch, RaySearch, SphereSearch {
    /*
     * The walk takes the nearer side of a fork first, so that a search for a few soon has a bound that rules out the rest.
     * In a block, a loop that C2 vectorises sifts the rows in floats, and the few that pass are tested in doubles. Hulls and
     * sieve only ever rule out what that last test would, so an answer never depends on the shape of the index.
     */

    /** The measure of what does not meet the shape. It fails every comparison with a limit. */
    static final double MISS = Double.NaN;

    /** Sixteen roundings of a float. */
    static final float SLACK = 0x1p-20f;

    /** What measures more than this is not wanted. It only falls during a search. */
    double limit;

    final Found found;
    int layers;

    /** A row whose value here is above this cannot be wanted. */
    float sieveLimit;

    float[] sieve = new float[Leaf.CAPACITY];

    private @Nullable Searchable source;
    private @Nullable LongPredicate filter;

    Search(Found found) {
        this.found = found;
    }

    /** Searches with the shape that was last set, and leaves the best {@code most} in order. */
    public final void run(Searchable boxes, int most, int mask, @Nullable LongPredicate wanted) {
        source = boxes;
        filter = wanted;
        layers = mask;
        found.reset(most);
        boolean whole = false;
        try {
            if (most > 0) {
                search(boxes, most);
            }
            found.sort();
            whole = true;
        } finally {
            source = null;
            filter = null;
            found.count = whole ? found.count : 0;
        }
    }

    void search(Searchable boxes, int most) {
        boxes.accept(this);
    }

    /** From {@link Searchable#accept}: looks through an index. */
    public final void visit(SpatialIndex index) {
        visitTree(index.beginSearch());
        for (int i = 0; i < index.flat.size(); i++) {
            scan(index.flat.get(i));
        }
    }

    final void visitTree(@Nullable Node root) {
        if (root != null && measureHull(root) <= limit) {
            descend(root);
        }
    }

    private void descend(Node top) {
        Node node = top;
        while (node.leaf == null) {
            Node low = node.side(false);
            Node high = node.side(true);
            double toLow = measureHull(low);
            double toHigh = measureHull(high);
            if (!(toHigh <= limit)) {
                if (!(toLow <= limit)) {
                    return;
                }
                node = low;
            } else if (!(toLow <= limit)) {
                node = high;
            } else {
                boolean lowFirst = toLow <= toHigh;
                descend(lowFirst ? low : high);
                if ((lowFirst ? toHigh : toLow) > limit) {
                    return;
                }
                node = lowFirst ? high : low;
            }
        }
        scan(node.leaf);
    }

    private double measureHull(Node node) {
        return (node.layers & layers) == 0 ? MISS : measure(node);
    }

    private void scan(Block block) {
        int end = block.end();
        if (sieve.length < end) {
            sieve = new float[2 * Integer.highestOneBit(end)];
        }
        float[] values = sieve;
        sift(block, values, end);
        for (int first = 0; first < end; first += Long.SIZE) {
            long rows = block.present[first >> 6] & passing(values, first, Math.min(first + Long.SIZE, end));
            for (; rows != 0; rows &= rows - 1) {
                int row = first + Long.numberOfTrailingZeros(rows);
                if (!(values[row] > sieveLimit)
                        && ((block.commonLayers & layers) != 0 || (block.layers[row] & layers) != 0)) {
                    offer(block, row);
                }
            }
        }
    }

    /** Takes no branch for a row. The limit is not negative, so the bits compare as the numbers do. */
    private long passing(float[] values, int from, int to) {
        int above = Float.floatToRawIntBits(sieveLimit) + 1;
        long rows = 0;
        for (int row = from; row < to; row += 8) {
            rows |= (long) (fourPassing(values, row, above) | fourPassing(values, row + 4, above) << 4) << row;
        }
        return rows;
    }

    private static int fourPassing(float[] values, int at, int above) {
        return (passes(values[at], above) | passes(values[at + 1], above) << 1)
                | (passes(values[at + 2], above) << 2 | passes(values[at + 3], above) << 3);
    }

    private static int passes(float value, int above) {
        int bits = Float.floatToRawIntBits(value);
        return ((bits - above) | bits) >>> 31;
    }

    private void offer(Block block, int row) {
        double measure = measure(block, row);
        if (measure <= limit) {
            long entity = block.entities[row];
            float distance = (float) distanceOf(measure);
            if (found.wants(entity, distance) && (filter == null || filter.test(entity))) {
                found.add(entity, distance);
                if (found.isFull()) {
                    narrow(found.bound());
                }
            }
        }
    }

    final Searchable source() {
        return Objects.requireNonNull(source);
    }

    /** Returns no more than the measure of any box in a hull, or {@link #MISS}. */
    abstract double measure(Node node);

    /** Returns a number that grows with a row's distance, or {@link #MISS}. */
    abstract double measure(Block block, int row);

    /** Stores a value for each row, to be compared with {@link #sieveLimit}. It is never NaN. */
    abstract void sift(Block block, float[] dest, int end);

    double distanceOf(double measure) {
        return measure;
    }

    /** Lowers the limits, since nothing farther than a distance is wanted. */
    void narrow(double distance) {
        limit = Math.min(limit, distance);
    }
}
