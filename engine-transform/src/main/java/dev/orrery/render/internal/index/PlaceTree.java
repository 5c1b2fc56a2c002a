package dev.orrery.render.internal.index;

import dev.orrery.ecs.Entity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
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

    private final PlaceKey key = new PlaceKey();
    private final PlaceKey other = new PlaceKey();

    @Nullable
    Node root() {
        return root;
    }

    int size() {
        return size;
    }

    /** Copies a row in, and returns how many rows that wrote. The arrays are the source's. */
    int insert(Block source, int row, float[] matrices, int[] meshes) {
        int index = Entity.index(source.entities[row]);
        if (index >= places.length) {
            places = Arrays.copyOf(places, index + index / 2 + 1);
        }
        key.set(source, row);
        Leaf leaf = leafFor(key);
        int written = 1;
        if (leaf.presentCount == Leaf.CAPACITY) {
            split(leaf);
            leaf = leafFor(key);
            written += Leaf.CAPACITY / 2;
        }
        place(leaf, leaf.add(source, row, matrices, meshes));
        size++;
        Node node = leaf.node;
        while (node != null && node.include(source, row)) {
            node = node.parent;
        }
        return written;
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

    private int placeOf(long entity) {
        int index = Entity.index(entity);
        return index < places.length ? places[index] - 1 : -1;
    }

    private Leaf leafAt(int place) {
        return Objects.requireNonNull(leaves.get(place >> Leaf.SHIFT));
    }

    private void place(Leaf leaf, int row) {
        places[Entity.index(leaf.entities[row])] = (leaf.id << Leaf.SHIFT | row) + 1;
    }

    /** Returns the leaf whose cell holds a key, which is a new one if there is none. */
    private Leaf leafFor(PlaceKey wanted) {
        Node node = root;
        if (node == null) {
            Leaf first = newLeaf(wanted);
            root = first.node;
            return first;
        }
        while (node.leaf == null) {
            node = node.side(wanted.bit(node.rank));
        }
        // The descent skipped the bits between the forks. If one of them differs, the key branches off up there.
        Leaf nearest = node.leaf;
        int rank = wanted.firstDifference(nearest.key);
        while (node.parent != null && node.parent.rank < rank) {
            node = node.parent;
        }
        return node == nearest.node ? nearest : branch(node, rank, wanted);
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
