package dev.orrery.render.internal.index;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The forks and leaves of a {@link PlaceTree}, each with a hull around all the boxes below it. A hull may be too large. A
 * node is a number, which changes when a fork comes or goes just above it.
 */
final class Nodes {
    /*
     * All that a walk reads is in one array, 64 bytes for each node, so that the forks over a million boxes
     * stay in the cache. As objects they would lie between the leaves, each on a page of its own.
     *
     * Fork f has the nodes 2f and 2f + 1 as its sides. Fork zero stands above the root. Corners are the bits of doubles, since
     * a box of floats can reach past the greatest float.
     */

    static final int ROOT = 0;
    /** Above the root. */
    static final int NONE = -1;

    private static final int MAX = 3;
    private static final int LAYERS = 6;
    /** A fork's number, or the complement of a leaf's id, or zero in the root of an empty tree. */
    private static final int LINK = 7;

    private static final int FIELDS = 8;

    private long[] fields = new long[2 * FIELDS];

    // By fork: its node, and the bit of the key that tells its sides apart.
    private int[] forkNodes = {NONE};
    private int[] ranks = {Integer.MAX_VALUE};
    private final BitSet usedForks = new BitSet();

    /** By id. A list's cast would have to wait for the leaf to reach the cache. */
    private @Nullable Leaf[] leaves = {};

    private final BitSet usedIds = new BitSet();
    private int leafCount;

    boolean isEmpty() {
        return link(ROOT) == 0;
    }

    int leafCount() {
        return leafCount;
    }

    boolean isLeaf(int node) {
        return link(node) < 0;
    }

    Leaf leaf(int node) {
        return leafWithId(~link(node));
    }

    Leaf leafWithId(int id) {
        return Objects.requireNonNull(leaves[id]);
    }

    int side(int fork, boolean upper) {
        return 2 * link(fork) + (upper ? 1 : 0);
    }

    /** For any node but the root. */
    static int sibling(int node) {
        return node ^ 1;
    }

    int parent(int node) {
        return forkNodes[node >> 1];
    }

    /** Returns the {@linkplain PlaceKey#bit bit of the key} that tells a fork's sides apart. */
    int rank(int fork) {
        return ranks[link(fork)];
    }

    /** Returns the rank of a node's parent, which for the root is above all others. */
    int rankAbove(int node) {
        return ranks[node >> 1];
    }

    private int link(int node) {
        return (int) fields[node * FIELDS + LINK];
    }

    /** Returns at least the layers of all the boxes. */
    int layers(int node) {
        return (int) fields[node * FIELDS + LAYERS];
    }

    /** Returns the least coordinate along an axis: 0 for X, 1 for Y, 2 for Z. */
    double min(int node, int axis) {
        return Double.longBitsToDouble(fields[node * FIELDS + axis]);
    }

    double max(int node, int axis) {
        return min(node, MAX + axis);
    }

    double size(int node, int axis) {
        return max(node, axis) - min(node, axis);
    }

    /** Makes a leaf the root of an empty tree. */
    void plant(Leaf leaf) {
        enter(leaf, ROOT);
    }

    /** Puts a fork in the place of a node, with an empty leaf on one side and that node on the other. */
    void branch(int node, int rank, boolean upper, Leaf leaf) {
        int fork = usedForks.nextClearBit(1);
        if (fork == ranks.length) {
            resize(fork + fork / 2 + 1);
        }
        usedForks.set(fork);
        int leafNode = 2 * fork + (upper ? 1 : 0);
        move(node, sibling(leafNode));
        enter(leaf, leafNode);
        fields[node * FIELDS + LINK] = fork;
        forkNodes[fork] = node;
        ranks[fork] = rank;
    }

    private void enter(Leaf leaf, int node) {
        leaf.id = usedIds.nextClearBit(0);
        if (leaf.id == leaves.length) {
            leaves = Arrays.copyOf(leaves, leaf.id + leaf.id / 2 + 1);
        }
        leaves[leaf.id] = leaf;
        leafCount++;
        usedIds.set(leaf.id);
        leaf.node = node;
        fields[node * FIELDS + LINK] = ~leaf.id;
        fit(leaf);
    }

    /** Takes a leaf out, with the fork above it. */
    void cut(Leaf leaf) {
        int fork = parent(leaf.node);
        if (fork == NONE) {
            fields[LINK] = 0;
        } else {
            usedForks.clear(link(fork));
            move(sibling(leaf.node), fork);
            fitAbove(fork);
        }
        leaves[leaf.id] = null;
        leafCount--;
        usedIds.clear(leaf.id);
    }

    /** Takes all leaves out, and adds them to a list. */
    void cutAll(List<Leaf> into) {
        for (int id = usedIds.nextSetBit(0); id >= 0; id = usedIds.nextSetBit(id + 1)) {
            into.add(leafWithId(id));
        }
        Arrays.fill(leaves, null);
        leafCount = 0;
        usedIds.clear();
        usedForks.clear();
        fields[LINK] = 0;
    }

    private void move(int from, int to) {
        System.arraycopy(fields, from * FIELDS, fields, to * FIELDS, FIELDS);
        if (isLeaf(to)) {
            leaf(to).node = to;
        } else {
            forkNodes[link(to)] = to;
        }
    }

    /** Widens a leaf's hull, and those above it, to hold a row's box. */
    void include(Leaf leaf, Block block, int row) {
        leaf.noteSize(block, row);
        for (int node = leaf.node; node != NONE && widen(node, block, row); ) {
            node = parent(node);
        }
    }

    /** Makes a leaf's own hull as small as its rows allow. */
    void fit(Leaf leaf) {
        int at = leaf.node * FIELDS;
        Arrays.fill(fields, at, at + MAX, Double.doubleToRawLongBits(Double.POSITIVE_INFINITY));
        Arrays.fill(fields, at + MAX, at + LAYERS, Double.doubleToRawLongBits(Double.NEGATIVE_INFINITY));
        fields[at + LAYERS] = 0;
        leaf.largestHalf = 0;
        leaf.commonLayers = -1;
        for (int row = 0, end = leaf.end(); row < end; row++) {
            if (leaf.isPresent(row)) {
                widen(leaf.node, leaf, row);
                leaf.noteSize(leaf, row);
                leaf.commonLayers &= leaf.layers[row];
            }
        }
    }

    /** Makes the hull of each fork above a node that of its two sides. */
    void fitAbove(int node) {
        for (int fork = parent(node); fork != NONE; fork = parent(fork)) {
            int low = side(fork, false);
            int high = side(fork, true);
            for (int axis = 0; axis < MAX; axis++) {
                set(fork, axis, Math.min(min(low, axis), min(high, axis)));
                set(fork, MAX + axis, Math.max(max(low, axis), max(high, axis)));
            }
            fields[fork * FIELDS + LAYERS] = layers(low) | layers(high);
        }
    }

    /** Returns whether that changed the hull. */
    private boolean widen(int node, Block block, int row) {
        boolean changed = (block.layers[row] & ~layers(node)) != 0;
        fields[node * FIELDS + LAYERS] |= block.layers[row];
        changed |= widen(node, 0, block.x[row], block.halfX[row]);
        changed |= widen(node, 1, block.y[row], block.halfY[row]);
        changed |= widen(node, 2, block.z[row], block.halfZ[row]);
        return changed;
    }

    private boolean widen(int node, int axis, double center, double half) {
        boolean below = center - half < min(node, axis);
        boolean above = center + half > max(node, axis);
        if (below) {
            set(node, axis, center - half);
        }
        if (above) {
            set(node, MAX + axis, center + half);
        }
        return below || above;
    }

    private void set(int node, int field, double value) {
        fields[node * FIELDS + field] = Double.doubleToRawLongBits(value);
    }

    /** Gives back the room above the highest numbers in use. */
    void trim() {
        resize(Math.max(1, usedForks.length()));
        leaves = Arrays.copyOf(leaves, usedIds.length());
    }

    private void resize(int forks) {
        fields = Arrays.copyOf(fields, 2 * FIELDS * forks);
        forkNodes = Arrays.copyOf(forkNodes, forks);
        ranks = Arrays.copyOf(ranks, forks);
    }
}
