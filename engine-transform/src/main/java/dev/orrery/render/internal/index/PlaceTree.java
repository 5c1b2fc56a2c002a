package dev.orrery.render.internal.index;

import dev.orrery.ecs.Entity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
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

    private @Nullable Node root;
    private int size;

    /** By entity index: one more than its leaf's id and its row, packed; or zero. */
    private int[] places = new int[0];

    /** By id. */
    private final ArrayList<@Nullable Leaf> leaves = new ArrayList<>();

    private final BitSet usedIds = new BitSet();
    private final ArrayList<Leaf> spareLeaves = new ArrayList<>();
    private final ArrayList<Node> spareForks = new ArrayList<>();
    private final Demand leafDemand = new Demand(4);
    private int leafCount;

    // Scratch for the rows of one word, which the first insertion makes.
    private PlaceKey[] keys = {};
    private final @Nullable Node[] reached = new Node[Long.SIZE];
    private final PlaceKey other = new PlaceKey();

    @Nullable
    Node root() {
        return root;
    }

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
        if (root == null) {
            root = newLeaf(keys[0]).node;
        }
        descendTogether(root, count);
        int written = count;
        int i = 0;
        for (long left = rows; left != 0; left &= left - 1, i++) {
            Leaf leaf = leafFor(keys[i], Objects.requireNonNull(reached[i]));
            reached[i] = null;
            if (leaf.presentCount == Leaf.CAPACITY) {
                split(leaf);
                leaf = leafFor(keys[i], leaf.node);
                written += Leaf.CAPACITY / 2;
            }
            add(leaf, source, word * Long.SIZE + Long.numberOfTrailingZeros(left), matrices, meshes);
        }
        return written;
    }

    /** Takes the keys down a step at a time. Most steps miss the cache, and this way the misses overlap. */
    private void descendTogether(Node top, int count) {
        Arrays.fill(reached, 0, count, top);
        for (boolean any = true; any; ) {
            any = false;
            for (int i = 0; i < count; i++) {
                Node node = Objects.requireNonNull(reached[i]);
                if (node.leaf == null) {
                    reached[i] = node.side(keys[i].bit(node.rank));
                    any = true;
                }
            }
        }
    }

    private void add(Leaf leaf, Block source, int row, float[] matrices, int[] meshes) {
        int index = Entity.index(source.entities[row]);
        if (index >= places.length) {
            places = Arrays.copyOf(places, index + index / 2 + 1);
        }
        place(leaf, leaf.add(source, row, matrices, meshes));
        size++;
        Node node = leaf.node;
        while (node != null && node.include(source, row)) {
            node = node.parent;
        }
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

    /** Takes all entities out, and keeps the leaves and forks for reuse. */
    void clear() {
        if (root != null) {
            recycle(root);
        }
        root = null;
        size = leafCount = 0;
        Arrays.fill(places, 0);
        leaves.clear();
        usedIds.clear();
    }

    private void recycle(Node node) {
        if (node.leaf == null) {
            recycle(node.side(false));
            recycle(node.side(true));
            spareForks.add(node);
        } else {
            Arrays.fill(node.leaf.present, 0);
            node.leaf.presentCount = 0;
            spareLeaves.add(node.leaf);
        }
        node.detach();
    }

    /** Overwrites an entity's box and matrix with a row's, if it is here and stays in its leaf's cell. Returns whether. */
    boolean overwrite(Block source, int row, float[] matrices, int at) {
        int place = placeOf(source.entities[row]);
        if (place < 0) {
            return false;
        }
        Leaf leaf = leafAt(place);
        Node node = leaf.node;
        other.set(source, row);
        if (node.parent != null && other.firstDifference(leaf.key) >= node.parent.rank) {
            return false;
        }
        int to = place & (Leaf.CAPACITY - 1);
        leaf.copyBox(to, source, row);
        System.arraycopy(matrices, at, leaf.matrices(), to * Block.MATRIX, Block.MATRIX);
        while (node != null && node.include(source, row)) {
            node = node.parent;
        }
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
        int kept = leafCount + spareLeaves.size();
        if (leafDemand.trim(kept, leafCount) < kept) {
            spareLeaves.clear();
            spareLeaves.trimToSize();
            spareForks.clear();
            spareForks.trimToSize();
        }
    }

    int placeOf(long entity) {
        int index = Entity.index(entity);
        return index < places.length ? places[index] - 1 : -1;
    }

    Leaf leafAt(int place) {
        return Objects.requireNonNull(leaves.get(place >> Leaf.SHIFT));
    }

    private void place(Leaf leaf, int row) {
        places[Entity.index(leaf.entities[row])] = (leaf.id << Leaf.SHIFT | row) + 1;
    }

    /** Returns the leaf whose cell holds a key, which is a new one if there is none. It starts from any leaf's node. */
    private Leaf leafFor(PlaceKey wanted, Node start) {
        Node node = start;
        while (true) {
            int rank = wanted.firstDifference(Objects.requireNonNull(node.leaf).key);
            Node top = node;
            while (top.parent != null && top.parent.rank < rank) {
                top = top.parent;
            }
            if (top.parent == null || top.parent.rank > rank) {
                // No fork tests the first bit that differs. Above the leaf's own fork, the key branches off there.
                return top == node ? node.leaf : branch(top, rank, wanted);
            }
            for (node = top.parent; node.leaf == null; ) {
                node = node.side(wanted.bit(node.rank));
            }
        }
    }

    /** Puts a fork in the place of a node, with that node on one side and a new leaf on the other. */
    private Leaf branch(Node node, int rank, PlaceKey fresh) {
        Leaf leaf = newLeaf(fresh);
        Node fork = spareForks.isEmpty() ? new Node(null) : spareForks.remove(spareForks.size() - 1);
        fork.rank = rank;
        replace(node, fork);
        fork.setSide(fresh.bit(rank), leaf.node);
        fork.setSide(!fresh.bit(rank), node);
        fork.fit();
        return leaf;
    }

    private void split(Leaf full) {
        full.key.set(full, 0);
        int rank = -1;
        int farthest = 0;
        for (int row = 1; row < Leaf.CAPACITY; row++) {
            other.set(full, row);
            int difference = other.firstDifference(full.key);
            if (difference > rank) {
                rank = difference;
                farthest = row;
            }
        }
        other.set(full, farthest);
        Leaf fresh = branch(full.node, rank, other);
        for (int row = 1; row < Leaf.CAPACITY; row++) {
            other.set(full, row);
            if (other.bit(rank) == fresh.key.bit(rank)) {
                move(full, row, fresh);
            }
        }
        full.fit();
        fresh.fit();
        fitAbove(full.node);
    }

    private void merge(Leaf leaf) {
        Node fork = leaf.node.parent;
        Leaf sibling = fork == null ? null : fork.side(!fork.isUpper(leaf.node)).leaf;
        if (sibling != null && leaf.presentCount + sibling.presentCount <= MOST_MERGED) {
            for (int row = 0; leaf.presentCount > 0; row++) {
                if (leaf.isPresent(row)) {
                    move(leaf, row, sibling);
                }
            }
            sibling.fit();
            unlink(leaf);
        }
    }

    private void move(Leaf from, int row, Leaf to) {
        place(to, to.add(from, row, from.matrices(), from.meshes()));
        from.remove(row);
    }

    /** Takes an empty leaf and its fork out, and keeps both for reuse. */
    private void unlink(Leaf leaf) {
        Node fork = leaf.node.parent;
        if (fork == null) {
            root = null;
        } else {
            Node sibling = fork.side(!fork.isUpper(leaf.node));
            replace(fork, sibling);
            fitAbove(sibling);
            fork.detach();
            spareForks.add(fork);
        }
        leaf.node.detach();
        leaves.set(leaf.id, null);
        usedIds.clear(leaf.id);
        leafCount--;
        spareLeaves.add(leaf);
    }

    private void replace(Node old, Node node) {
        Node fork = old.parent;
        if (fork == null) {
            root = node;
            node.parent = null;
        } else {
            fork.setSide(fork.isUpper(old), node);
        }
    }

    private static void fitAbove(Node node) {
        for (Node fork = node.parent; fork != null; fork = fork.parent) {
            fork.fit();
        }
    }

    private Leaf newLeaf(PlaceKey first) {
        Leaf leaf = spareLeaves.isEmpty() ? new Leaf() : spareLeaves.remove(spareLeaves.size() - 1);
        leaf.id = usedIds.nextClearBit(0);
        if (leaf.id == leaves.size()) {
            leaves.add(null);
        }
        leaves.set(leaf.id, leaf);
        usedIds.set(leaf.id);
        leafDemand.note(++leafCount);
        leaf.key.set(first);
        leaf.node.clear();
        leaf.commonLayers = -1;
        return leaf;
    }
}
