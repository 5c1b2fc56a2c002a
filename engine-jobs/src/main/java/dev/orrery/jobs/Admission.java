package dev.orrery.jobs;

import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Lets new work into the graph, or refuses it because the scheduler is closing. Any thread may call it. */
final class Admission {
    /*
     * A thread turns busy and then reads `closing`; the closer does the reverse. So either the work is refused, or
     * closing waits for it. Turning busy and idle costs two fences, which a node that only gains edges is spared:
     * closing cannot end while its dependency is unfinished, and the thread that finishes that one is busy.
     * A thread with a deque needs one fence for a ready frame job: it announces the job there, which the closer and any
     * thread that is about to park count as work.
     */

    private final Graph graph;

    Admission(Graph graph) {
        this.graph = graph;
    }

    /** As {@link Graph#enter()}, for new work. */
    Runner admit() {
        Runner runner = graph.enter();
        if (isClosedTo(runner)) {
            graph.leave(runner);
            throw refusal();
        }
        return runner;
    }

    /** Returns the caller's runner for {@link #submit}, which has the last word on closing. */
    Runner caller() {
        Runner runner = graph.runners.current();
        checkOpen(runner);
        return runner;
    }

    void checkOpen(Runner runner) {
        if (isClosedTo(runner)) {
            throw refusal();
        }
    }

    /** Adds a user's prepared node, which waits for up to two others. It may have finished when this returns. */
    void submit(Runner runner, Node node, @Nullable Node a, @Nullable Node b) {
        boolean inFrameLane = node.options.lane == Lane.FRAME;
        if (!inFrameLane) {
            node.sequence = graph.sequences.getAndIncrement();
        }
        if (graph.waitsFor(node, a, b)) {
            // A worker that follows a chain of tiny jobs as this thread builds it is in the way too.
            WorkDeque<Node> deque = runner.deque;
            if (deque != null) {
                deque.countBypass();
            }
            return;
        }
        boolean readyFrameJob = inFrameLane && node.kind <= Node.CONTINUING && node.failure() == null;
        if (!(readyFrameJob && pushAnnounced(runner, node))) {
            submitBusy(runner, node, readyFrameJob);
        }
    }

    /** Returns false, with the node untouched, unless the thread's deque has room and the scheduler is not closing. */
    private boolean pushAnnounced(Runner runner, Node node) {
        WorkDeque<Node> deque = runner.deque;
        if (deque == null || deque.isFull()) {
            return false;
        }
        try {
            deque.announce();
            if (graph.shutdown.isClosing()) {
                return false;
            }
            // Nobody has the handle yet, so no cancellation can race with this.
            node.setStateRelease(Node.inLane(Node.READY, Lane.FRAME));
            if (runner.nestedJobs == 0) {
                deque.pushInOrder(node);
            } else {
                deque.push(node);
            }
        } finally {
            deque.endAnnouncement();
        }
        graph.frameLane.searchers.workAddedAndFenced();
        return true;
    }

    private void submitBusy(Runner runner, Node node, boolean readyFrameJob) {
        boolean leavingFences = runner.entries == 0;
        graph.enter(runner);
        try {
            if (isClosedTo(runner)) {
                // Its scope and its group already count on it.
                graph.failures.recordCancellation(node);
                graph.finish(runner, node);
                throw refusal();
            }
            if (!readyFrameJob) {
                graph.release(runner, node);
                graph.settle(runner);
                return;
            }
            node.setStateRelease(Node.inLane(Node.READY, Lane.FRAME));
            graph.frameLane.add(runner, node, runner.nestedJobs == 0);
            if (!runner.finishing.isEmpty()) {
                graph.settle(runner);
            }
        } finally {
            graph.leave(runner);
        }
        // Waking needs a fence between the entry and the look for sleepers, and that of turning idle serves.
        if (leavingFences) {
            graph.frameLane.searchers.workAddedAndFenced();
        } else {
            graph.frameLane.searchers.workAdded();
        }
    }

    private boolean isClosedTo(Runner runner) {
        return runner.nestedJobs == 0 && graph.shutdown.isClosing();
    }

    private RejectedExecutionException refusal() {
        return new RejectedExecutionException("Scheduler '" + graph.settings.name() + "' is closed.");
    }
}
