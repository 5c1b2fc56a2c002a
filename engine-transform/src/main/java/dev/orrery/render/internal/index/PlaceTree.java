package dev.orrery.render.internal.index;

import dev.orrery.ecs.Entity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entities at rest, grouped by place. One thread at a time changes it, while nothing searches. */
final class PlaceTree {
    /*
     * A binary radix tree over PlaceKey, whose leaves hold many entities. A fork stands where the keys below it first
     * differ, so the shape follows from where things are and not from the order in which they came, and the depth cannot
     * pass the length of a key. Nothing is ever balanced or rebuilt: a full leaf splits at its first differing bit, and
     * two sibling leaves that have nearly emptied merge. Removing leaves a hull as it is, since the cell bounds it anyway.
     */

    /** Far enough below a full leaf that a few entities coming and going cannot make it split and merge in turn. */
    private static final int MOST_MERGED = Leaf.CAPACITY * 3 / 8;

    final Nodes nodes = new Nodes();

    private int size;

    /** By entity index: one more than its leaf's id and its row, packed; or zero. */
    private int[] places = new int[0];

    private final ArrayList<Leaf> spareLeaves = new ArrayList<>();
    private final Demand leafDemand = new Demand(4);

    // Scratch for the rows of one word, which the first insertion makes.
    private PlaceKey[] keys = {};
    private final int[] path = new int[Long.SIZE];
    private final @Nullable Leaf[] reached = new Leaf[Long.SIZE];
    private final PlaceKey other = new PlaceKey();
    private @Nullable SplitOrder splitOrder;

    int size() {
        return size;
    }

    /** Copies in the rows of one word of a block whose bits are set, and returns how many rows that wrote. */
    int insert(Block source, int word, long rows) {
        float[] matrices = source.matrices();
        int[] meshes = source.meshes();
        if (keys.length == 0) {
            keys = Stream.generate(PlaceKey::new).limit(Long.SIZE).toArray(PlaceKey[]::new);
        }
        int count = 0;
        for (long left = rows; left != 0; left &= left - 1) {
            keys[count++].set(source, word * Long.SIZE + Long.numberOfTrailingZeros(left));
        }
        if (nodes.isEmpty()) {
            nodes.plant(newLeaf(keys[0]));
        }
        descendTogether(count);
        int written = count;
        int i = 0;
        for (long left = rows; left != 0; left &= left - 1, i++) {
            Leaf leaf = leafFor(keys[i], Objects.requireNonNull(reached[i]));
            reached[i] = null;
            if (leaf.presentCount == Leaf.CAPACITY) {
                split(leaf);
                leaf = leafFor(keys[i], leaf);
                written += Leaf.CAPACITY / 2;
            }
            add(leaf, source, word * Long.SIZE + Long.numberOfTrailingZeros(left), matrices, meshes);
        }
        return written;
    }

    /** Takes the keys down a step at a time. Most steps miss the cache, and this way the misses overlap. */
    private void descendTogether(int count) {
        Arrays.fill(path, 0, count, Nodes.ROOT);
        for (boolean any = true; any; ) {
            any = false;
            for (int i = 0; i < count; i++) {
                if (!nodes.isLeaf(path[i])) {
                    path[i] = nodes.side(path[i], keys[i].bit(nodes.rank(path[i])));
                    any = true;
                }
            }
        }
        for (int i = 0; i < count; i++) {
            reached[i] = nodes.leaf(path[i]);
        }
    }

    private void add(Leaf leaf, Block source, int row, float[] matrices, int[] meshes) {
        int index = Entity.index(source.entities[row]);
        if (index >= places.length) {
            places = Arrays.copyOf(places, index + index / 2 + 1);
        }
        place(leaf, leaf.add(source, row, matrices, meshes));
        size++;
        nodes.include(leaf, source, row);
    }

    /** Takes an entity out, if it is here. */
    void remove(long entity) {
        int place = placeOf(entity);
        if (place < 0) {
            return;
        }
        places[Entity.index(entity)] = 0;
        size--;
        Leaf leaf = leafAt(place);
        leaf.remove(place & (Leaf.CAPACITY - 1));
        if (leaf.presentCount == 0) {
            unlink(leaf);
        } else if (leaf.presentCount < MOST_MERGED) {
            merge(leaf);
        }
    }

    /** Takes all entities out, and keeps the leaves for reuse. */
    void clear() {
        int first = spareLeaves.size();
        nodes.cutAll(spareLeaves);
        for (int i = first; i < spareLeaves.size(); i++) {
            Arrays.fill(spareLeaves.get(i).present, 0);
            spareLeaves.get(i).presentCount = 0;
        }
        size = 0;
        Arrays.fill(places, 0);
    }

    /** Overwrites an entity's box and matrix with a row's, if it is here and stays in its leaf's cell. Returns whether. */
    boolean overwrite(Block source, int row, float[] matrices, int at) {
        int place = placeOf(source.entities[row]);
        if (place < 0) {
            return false;
        }
        Leaf leaf = leafAt(place);
        other.set(source, row);
        if (other.firstDifference(leaf.key) >= nodes.rankAbove(leaf.node)) {
            return false;
        }
        int to = place & (Leaf.CAPACITY - 1);
        leaf.copyBox(to, source, row);
        System.arraycopy(matrices, at, leaf.matrices(), to * Block.MATRIX, Block.MATRIX);
        nodes.include(leaf, source, row);
        return true;
    }

    /** Changes an entity's mesh key, if it is here. */
    void setMesh(long entity, int mesh) {
        int place = placeOf(entity);
        if (place >= 0) {
            leafAt(place).meshes()[place & (Leaf.CAPACITY - 1)] = mesh;
        }
    }

    /** Drops spare leaves if far more are kept than have been needed lately. */
    void trim(int entityIndexLimit) {
        if (places.length > 3 * entityIndexLimit + 1024) {
            places = Arrays.copyOf(places, entityIndexLimit);
        }
        int kept = nodes.leafCount() + spareLeaves.size();
        if (leafDemand.trim(kept, nodes.leafCount()) < kept) {
            spareLeaves.clear();
            spareLeaves.trimToSize();
            nodes.trim();
        }
    }

    int placeOf(long entity) {
        int index = Entity.index(entity);
        return index < places.length ? places[index] - 1 : -1;
    }

    Leaf leafAt(int place) {
        return nodes.leafWithId(place >> Leaf.SHIFT);
    }

    private void place(Leaf leaf, int row) {
        places[Entity.index(leaf.entities[row])] = (leaf.id << Leaf.SHIFT | row) + 1;
    }

    /** Returns the leaf whose cell holds a key, which is a new one if there is none. It starts from any leaf. */
    private Leaf leafFor(PlaceKey wanted, Leaf start) {
        Leaf leaf = start;
        while (true) {
            int rank = wanted.firstDifference(leaf.key);
            int top = leaf.node;
            while (nodes.rankAbove(top) < rank) {
                top = nodes.parent(top);
            }
            if (nodes.rankAbove(top) > rank) {
                // No fork tests the first bit that differs. Above the leaf's own fork, the key branches off there.
                return top == leaf.node ? leaf : branch(top, rank, wanted);
            }
            int node = nodes.parent(top);
            while (!nodes.isLeaf(node)) {
                node = nodes.side(node, wanted.bit(nodes.rank(node)));
            }
            leaf = nodes.leaf(node);
        }
    }

    private Leaf branch(int node, int rank, PlaceKey fresh) {
        Leaf leaf = newLeaf(fresh);
        nodes.branch(node, rank, fresh.bit(rank), leaf);
        return leaf;
    }

    /** Both halves end up in order of place, and with no gaps. */
    private void split(Leaf full) {
        SplitOrder order = splitOrder != null ? splitOrder : new SplitOrder();
        splitOrder = order;
        int rank = order.sort(full);
        full.key.set(order.keys[order.rows[0]]);
        Leaf fresh = branch(full.node, rank, order.keys[order.rows[Leaf.CAPACITY - 1]]);
        Leaf staying = takeSpare();
        for (int row : order.rows) {
            move(full, row, order.keys[row].bit(rank) ? fresh : staying);
        }
        for (int row = 0; staying.presentCount > 0; row++) {
            move(staying, row, full);
        }
        spareLeaves.add(staying);
        nodes.fit(full);
        nodes.fit(fresh);
        nodes.fitAbove(full.node);
    }

    private void merge(Leaf leaf) {
        int beside = Nodes.sibling(leaf.node);
        Leaf sibling = leaf.node != Nodes.ROOT && nodes.isLeaf(beside) ? nodes.leaf(beside) : null;
        if (sibling != null && leaf.presentCount + sibling.presentCount <= MOST_MERGED) {
            for (int row = 0; leaf.presentCount > 0; row++) {
                if (leaf.isPresent(row)) {
                    move(leaf, row, sibling);
                }
            }
            nodes.fit(sibling);
            unlink(leaf);
        }
    }

    private void move(Leaf from, int row, Leaf to) {
        place(to, to.add(from, row, from.matrices(), from.meshes()));
        from.remove(row);
    }

    /** Takes an empty leaf out, and keeps it for reuse. */
    private void unlink(Leaf leaf) {
        nodes.cut(leaf);
        spareLeaves.add(leaf);
    }

    private Leaf takeSpare() {
        return spareLeaves.isEmpty() ? new Leaf() : spareLeaves.remove(spareLeaves.size() - 1);
    }

    private Leaf newLeaf(PlaceKey first) {
        Leaf leaf = takeSpare();
        leafDemand.note(nodes.leafCount() + 1);
        leaf.key.set(first);
        return leaf;
    }
}
