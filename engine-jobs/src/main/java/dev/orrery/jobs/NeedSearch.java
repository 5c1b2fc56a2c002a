package dev.orrery.jobs;

import java.util.ArrayList;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds out which ready main-lane jobs a wait needs. {@link MainLane} guards it with its lock. */
final class NeedSearch implements Predicate<Node> {
    /*
     * It searches from each job along its dependents. Those cannot finish before the job does, so they hold still; if
     * the job is cancelled meanwhile, the answer no longer matters. Marks are shared by the searches between begin and
     * end, so together they take time linear in what they visit.
     */

    /** Pairs of a node on the search path and the dependent of it that is being explored. */
    private final ArrayList<Node> path = new ArrayList<>();

    private @Nullable Node target;
    private int seen;
    /** The mark of nodes that the target needs. A need lasts, so a chain of main jobs is searched once in a wait. */
    private int leads;
    /** Whether the search counts needs that last only while a completion stage is pending. */
    private boolean guesses;

    void begin(Node target, boolean newWait, boolean bridgePending) {
        this.target = target;
        seen = seen >= Integer.MAX_VALUE - 3 ? 2 : seen + 2;
        if (newWait || guesses) {
            leads = seen + 1;
        }
        guesses = bridgePending;
    }

    void end() {
        target = null;
    }

    /** Without the memory for a search, the job counts as needed: to run it early is better than to hang. */
    @Override
    public boolean test(Node job) {
        try {
            return leadsToTarget(job);
        } catch (OutOfMemoryError full) {
            return true;
        } finally {
            path.clear();
        }
    }

    private boolean leadsToTarget(Node start) {
        Node node = start;
        while (true) {
            // The graph cannot see through a CompletionStage, so while one is pending, all that leaves the graph
            // counts.
            if (node == target
                    || node.searchMark == leads
                    || isInAwaitedScope(node)
                    || (guesses && (node.kind == Node.CALLBACK || node.isAwaited()))) {
                for (int i = 0; i < path.size(); i += 2) {
                    path.get(i).searchMark = leads;
                }
                return true;
            }
            Node next = node.searchMark == seen ? null : orGroupNode(node, node.firstDependent());
            node.searchMark = seen;
            while (next == null) {
                if (path.isEmpty()) {
                    return false;
                }
                Node explored = path.remove(path.size() - 1);
                node = path.remove(path.size() - 1);
                next = explored == node.groupNode() ? null : orGroupNode(node, node.dependentAfter(explored));
            }
            path.add(node);
            path.add(next);
            node = next;
        }
    }

    /** {@code completeAll()} names one target at a time, but needs all the jobs of its scope. */
    private static boolean isInAwaitedScope(Node node) {
        JobScope scope = node instanceof ParallelNode parallel ? parallel.scope : null;
        return scope != null && scope.isAwaitedByCaller();
    }

    /** A member's group waits for it too, and comes after its last dependent. */
    private static @Nullable Node orGroupNode(Node node, @Nullable Node dependent) {
        return dependent != null ? dependent : node.groupNode();
    }
}
