package dev.orrery.jobs;

import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The ready jobs that only the bound thread may run. */
final class MainLane {
    /*
     * A wait on the main thread runs only the jobs that its target needs, so that an unrelated upload cannot land in
     * the middle of the caller's own OpenGL calls. Need is found by searching from each ready job along its dependents.
     * Those cannot finish before the job does, so they hold still; if the job is cancelled meanwhile, the answer no
     * longer matters. Any new edge may create a need, so while jobs are held, each one asks for another search.
     */

    /** Holds the main thread while it is parked in a wait, and perhaps a closer or an earlier main thread too. */
    final Sleepers sleepers = new Sleepers();

    private final Graph graph;
    private final ArrayDeque<Node> held = new ArrayDeque<>();
    private final ArrayDeque<Node> needed = new ArrayDeque<>();
    /** Pairs of a node on the search path and the dependent of it that is being explored. */
    private final ArrayList<Node> path = new ArrayList<>();

    private volatile Thread thread = Thread.currentThread();
    private volatile boolean holding;
    private volatile boolean changed;
    private int lastMark;

    /** The mark of nodes that the target needs. A need lasts, so a chain of main jobs is searched once in a wait. */
    private int leads;

    /** Whether {@link #needed} and {@link #leads} are left from an earlier wait. */
    private boolean newWait;

    /** Whether the last search counted needs that last only while a completion stage is pending. */
    private boolean guessed;

    MainLane(Graph graph) {
        this.graph = graph;
    }

    void bind(Thread main) {
        if (thread != main) {
            thread = main;
        }
    }

    boolean isBoundTo(Thread candidate) {
        return thread == candidate;
    }

    void publish(Node node) {
        synchronized (this) {
            held.add(node);
            holding = true;
        }
        graphChanged();
    }

    /** Call after an atomic update that may make a held job needed. A job that is held later gets its own search. */
    void graphChanged() {
        if (holding) {
            changed = true;
            sleepers.wakeAll();
        }
    }

    /** Returns whether the waiting thread is the main one, and if so asks for a search for its new target. */
    boolean beginWait(Thread waiter) {
        if (thread != waiter) {
            return false;
        }
        newWait = true;
        if (holding) {
            changed = true;
        }
        return true;
    }

    boolean needsLook() {
        return changed && thread == Thread.currentThread();
    }

    /** Returns a job that the target cannot finish without, or null. */
    @Nullable
    Node pollNeededBy(Node target) {
        if (!needsLook()) {
            return null;
        }
        synchronized (this) {
            while (newWait && !needed.isEmpty()) {
                held.addFirst(needed.removeLast());
            }
            if (needed.isEmpty()) {
                changed = false;
                VarHandle.fullFence();
                search(target);
            }
            Node node = needed.poll();
            if (node != null) {
                changed = true;
            }
            holding = !held.isEmpty() || !needed.isEmpty();
            return node;
        }
    }

    /** Returns the oldest entry, or null. */
    @Nullable
    Node poll() {
        if (!holding) {
            return null;
        }
        synchronized (this) {
            Node node = needed.isEmpty() ? held.poll() : needed.poll();
            holding = !held.isEmpty() || !needed.isEmpty();
            return node;
        }
    }

    boolean hasWork() {
        return holding;
    }

    private void search(Node target) {
        // Marks are shared by the searches of one round, so the round takes time linear in what it visits.
        lastMark = lastMark >= Integer.MAX_VALUE - 3 ? 2 : lastMark + 2;
        if (newWait || guessed) {
            leads = lastMark + 1;
        }
        boolean bridgePending = graph.bridge.anyPending();
        newWait = false;
        guessed = bridgePending;
        for (int i = held.size(); i > 0; i--) {
            Node node = held.remove();
            if (node.state() == Node.inLane(Node.READY, Lane.MAIN)) {
                (leadsTo(node, target, bridgePending) ? needed : held).add(node);
            }
        }
    }

    private boolean leadsTo(Node start, Node target, boolean bridgePending) {
        int seen = lastMark;
        Node node = start;
        while (true) {
            // The graph cannot see through a CompletionStage, so while one is pending, all that leaves the graph
            // counts.
            if (node == target
                    || node.searchMark == leads
                    || isInAwaitedScope(node)
                    || (bridgePending && (node.kind == Node.CALLBACK || node.isAwaited()))) {
                for (int i = 0; i < path.size(); i += 2) {
                    path.get(i).searchMark = leads;
                }
                path.clear();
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

    synchronized void peekAll(Consumer<Node> visitor) {
        needed.forEach(visitor);
        held.forEach(visitor);
    }
}
