package dev.orrery.render.internal.index;

import dev.orrery.ecs.Entity;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Boxes that are all in a {@link PlaceTree}, moving or not, with copies of all that a search reads. Culling looks at the
 * movers once in a frame, so a list serves it; this is for boxes that are searched thousands of times between two moves.
 *
 * <p>Any number of threads may search it at once. One thread at a time changes it, while none searches.
 */
public final class BoxTree {
    private static final int OWN_FLOATS = 6;
    private static final int MOST_IN_CACHE = 50_000;

    private final PlaceTree tree = new PlaceTree();

    /** Holds the rows that wait to go into the tree, which takes a word of them at a time. */
    private final Leaf waiting = new Leaf();

    private int waitingCount;

    // Scratch for fetching, and a result that keeps the compiler from dropping it.
    private final @Nullable Leaf[] leaves = new Leaf[Long.SIZE];
    private final int[] rowsInLeaves = new int[Long.SIZE];
    float fetched;

    /** By entity index: the least and the greatest corner in the entity's own space. */
    private float[] ownBoxes = new float[0];

    /**
     * Adds or moves an entity's box. A matrix that is not finite, or no layer, takes it out. Call {@link #commit} before
     * anything but this, and before naming an entity again.
     */
    public void put(long entity, OwnBox own, int layers, float[] matrices, int at) {
        int row = waitingCount;
        if (layers == 0 || !enclose(own, matrices, at, row)) {
            tree.remove(entity);
            return;
        }
        keep(Entity.index(entity) * OWN_FLOATS, own);
        waiting.entities[row] = entity;
        waiting.layers[row] = layers;
        if (tree.size() < MOST_IN_CACHE && tree.overwrite(waiting, row, matrices, at)) {
            return;
        }
        System.arraycopy(matrices, at, waiting.matrices(), row * Block.MATRIX, Block.MATRIX);
        if (++waitingCount == Long.SIZE) {
            commit();
        }
    }

    /** Makes all that has been put findable. */
    public void commit() {
        int count = waitingCount;
        waitingCount = 0;
        fetch(count);
        long arriving = 0;
        for (int row = 0; row < count; row++) {
            if (!tree.overwrite(waiting, row, waiting.matrices(), row * Block.MATRIX)) {
                tree.remove(waiting.entities[row]);
                arriving |= 1L << row;
            }
        }
        if (arriving != 0) {
            tree.insert(waiting, 0, arriving);
        }
    }

    /** Reads what overwriting will touch. In a large tree all of it misses the cache, and short loops overlap the misses. */
    private void fetch(int count) {
        if (tree.size() < MOST_IN_CACHE) {
            return;
        }
        int known = 0;
        for (int row = 0; row < count; row++) {
            int place = tree.placeOf(waiting.entities[row]);
            if (place >= 0) {
                rowsInLeaves[known] = place & (Leaf.CAPACITY - 1);
                leaves[known++] = tree.leafAt(place);
            }
        }
        float sum = 0;
        for (int i = 0; i < known; i++) {
            Leaf leaf = Objects.requireNonNull(leaves[i]);
            sum += (float) (tree.nodes.rankAbove(leaf.node) + tree.nodes.layers(leaf.node) + (leaf.key.bit(0) ? 1 : 0));
        }
        for (int i = 0; i < known; i++) {
            Leaf leaf = Objects.requireNonNull(leaves[i]);
            sum += (float) (leaf.x.length
                    + leaf.y.length
                    + leaf.z.length
                    + leaf.halfX.length
                    + leaf.halfY.length
                    + leaf.halfZ.length
                    + leaf.layers.length
                    + leaf.mirrored.length
                    + leaf.entities.length
                    + leaf.matrices().length);
        }
        for (int i = 0; i < known; i++) {
            Leaf leaf = Objects.requireNonNull(leaves[i]);
            int row = rowsInLeaves[i];
            sum += (leaf.x[row] + leaf.y[row] + leaf.z[row]) + (leaf.halfX[row] + leaf.halfY[row] + leaf.halfZ[row]);
            sum += leaf.matrices()[row * Block.MATRIX + 6] + (float) (leaf.layers[row] + leaf.entities[row]);
            leaves[i] = null;
        }
        fetched = sum;
    }

    /** Takes an entity out, if it is here. */
    public void remove(long entity) {
        tree.remove(entity);
    }

    /** Gives back memory that has not been needed since the last call. */
    public void trim(int entityIndexLimit) {
        tree.trim(entityIndexLimit);
        if (ownBoxes.length / OWN_FLOATS > 3L * entityIndexLimit + 1024) {
            ownBoxes = Arrays.copyOf(ownBoxes, entityIndexLimit * OWN_FLOATS);
        }
    }

    /** As {@link Searchable#accept}. */
    public void accept(Search search) {
        search.visitTree(tree.nodes);
    }

    /** As {@link Searchable#ownBox}. */
    public void ownBox(long entity, OwnBox dest) {
        int at = Entity.index(entity) * OWN_FLOATS;
        dest.min.set(ownBoxes[at], ownBoxes[at + 1], ownBoxes[at + 2]);
        dest.max.set(ownBoxes[at + 3], ownBoxes[at + 4], ownBoxes[at + 5]);
    }

    private void keep(int at, OwnBox own) {
        if (at >= ownBoxes.length) {
            ownBoxes = Arrays.copyOf(ownBoxes, at + at / 2 / OWN_FLOATS * OWN_FLOATS + OWN_FLOATS);
        }
        ownBoxes[at] = own.min.x;
        ownBoxes[at + 1] = own.min.y;
        ownBoxes[at + 2] = own.min.z;
        ownBoxes[at + 3] = own.max.x;
        ownBoxes[at + 4] = own.max.y;
        ownBoxes[at + 5] = own.max.z;
    }

    /**
     * Stores the box along the world's axes in a waiting row, and returns whether the matrix is finite. Unlike a box for
     * culling it is not padded, so that round numbers give round distances, and equal distances are equal.
     */
    private boolean enclose(OwnBox own, float[] m, int at, int row) {
        double sum = encloseAxis(own, m, at, waiting.x, waiting.halfX, row)
                + encloseAxis(own, m, at + 1, waiting.y, waiting.halfY, row)
                + encloseAxis(own, m, at + 2, waiting.z, waiting.halfZ, row);
        return Double.isFinite(sum);
    }

    private static double encloseAxis(OwnBox own, float[] m, int at, float[] centers, float[] halves, int row) {
        double x = 0.5 * ((double) own.min.x + own.max.x);
        double y = 0.5 * ((double) own.min.y + own.max.y);
        double z = 0.5 * ((double) own.min.z + own.max.z);
        double center = m[at + 9] + (m[at] * x + m[at + 3] * y + m[at + 6] * z);
        double half = Math.abs(m[at]) * (own.max.x - x)
                + Math.abs(m[at + 3]) * (own.max.y - y)
                + Math.abs(m[at + 6]) * (own.max.z - z);
        double reach = Math.abs(center) + half;
        boolean fits = reach <= Float.MAX_VALUE;
        centers[row] = fits ? (float) center : 0;
        halves[row] = fits ? (float) half : Float.MAX_VALUE;
        return reach;
    }
}
