package dev.orrery.transform.internal.graph;

/** Finds out whether one node depends on another, through parents and references. For the thread that changes structure. */
public final class CycleCheck {
    /*
     * It searches up from one end and down from the other, a step of each in turn, and stops when either runs out. So it
     * costs the smaller of the two sides, and a chain builds in linear time from either end.
     */

    /** The steps of all searches so far, by which tests bound their cost. */
    public long steps;

    private final Links links;
    private final References references;
    private final NodeFlags flags;
    private final IntList up = new IntList();
    private final IntList down = new IntList();
    /** Children whose later siblings are still to be looked at, so that a wide node is not taken in one step. */
    private final IntList siblings = new IntList();

    CycleCheck(Links links, References references, NodeFlags flags) {
        this.links = links;
        this.references = references;
        this.flags = flags;
    }

    boolean dependsOn(int lower, int upper) {
        if (lower == upper || (links.firstChild(upper) == 0 && references.firstEdge(upper) == null)) {
            return lower == upper;
        }
        reach(up, lower, NodeFlags.SEEN_GOING_UP);
        reach(down, upper, NodeFlags.SEEN_GOING_DOWN);
        int nextUp = 0;
        int nextDown = 0;
        boolean found = false;
        while (!found && nextUp < up.size() && (nextDown < down.size() || !siblings.isEmpty())) {
            stepUp(up.get(nextUp++));
            if (siblings.isEmpty()) {
                stepDown(down.get(nextDown++));
            } else {
                reachChild(siblings.removeLast());
            }
            found = flags.has(upper, NodeFlags.SEEN_GOING_UP) || flags.has(lower, NodeFlags.SEEN_GOING_DOWN);
        }
        steps += nextUp;
        forget(up);
        forget(down);
        siblings.clear();
        return found;
    }

    void trim() {
        up.trim();
        down.trim();
        siblings.trim();
    }

    private void stepUp(int node) {
        reach(up, links.parent(node), NodeFlags.SEEN_GOING_UP);
        References.Computed computed = references.computed(node);
        if (computed != null) {
            for (References.Edge edge : computed.references) {
                reach(up, edge.source, NodeFlags.SEEN_GOING_UP);
            }
        }
    }

    private void stepDown(int node) {
        reachChild(links.firstChild(node));
        for (References.Edge edge = references.firstEdge(node); edge != null; edge = edge.next) {
            reach(down, edge.dependent, NodeFlags.SEEN_GOING_DOWN);
        }
    }

    private void reachChild(int child) {
        reach(down, child, NodeFlags.SEEN_GOING_DOWN);
        if (links.nextSibling(child) != 0) {
            siblings.add(links.nextSibling(child));
        }
    }

    private void reach(IntList seen, int node, int flag) {
        if (node != 0 && flags.set(node, flag)) {
            seen.add(node);
        }
    }

    private void forget(IntList seen) {
        for (int i = 0; i < seen.size(); i++) {
            flags.clear(seen.get(i), NodeFlags.SEEN_GOING_UP | NodeFlags.SEEN_GOING_DOWN);
        }
        seen.clear();
    }
}
