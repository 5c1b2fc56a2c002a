package dev.orrery.render.internal.index;

import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the boxes that meet a shape. An instance is the scratch of one thread. */
public abstract sealed class Search permits BoxSearch, FrustumSearch, RaySearch, SphereSearch {
    /*
     * The walk takes the nearer side of a fork first, so that a search for a few soon has a bound that rules out the rest.
     * In a block, loops that C2 vectorises sift the rows in floats, and the few that pass are tested in doubles. Hulls and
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

    /** Keeps the compiler from dropping the reads of {@link #fetch}. */
    int fetched;

    private float[] sieve = new float[Leaf.CAPACITY];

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
        fetch(block);
        int end = block.end();
        if (sieve.length < end) {
            sieve = new float[2 * Integer.highestOneBit(end)];
        }
        float[] values = sieve;
        boolean sifted = sift(block, values, end);
        boolean anyLayers = (block.commonLayers & layers) != 0;
        for (int first = 0; first < end; first += Long.SIZE) {
            long rows = block.present[first >> 6];
            rows &= sifted ? Signs.of(values, first, Math.min(first + Long.SIZE, end)) : -1;
            for (; rows != 0; rows &= rows - 1) {
                int row = first + Long.numberOfTrailingZeros(rows);
                if (anyLayers || (block.layers[row] & layers) != 0) {
                    offer(block, row);
                }
            }
        }
    }

    /** In a large world each array's head misses the cache. Read together, they miss at the same time. */
    private void fetch(Block block) {
        fetched = (block.x.length + block.y.length + block.z.length + block.entities.length)
                + (block.halfX.length + block.halfY.length + block.halfZ.length);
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

    /** Returns whether a leaf's boxes are so small that a sieve loses little by taking each for as large as the largest. */
    static boolean isFine(Node leaf) {
        return 32 * leaf.largestHalf < leaf.maxX - leaf.minX;
    }

    final Searchable source() {
        return Objects.requireNonNull(source);
    }

    /** Returns no more than the measure of any box in a hull, or {@link #MISS}. */
    abstract double measure(Node node);

    /** Returns a number that grows with a row's distance, or {@link #MISS}. */
    abstract double measure(Block block, int row);

    /**
     * Stores a value for each row, which is negative if the row may be wanted, and never NaN. Returns false instead if the
     * test itself is as quick.
     */
    boolean sift(Block block, float[] dest, int end) {
        return false;
    }

    double distanceOf(double measure) {
        return measure;
    }

    /** Lowers the limits, since nothing farther than a distance is wanted. */
    void narrow(double distance) {
        limit = Math.min(limit, distance);
    }
}
