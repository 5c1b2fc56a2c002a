package dev.orrery.jobs;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The ready jobs of the main or the background lane: the highest priority first, and among equals the earliest
 * scheduled. Its lane guards it with a lock.
 */
final class ReadyQueue {
    /*
     * A binary heap. An entry has its own copy of the key, since a cancelled job's node may be recycled meanwhile. Such
     * stale entries are dropped when they reach the top, and before the heap grows: a program may go on cancelling jobs
     * whose turn never comes.
     */

    private final Lane lane;
    private @Nullable Node[] nodes = new Node[0];
    /** The priority, above the sequence number. */
    private long[] keys = new long[0];

    private int size;

    ReadyQueue(Lane lane) {
        this.lane = lane;
    }

    /** Adds the nodes that a thread holds, and makes them ready. Returns their number. Follow it with a settle. */
    int addHeld(Runner runner, NodeList held) {
        int added = 0;
        for (Node node = held.poll(); node != null; node = held.poll()) {
            try {
                add(node);
                node.setStateRelease(Node.inLane(Node.READY, lane));
                added++;
            } catch (OutOfMemoryError full) {
                node.setStateRelease(Node.CLAIMED);
                node.graph.failUnstarted(runner, node, full);
            }
        }
        return added;
    }

    void add(Node node) {
        if (size == nodes.length) {
            moveInto(this, null);
            grow(Math.max(16, 2 * size));
        }
        insert(node, keyOf(node));
    }

    private static long keyOf(Node node) {
        return (long) node.priority() << 32 | Integer.toUnsignedLong(node.sequence);
    }

    void reserve(int entries) {
        if (entries > nodes.length) {
            grow(2 * entries);
        }
    }

    private void grow(int capacity) {
        if (capacity > nodes.length) {
            keys = Arrays.copyOf(keys, capacity);
            nodes = Arrays.copyOf(nodes, capacity);
        }
    }

    private void insert(Node node, long key) {
        int index = size++;
        while (index > 0 && isBefore(key, keys[(index - 1) / 2])) {
            int parent = (index - 1) / 2;
            set(index, nodes[parent], keys[parent]);
            index = parent;
        }
        set(index, node, key);
    }

    /** Returns the first entry that is not stale, or null. */
    @Nullable
    Node poll() {
        while (size > 0) {
            Node node = nodeAt(0);
            long key = keys[0];
            size--;
            sink(nodeAt(size), keys[size]);
            nodes[size] = null;
            if (isLive(node, key)) {
                return node;
            }
        }
        return null;
    }

    private void sink(Node node, long key) {
        int index = 0;
        for (int child = 1; child < size; child = 2 * index + 1) {
            if (child + 1 < size && isBefore(keys[child + 1], keys[child])) {
                child++;
            }
            if (!isBefore(keys[child], key)) {
                break;
            }
            set(index, nodes[child], keys[child]);
            index = child;
        }
        set(index, node, key);
    }

    /** Drops the stale entries, and moves those that pass a test, or all if it is null, into another queue. */
    void moveInto(ReadyQueue other, @Nullable Predicate<Node> test) {
        int count = size;
        if (other != this) {
            other.reserve(other.size + count);
        }
        // The heap is built again in its own arrays, behind the entry that is being read.
        size = 0;
        for (int i = 0; i < count; i++) {
            Node node = nodeAt(i);
            long key = keys[i];
            if (isLive(node, key)) {
                (test == null || test.test(node) ? other : this).insert(node, key);
            }
        }
        Arrays.fill(nodes, size, count, null);
    }

    /** A blocking loop counts its entries, and takes an old one as an invitation to its next use. */
    private boolean isLive(Node node, long key) {
        if (node instanceof ParallelNode parallel && parallel.blocking) {
            return true;
        }
        int state = node.state();
        return (state == Node.inLane(Node.READY, lane) || ParallelNode.isOpen(state, lane))
                && node.sequence == (int) key;
    }

    static boolean isBefore(Node a, Node b) {
        return isBefore(keyOf(a), keyOf(b));
    }

    /** Sequence numbers wrap, so they are compared by their difference. */
    private static boolean isBefore(long a, long b) {
        return a >> 32 != b >> 32 ? a > b : (int) a - (int) b < 0;
    }

    private Node nodeAt(int index) {
        return Objects.requireNonNull(nodes[index]);
    }

    private void set(int index, @Nullable Node node, long key) {
        if (nodes[index] != node) {
            nodes[index] = node;
        }
        keys[index] = key;
    }

    /** Counts stale entries too. */
    int size() {
        return size;
    }

    void peekAll(Consumer<Node> visitor) {
        for (int i = 0; i < size; i++) {
            visitor.accept(nodeAt(i));
        }
    }
}
