package dev.orrery.render.internal.index;

import dev.orrery.ecs.Chunk;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the boxes that meet a shape. An instance is the scratch of one thread. */
public abstract sealed class Search permits BoxSearch, FrustumSearch, RaySearch, SphereSearch {
    /*
     * The walk takes the nearer side of a fork first, so that a search for a few soon has a bound that rules out the rest.
     * In a block, loops that C2 vectorises sift the rows in floats, and the few that pass are tested in doubles. Hulls and
     * sieve only ever rule out what that last test would, so an answer never depends on the shape of the index.
     *
     * In a large world each step from a leaf to its arrays to their rows misses the cache. So the walk collects a few
     * leaves, and each step is taken for all of them in a short loop, in which their misses overlap.
     */

    /** The measure of what does not meet the shape. It fails every comparison with a limit. */
    static final double MISS = Double.NaN;

    /** Sixteen roundings of a float. */
    static final float SLACK = 0x1p-20f;

    private static final int MOST_REACHED = 4;
    private static final int LEAF_WORDS = Leaf.CAPACITY / Long.SIZE;
    /** Collecting measured slower among 1,400 leaves, which stay in the cache, and a fifth faster among 13,000. */
    private static final int FEWEST_TO_COLLECT = 4096;

    private static final int FLOATS_IN_A_LINE = 16;

    /** What measures more than this is not wanted. It only falls during a search. */
    double limit;

    final Found found;
    int layers;

    /** Keeps the compiler from dropping the reads that fetch ahead. */
    int fetched;

    private float[] sieve = new float[Leaf.CAPACITY];

    /** The rows that have passed the sieve: those of one flat block, or of each leaf that has been reached. */
    private final long[] passed = new long[Block.wordsFor(Chunk.maxRows())];

    // The nodes of the leaves that the walk has come to, with their measures.
    private final int[] reached = new int[MOST_REACHED];
    private final double[] measures = new double[MOST_REACHED];
    private int reachedCount;

    private @Nullable Searchable source;
    private @Nullable Nodes tree;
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
            tree = null;
            filter = null;
            reachedCount = 0;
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

    final void visitTree(Nodes nodes) {
        if (!nodes.isEmpty()) {
            tree = nodes;
            descend(nodes, Nodes.ROOT, measureHull(nodes, Nodes.ROOT));
            scanReached(nodes);
        }
    }

    private void descend(Nodes nodes, int top, double toTop) {
        int node = top;
        double measure = toTop;
        while (measure <= limit) {
            if (nodes.isLeaf(node)) {
                reach(nodes, node, measure);
                return;
            }
            int low = nodes.side(node, false);
            int high = Nodes.sibling(low);
            double toLow = measureHull(nodes, low);
            double toHigh = measureHull(nodes, high);
            if (!(toHigh <= limit)) {
                node = low;
                measure = toLow;
            } else if (!(toLow <= limit)) {
                node = high;
                measure = toHigh;
            } else {
                boolean lowFirst = toLow <= toHigh;
                descend(nodes, lowFirst ? low : high, lowFirst ? toLow : toHigh);
                node = lowFirst ? high : low;
                measure = lowFirst ? toHigh : toLow;
            }
        }
    }

    private double measureHull(Nodes nodes, int node) {
        return (nodes.layers(node) & layers) == 0 ? MISS : measure(nodes, node);
    }

    private void reach(Nodes nodes, int node, double measure) {
        // With no limit yet, this leaf is likely to give one, which spares the others most of their rows.
        if (nodes.leafCount() < FEWEST_TO_COLLECT || limit == Double.POSITIVE_INFINITY) {
            scan(nodes.leaf(node));
            return;
        }
        reached[reachedCount] = node;
        measures[reachedCount++] = measure;
        if (reachedCount == MOST_REACHED) {
            scanReached(nodes);
        }
    }

    private void scanReached(Nodes nodes) {
        int count = reachedCount;
        reachedCount = 0;
        for (int i = 0; i < count; i++) {
            fetched += nodes.leaf(reached[i]).presentCount + nodes.leaf(reached[i]).id;
        }
        for (int i = 0; i < count; i++) {
            fetched += fetchArrays(nodes.leaf(reached[i]));
        }
        // A search for one mostly ends in the first leaf that has a candidate.
        int together = found.wantsOne() ? 1 : count;
        for (int from = 0; from < count; from += together) {
            if (together > 1 || measures[from] <= limit) {
                scanTogether(nodes, from, from + together);
            }
        }
    }

    private void scanTogether(Nodes nodes, int from, int to) {
        for (int i = from; i < to; i++) {
            sift(nodes.leaf(reached[i]), i * LEAF_WORDS);
        }
        for (int i = from; i < to; i++) {
            fetched += fetchPassed(nodes.leaf(reached[i]), i * LEAF_WORDS);
        }
        for (int i = from; i < to; i++) {
            if (measures[i] <= limit) {
                offerPassed(nodes.leaf(reached[i]), i * LEAF_WORDS);
            }
        }
    }

    /** Reads the heads of a leaf's arrays, and the usual rows of the two that most sieves take. */
    private static int fetchArrays(Leaf leaf) {
        int sum = fetchHeads(leaf);
        for (int row = 0; row < Leaf.CAPACITY * 3 / 4; row += FLOATS_IN_A_LINE) {
            sum += Float.floatToRawIntBits(leaf.x[row]) + Float.floatToRawIntBits(leaf.z[row]);
        }
        return sum;
    }

    private static int fetchHeads(Block block) {
        return (block.x.length + block.y.length + block.z.length + block.entities.length)
                + (block.halfX.length + block.halfY.length + block.halfZ.length + block.present.length);
    }

    private void scan(Block block) {
        fetched = fetchHeads(block);
        sift(block, 0);
        offerPassed(block, 0);
    }

    /** Stores the present rows that may be wanted in {@link #passed}, from a word on. */
    private void sift(Block block, int at) {
        int end = block.end();
        if (sieve.length < end) {
            sieve = new float[2 * Integer.highestOneBit(end)];
        }
        boolean sifted = sift(block, sieve, end);
        for (int word = 0, first = 0; word < block.present.length; word++, first += Long.SIZE) {
            long rows = block.present[word] & (sifted ? Signs.of(sieve, first, Math.min(first + Long.SIZE, end)) : -1);
            passed[at + word] = rows & ~block.withoutLayers(word, rows, layers);
        }
    }

    private int fetchPassed(Leaf leaf, int at) {
        float sum = 0;
        int ids = 0;
        for (int word = 0; word < LEAF_WORDS; word++) {
            for (long rows = passed[at + word]; rows != 0; rows &= rows - 1) {
                int row = word * Long.SIZE + Long.numberOfTrailingZeros(rows);
                sum += (leaf.y[row] + leaf.halfX[row]) + (leaf.halfY[row] + leaf.halfZ[row]);
                ids += (int) leaf.entities[row];
            }
        }
        return ids + Float.floatToRawIntBits(sum);
    }

    private void offerPassed(Block block, int at) {
        for (int word = 0; word < block.present.length; word++) {
            for (long rows = passed[at + word]; rows != 0; rows &= rows - 1) {
                offer(block, word * Long.SIZE + Long.numberOfTrailingZeros(rows));
            }
        }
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
    final boolean isFine(Leaf leaf) {
        return 32 * leaf.largestHalf < tree().size(leaf.node, 0);
    }

    /** Returns the tree of the leaf that is being sifted. */
    final Nodes tree() {
        return Objects.requireNonNull(tree);
    }

    final Searchable source() {
        return Objects.requireNonNull(source);
    }

    /** Returns no more than the measure of any box in a hull, or {@link #MISS}. */
    abstract double measure(Nodes nodes, int node);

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
