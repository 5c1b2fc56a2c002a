package dev.orrery.jobs;

import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The dependency protocol: how nodes are linked, become ready, finish and are cancelled. Any thread may call it. */
final class Graph {
    /*
     * Finishing never recurses. Nodes that finish without running (joins, skipped jobs, ended continuations) go on the
     * runner's own list, which the outermost call works off.
     */

    final Settings settings;
    final Runners runners = new Runners(this);
    final Failures failures;
    final FrameLane frameLane;
    final BackgroundLane backgroundLane;
    final MainLane mainLane = new MainLane(this);
    final Execution execution = new Execution(this);
    final Waiting waiting = new Waiting(this);
    final BlockingLoops loops = new BlockingLoops(this);
    final Stages stages = new Stages(this);
    final Shutdown shutdown = new Shutdown(this);
    final AtomicInteger groupIds = new AtomicInteger();

    Graph(Settings settings) {
        this.settings = settings;
        failures = new Failures(settings.failureHandler());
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
                    "The handle of job '" + node.options
                            + "' belongs to another scheduler. Bridge it with fromCompletionStage(handle.toCompletionStage()).");
        }
        node.checkNotExpired();
        return node;
    }

    /** Marks the calling thread as busy with this graph until {@link #leave}, which holds off the end of closing. */
    Runner enter() {
        Runner runner = runners.current();
        if (runner.entries++ == 0) {
            runner.toggleBusy();
        }
        return runner;
    }

    /** As {@link #enter}, for new work. Busy is written before closing is read, and the closer does the reverse. */
    Runner admit() {
        Runner runner = enter();
        if (runner.jobDepth == 0 && shutdown.isClosing()) {
            leave(runner);
            throw new RejectedExecutionException("Scheduler '" + settings.name() + "' is closed.");
        }
        return runner;
    }

    void leave(Runner runner) {
        if (--runner.entries == 0) {
            rest(runner);
        }
    }

    /** Marks a busy runner as idle. */
    void rest(Runner runner) {
        runner.toggleBusy();
        shutdown.wakeCloser();
    }

    /** Makes a prepared node wait for up to two others. It may have finished by the time that this returns. */
    void link(Runner runner, Node node, @Nullable Node a, @Nullable Node b) {
        Node first = unfinished(node, a);
        Node second = b == a ? null : unfinished(node, b);
        if (first == null && second == null && node.kind <= Node.CONTINUING && node.failure() == null) {
            // Nobody has the handle yet, so no cancellation can race with this.
            node.setStateRelease(Node.inLane(Node.READY, node.options.lane));
            enqueue(runner, node, node.options.lane);
        } else if (first == null && second == null) {
            release(runner, node);
        } else {
            // The count is whole before the first edge exists, so the node cannot become ready between the two.
            node.expect(first != null && second != null ? 2 : 1);
            node.first = first;
            node.second = second;
            addEdge(runner, node, first, true);
            addEdge(runner, node, second, false);
        }
        settle(runner);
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
        if (dependency == null) {
            return;
        }
        if (dependency.addDependent(node, asFirst)) {
            mainLane.graphChanged();
        } else {
            node.dropEdge(dependency);
            arrive(runner, node, dependency.failure());
        }
    }

    /** Counts one of the things that a node waits for as final. Follow it with {@link #settle}. */
    void arrive(Runner runner, Node node, @Nullable Failure failure) {
        node.fail(failure);
        if (node.arrive()) {
            release(runner, node);
        }
    }

    /** Moves on a node that waits for nothing any more. */
    private void release(Runner runner, Node node) {
        if (node.kind == Node.CALLBACK) {
            runner.callbacks.add(node);
            return;
        }
        boolean runs = node.kind <= Node.CONTINUING && node.failure() == null;
        Lane lane = node.options.lane;
        if (node.changeState(Node.WAITING, runs ? Node.inLane(Node.READY, lane) : Node.CLAIMED)) {
            if (runs) {
                enqueue(runner, node, lane);
                return;
            }
        } else if (node.state() == Node.CANCELLED) {
            node.fail(Failure.cancelled(node));
        }
        runner.finishing.add(node);
    }

    void enqueue(Runner runner, Node node, Lane lane) {
        if (lane == Lane.FRAME) {
            if (runner.wantsNext && runner.next == null) {
                runner.next = node;
            } else {
                frameLane.publish(runner, node);
            }
        } else if (lane == Lane.MAIN) {
            mainLane.publish(node);
        } else {
            backgroundLane.publish(runner, node);
        }
    }

    /** Finishes a node that the caller has claimed, and all that this ends in turn. */
    void finish(Runner runner, Node node) {
        retire(runner, node);
        settle(runner);
    }

    /** Works off what earlier calls left on the runner's lists. */
    void settle(Runner runner) {
        for (Node node = runner.finishing.poll(); node != null; node = runner.finishing.poll()) {
            retire(runner, node);
        }
        if (!runner.callbacks.isEmpty()) {
            stages.runCallbacks(runner);
        }
    }

    private void retire(Runner runner, Node node) {
        Failure failure = node.failure();
        Node groupNode = node.groupNode();
        if (node.kind == Node.GROUP && node.work instanceof JobGroup group) {
            group.roundEnded();
        } else if (node instanceof ParallelNode parallel) {
            parallel.setLength(0, null);
            if (parallel.blocking) {
                groupNode = null;
            }
        }
        node.work = null;
        Position position = node.position;
        if (position != null) {
            position.member = null;
            node.position = null;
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

    boolean cancel(Node node) {
        Runner runner = enter();
        try {
            if (node.kind == Node.EXTERNAL) {
                return stages.cancel(runner, node);
            }
            // A node only moves forward through these three states, so trying them in order misses none.
            if (node.changeState(Node.WAITING, Node.CANCELLED)) {
                return true;
            }
            if (node.claim(node.options.lane)) {
                node.fail(Failure.cancelled(node));
                finish(runner, node);
                return true;
            }
            return node instanceof ParallelNode parallel && cancelBatches(runner, parallel);
        } finally {
            leave(runner);
        }
    }

    private boolean cancelBatches(Runner runner, ParallelNode node) {
        if (!node.join(node.options.lane)) {
            return false;
        }
        boolean dropped = node.dropBatches();
        if (dropped) {
            node.fail(Failure.cancelled(node));
        }
        if (node.leave()) {
            finish(runner, node);
        }
        return dropped;
    }
}
