package dev.orrery.jobs;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Finds out whether a continuation waits for its own job. Each belongs to one thread. */
final class CycleSearch {
    /*
     * A breadth-first search along unfinished dependencies, and from a group's node to its members. Other threads
     * finish and recycle nodes meanwhile, so a path that it finds may be made of edges that never existed together. A
     * real path holds still, since all of it waits for the caller's job; so the path is checked again from that end.
     */

    /** Most searches end within this many nodes, and need no set of those that they have seen. */
    private static final int UNRECORDED_NODES = 64;

    /** The memory of a larger search is given back. */
    private static final int LARGEST_KEPT_SEARCH = 1 << 16;

    private final ArrayList<Node> found = new ArrayList<>(UNRECORDED_NODES);

    /** For each node found, the index of the one that waits for it. */
    private int[] waiters = new int[UNRECORDED_NODES];

    private IdentityHashMap<Node, Node> seen = new IdentityHashMap<>();

    boolean waitsFor(Node start, Node job) {
        while (true) {
            try {
                int end = search(start, job);
                if (end < 0 || pathHolds(end)) {
                    return end >= 0;
                }
            } finally {
                forget();
            }
        }
    }

    /** Returns the index at which the job or its group was found, or -1. */
    private int search(Node start, Node job) {
        Node groupNode = job.groupNode();
        add(start, -1);
        for (int i = 0; i < found.size(); i++) {
            Node node = found.get(i);
            if (node == job || node == groupNode) {
                return i;
            }
            VarHandle.acquireFence();
            add(node.first, i);
            add(node.second, i);
            if (node.work() instanceof JobGroup group) {
                for (int index = group.orderCount() - 1; index >= 0; index--) {
                    Node member = group.memberAt(index);
                    add(member != null && member.groupNode() == node ? member : null, i);
                }
            }
        }
        return -1;
    }

    private void add(@Nullable Node node, int waiter) {
        int index = found.size();
        if (node != null && (index < UNRECORDED_NODES || seen.put(node, node) == null)) {
            if (index == waiters.length) {
                waiters = Arrays.copyOf(waiters, 2 * index);
            }
            waiters[index] = waiter;
            found.add(node);
        }
    }

    private boolean pathHolds(int end) {
        for (int i = end; i > 0; i = waiters[i]) {
            VarHandle.acquireFence();
            Node node = found.get(i);
            Node waiter = found.get(waiters[i]);
            if (waiter.first != node && waiter.second != node && node.groupNode() != waiter) {
                return false;
            }
        }
        return true;
    }

    private void forget() {
        int count = found.size();
        // One by one, since clearing a set costs its capacity.
        for (int i = UNRECORDED_NODES; i < count; i++) {
            seen.remove(found.get(i));
        }
        found.clear();
        if (count > LARGEST_KEPT_SEARCH) {
            found.trimToSize();
            waiters = new int[UNRECORDED_NODES];
            seen = new IdentityHashMap<>();
        }
    }
}
