package dev.orrery.jobs;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The dependency protocol: how nodes are linked, become ready and finish. Any thread may call it. */
final class Graph {
    /*
     * Finishing never recurses. Nodes that finish without running (joins, skipped jobs, ended continuations) go on the
     * runner's own list, which the outermost call works off. Ready jobs of the lanes that keep an order are collected
     * too, and queued together. None of this throws when the heap is full: a job that cannot be queued fails instead.
     */

    final Settings settings;
    final Runners runners = new Runners(this);
    final Failures failures;
    final FrameLane frameLane;
    final BackgroundLane backgroundLane;
    final MainLane mainLane = new MainLane(this);
    final Admission admission = new Admission(this);
    final Cancellation cancellation = new Cancellation(this);
    final Execution execution = new Execution(this);
    final Waiting waiting = new Waiting(this);
    final BlockingLoops loops = new BlockingLoops(this);
    final CompletionBridge bridge = new CompletionBridge(this);
    final Shutdown shutdown = new Shutdown(this);
    final AtomicInteger groupIds = new AtomicInteger();
    final AtomicInteger sequences = new AtomicInteger();

    Graph(Settings settings) {
        this.settings = settings;
        failures = new Failures(this, settings);
        frameLane = new FrameLane(this, settings);
        backgroundLane = new BackgroundLane(this);
    }

    /** Returns the node behind a user's handle, or null for {@link JobHandle#DONE}. */
    @Nullable
    Node nodeOf(@Nullable JobHandle handle) {
        if (!(Objects.requireNonNull(handle, "The handle is null. Use JobHandle.DONE for none.")
                instanceof Node node)) {
            return null;
        }
        if (node.graph != this) {
            throw new IllegalArgumentException(
                    "The handle of job '" + node.name()
                            + "' belongs to another scheduler. Bridge it with fromCompletionStage(handle.toCompletionStage()).");
        }
        node.use();
        return node;
    }

    /** Marks the calling thread as busy with this graph until {@link #leave}, which holds off the end of closing. */
    Runner enter() {
        Runner runner = runners.current();
        enter(runner);
        return runner;
    }

    void enter(Runner runner) {
        if (runner.entries++ == 0) {
            runner.toggleBusy();
        }
    }

    void leave(Runner runner) {
        if (--runner.entries == 0) {
            rest(runner);
        }
    }

    /** Marks a busy runner as idle, with a full fence. */
    private void rest(Runner runner) {
        runner.toggleBusy();
        shutdown.wakeCloser();
    }

    /** Parks a busy runner, which counts as idle meanwhile. */
    void parkIdle(Runner runner, long limitNanos) {
        try {
            rest(runner);
            runner.park(limitNanos);
        } finally {
            runner.toggleBusy();
        }
    }

    /**
     * Adds a prepared node's edges. Returns false if it has nothing left to wait for, and the caller must move it on.
     * Otherwise it is no longer the caller's, and may have finished already.
     */
    boolean waitsFor(Node node, @Nullable Node a, @Nullable Node b) {
        Node first = unfinished(node, a);
        Node second = b == a ? null : unfinished(node, b);
        if (first == null && second == null) {
            return false;
        }
        // The count is whole before the first edge exists, so the node cannot become ready between the two.
        node.expect(first != null && second != null ? 2 : 1);
        node.first = first;
        node.second = second;
        return !arrivesLast(node, first, true) && !arrivesLast(node, second, false);
    }

    private static @Nullable Node unfinished(Node node, @Nullable Node dependency) {
        if (dependency == null || !dependency.isFinal()) {
            return dependency;
        }
        node.fail(dependency.failure());
        return null;
    }

    /** Adds one edge that the node already names and expects. Follow it with {@link #settle}. */
    void addEdge(Runner runner, Node node, @Nullable Node dependency, boolean asFirst) {
        if (arrivesLast(node, dependency, asFirst)) {
            release(runner, node);
        }
    }

    /** Adds an edge, or arrives for a dependency that has become final, and then returns whether that was the last. */
    private boolean arrivesLast(Node node, @Nullable Node dependency, boolean asFirst) {
        if (dependency == null) {
            return false;
        }
        if (dependency.addDependent(node, asFirst)) {
            mainLane.graphChanged();
            return false;
        }
        node.dropEdge(dependency);
        node.fail(dependency.failure());
        return node.arrive();
    }

    /** Counts one of the things that a node waits for as final. Follow it with {@link #settle}. */
    void arrive(Runner runner, Node node, @Nullable Failure failure) {
        node.fail(failure);
        if (node.arrive()) {
            release(runner, node);
        }
    }

    /** Moves on a node that waits for nothing any more. Follow it with {@link #settle}. */
    void release(Runner runner, Node node) {
        if (node.kind == Node.CALLBACK) {
            runner.callbacks.add(node);
            return;
        }
        boolean runs = node.kind <= Node.CONTINUING && node.failure() == null;
        Lane lane = node.options.lane;
        boolean runsNext = runs && lane == Lane.FRAME && runner.wantsNext && runner.next == null;
        int state = !runs ? Node.CLAIMED : runsNext || lane != Lane.FRAME ? Node.HELD : Node.inLane(Node.READY, lane);
        if (!node.changeState(Node.WAITING, state)) {
            if (node.state() == Node.CANCELLED) {
                failures.recordCancellation(node);
            }
            runner.finishing.add(node);
        } else if (!runs) {
            runner.finishing.add(node);
        } else if (runsNext) {
            runner.next = node;
        } else if (lane == Lane.FRAME) {
            frameLane.publish(runner, node);
        } else {
            (lane == Lane.MAIN ? runner.readyForMain : runner.readyForBackground).add(node);
        }
    }

    /** Fails a job that the caller has claimed and cannot start. Follow it with {@link #settle}. */
    void failUnstarted(Runner runner, Node node, Throwable reason) {
        failures.record(node, reason);
        runner.finishing.add(node);
    }

    /** Finishes a node that the caller has claimed, and all that this ends in turn. */
    void finish(Runner runner, Node node) {
        retire(runner, node);
        settle(runner);
    }

    /** Works off what earlier calls left on the runner's lists. */
    void settle(Runner runner) {
        while (true) {
            Node node = runner.finishing.poll();
            if (node != null) {
                retire(runner, node);
            } else if (!runner.readyForMain.isEmpty()) {
                mainLane.publish(runner, runner.readyForMain);
            } else if (!runner.readyForBackground.isEmpty()) {
                backgroundLane.publish(runner, runner.readyForBackground);
            } else {
                break;
            }
        }
        if (!runner.callbacks.isEmpty()) {
            bridge.runCallbacks(runner);
        }
    }

    private void retire(Runner runner, Node node) {
        Failure failure = node.failure();
        Node groupNode = node.groupNode();
        if (node.kind == Node.GROUP && node.work() instanceof JobGroup group) {
            group.roundEnded();
        } else if (node.kind == Node.PARALLEL && node instanceof ParallelNode parallel) {
            parallel.setLength(0, null);
            if (parallel.blocking) {
                groupNode = null;
            }
        }
        node.setWork(null);
        ProgramOrder order = node.order;
        if (order != null) {
            order.member = null;
            node.order = null;
        }

        Node dependent = node.becomeFinal();
        while (dependent != null) {
            Node next = dependent.dropEdge(node);
            arrive(runner, dependent, failure);
            dependent = next;
        }
        if (groupNode != null) {
            arrive(runner, groupNode, failure == null || failure.cancellation ? null : failure);
        }
        if (node.isAwaited()) {
            waiting.wakeWaitersOf(node);
        }
        // The last touch: no edge names the node any more, and its scope may now recycle it.
        node.setStateRelease(Node.RETIRED);
    }
}
