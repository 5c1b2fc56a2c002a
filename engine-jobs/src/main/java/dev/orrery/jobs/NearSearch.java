package dev.orrery.jobs;

import org.jspecify.annotations.Nullable;

/**
 * Finds the main-lane job to run for a handle that waits for only a few jobs, in a time that does not depend on the
 * lane's backlog, as that of {@link NeedSearch} does. {@link MainLane} guards it with its lock.
 */
final class NearSearch {
    /*
     * It walks from the handle along unfinished dependencies. Those may finish meanwhile, and their nodes be recycled.
     * But an edge is dropped before that, so what was read beyond an edge is true if the edge is still there afterwards.
     */

    private static final int MOST_STEPS = 64;

    private int stepsLeft;
    private @Nullable Node found;

    /** Returns whether it saw all that the target waits for. Follow it with {@link #takeFound} either way. */
    boolean seesAllBehind(Node target) {
        stepsLeft = MOST_STEPS;
        return visit(target);
    }

    /** Returns the most urgent of the ready main-lane jobs that it saw, if any. */
    @Nullable
    Node takeFound() {
        Node node = found;
        found = null;
        return node;
    }

    private boolean visit(Node node) {
        // No edge leads from a group to its members.
        if (--stepsLeft < 0 || node.kind == Node.GROUP) {
            return false;
        }
        Node first = node.first;
        Node second = node.second;
        if (node.state() == Node.inLane(Node.READY, Lane.MAIN) && (found == null || ReadyQueue.isBefore(node, found))) {
            found = node;
        }
        return (first == null || (visit(first) && node.first == first))
                && (second == null || (visit(second) && node.second == second));
    }
}
