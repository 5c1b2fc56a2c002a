package dev.orrery.jobs;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.IdentityHashMap;

/** Finds out whether a continuation waits for its own job. Each belongs to one thread. */
final class CycleSearch {
    /*
     * A depth-first search along unfinished dependencies. Other threads finish and recycle nodes meanwhile, so a path
     * that it finds may be made of edges that never existed together. A real path holds still, since all of it waits
     * for the caller's job; so the path is checked again from that end.
     */

    /** Most searches end within this many steps, and need no record of where they have been. */
    private static final int UNRECORDED_STEPS = 64;
    /** Clearing a set costs its capacity, so a larger one is not kept. */
    private static final int LARGEST_KEPT_SET = 4096;

    private final ArrayList<Node> path = new ArrayList<>(UNRECORDED_STEPS);
    private IdentityHashMap<Node, Node> visited = new IdentityHashMap<>();

    boolean waitsFor(Node start, Node job) {
        while (true) {
            boolean found = search(start, job);
            boolean real = found && pathHolds();
            path.clear();
            if (visited.size() > LARGEST_KEPT_SET) {
                visited = new IdentityHashMap<>();
            } else if (!visited.isEmpty()) {
                visited.clear();
            }
            if (real || !found) {
                return real;
            }
        }
    }

    private boolean search(Node start, Node job) {
        Node groupNode = job.groupNode();
        Node node = start;
        for (long steps = 0; ; steps++) {
            path.add(node);
            if (node == job || node == groupNode) {
                return true;
            }
            VarHandle.acquireFence();
            Node next = null;
            if (steps < UNRECORDED_STEPS || visited.put(node, node) == null) {
                next = node.first;
                next = next != null ? next : node.second;
            }
            while (next == null) {
                Node explored = path.remove(path.size() - 1);
                if (path.isEmpty()) {
                    return false;
                }
                Node second = path.get(path.size() - 1).second;
                next = second == explored ? null : second;
            }
            node = next;
        }
    }

    private boolean pathHolds() {
        for (int i = path.size() - 1; i > 0; i--) {
            VarHandle.acquireFence();
            Node waiter = path.get(i - 1);
            if (waiter.first != path.get(i) && waiter.second != path.get(i)) {
                return false;
            }
        }
        return true;
    }
}
