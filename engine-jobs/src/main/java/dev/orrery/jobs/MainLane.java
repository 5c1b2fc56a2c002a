package dev.orrery.jobs;

import java.lang.invoke.VarHandle;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The ready jobs that only the bound thread may run. */
final class MainLane {
    /*
     * A wait on the main thread runs only the jobs that its target needs, so that an unrelated upload cannot land in
     * the middle of the caller's own OpenGL calls. Any new edge may create a need, so while jobs are held, each one
     * asks for another search.
     */

    /** A search of this many jobs costs next to nothing. */
    private static final int FEW = 64;

    /** Holds the main thread while it is parked in a wait, and perhaps a closer or an earlier main thread too. */
    final Sleepers sleepers = new Sleepers();

    private final Graph graph;
    private final ReadyQueue held = new ReadyQueue(Lane.MAIN);
    /** In a wait, the jobs that it needs. In a drain, those that became ready after it began. */
    private final ReadyQueue apart = new ReadyQueue(Lane.MAIN);

    private final NeedSearch search = new NeedSearch();
    private final NearSearch near = new NearSearch();

    private volatile Thread thread = Thread.currentThread();
    private volatile boolean holding;
    private volatile boolean changed;
    private volatile int turnsBetweenLooks;
    /** Set under the lock as the main thread takes a job, so that no other thread can take its place meanwhile. */
    private volatile boolean running;

    private boolean draining;

    /** Whether {@link #apart} and the search's marks are left from an earlier wait. */
    private boolean newWait;

    MainLane(Graph graph) {
        this.graph = graph;
    }

    void bind(Thread main) {
        if (thread == main) {
            return;
        }
        synchronized (this) {
            if (running || draining) {
                throw new IllegalStateException("Thread '" + main.getName() + "' cannot become the main thread while '"
                        + thread.getName() + "' is running main-lane jobs. Hand over between two of its frames.");
            }
            thread = main;
        }
    }

    boolean isBoundTo(Thread candidate) {
        return thread == candidate;
    }

    /** Follow it with {@link Graph#settle}. */
    void publish(Runner runner, NodeList ready) {
        synchronized (this) {
            (draining ? apart : held).addHeld(runner, ready);
            sizesChanged();
            try {
                held.reserve(held.size() + apart.size());
                apart.reserve(held.size() + apart.size());
            } catch (OutOfMemoryError ignored) {
                // This only spares the main thread from allocating later, when the heap may be full.
            }
        }
        graphChanged();
    }

    private void sizesChanged() {
        holding = held.size() + apart.size() > 0;
        turnsBetweenLooks = apart.size() > 0 || held.size() <= FEW ? 0 : held.size() / 4;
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

    /**
     * A backlog of uploads must not slow each wait of a frame, so a wait spends no more on searches than on waiting.
     */
    int turnsBetweenLooks() {
        return turnsBetweenLooks;
    }

    /** Returns whether a look costs next to nothing, whatever the backlog, since the target waits for few jobs. */
    synchronized boolean isNear(Runner runner, Node target) {
        boolean isNear = searchNear(runner, target);
        near.takeFound();
        return isNear;
    }

    /** {@code completeAll()} needs more than its target, and so may any wait while a completion stage is pending. */
    private boolean searchNear(Runner runner, Node target) {
        return runner.completing == target && !graph.bridge.anyPending() && near.seesAllBehind(target);
    }

    /** Runs a job that the target cannot finish without. Returns false if there is none. */
    boolean runNeededBy(Runner runner, Node target) {
        return run(runner, pollNeededBy(runner, target));
    }

    private synchronized @Nullable Node pollNeededBy(Runner runner, Node target) {
        if (thread != runner.thread) {
            return null;
        }
        if (newWait) {
            apart.moveInto(held, null);
        }
        Node node = apart.poll();
        if (node == null) {
            changed = false;
            VarHandle.fullFence();
            boolean isNear = held.size() > FEW && searchNear(runner, target);
            // Its entry stays behind, and is stale once the job has started.
            node = near.takeFound();
            if (!isNear) {
                search.begin(target, newWait, graph.bridge.anyPending());
                newWait = false;
                held.moveInto(apart, search);
                search.end();
                node = apart.poll();
            }
        }
        if (node != null) {
            changed = true;
        }
        return taken(node);
    }

    private @Nullable Node taken(@Nullable Node node) {
        running = node != null;
        sizesChanged();
        return node;
    }

    /** Runs the jobs that are ready now, in order. Once one has run, it starts no more after the budget is spent. */
    void drain(Runner runner, long budgetNanos) {
        long start = budgetNanos == Waiting.FOREVER ? 0 : System.nanoTime();
        long jobsBefore = runner.jobs();
        if (!beginDrain(runner)) {
            return;
        }
        try {
            while (run(runner, pollHeld())) {
                if (budgetNanos != Waiting.FOREVER
                        && runner.jobs() > jobsBefore
                        && System.nanoTime() - start >= budgetNanos) {
                    return;
                }
            }
        } finally {
            endDrain();
        }
    }

    private synchronized boolean beginDrain(Runner runner) {
        if (thread != runner.thread) {
            return false;
        }
        apart.moveInto(held, null);
        draining = true;
        return true;
    }

    private synchronized @Nullable Node pollHeld() {
        return taken(held.poll());
    }

    private synchronized void endDrain() {
        draining = false;
        apart.moveInto(held, null);
        sizesChanged();
    }

    /** For closing: runs the first job if the caller is the main thread. Returns false if it ran none. */
    boolean runAny(Runner runner) {
        return holding && run(runner, pollAsMain(runner));
    }

    private synchronized @Nullable Node pollAsMain(Runner runner) {
        return thread == runner.thread ? taken(pollAny()) : null;
    }

    /** For closing: takes the first entry, on any thread. */
    synchronized @Nullable Node pollAny() {
        apart.moveInto(held, null);
        Node node = held.poll();
        sizesChanged();
        return node;
    }

    private boolean run(Runner runner, @Nullable Node node) {
        if (node == null) {
            return false;
        }
        try {
            graph.frameLane.handOn(runner);
            graph.execution.run(runner, node, Lane.MAIN, false);
            runner.resetSpin();
        } finally {
            running = false;
        }
        return true;
    }

    boolean hasWork() {
        return holding;
    }

    synchronized void peekAll(Consumer<Node> visitor) {
        apart.peekAll(visitor);
        held.peekAll(visitor);
    }
}
