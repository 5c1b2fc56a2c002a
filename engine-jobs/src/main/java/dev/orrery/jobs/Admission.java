package dev.orrery.jobs;

import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Lets new work into the graph, or refuses it because the scheduler is closing. Any thread may call it. */
final class Admission {
    /*
     * A thread turns busy and then reads `closing`; the closer does the reverse. So either the work is refused, or
     * closing waits for it. Turning busy and idle costs two fences, which a node that only gains edges is spared:
     * closing cannot end while its dependency is unfinished, and the thread that finishes that one is busy.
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
        if (isClosedTo(runner)) {
            throw refusal();
        }
        return runner;
    }

    /** Adds a user's prepared node, which waits for up to two others. It may have finished when this returns. */
    void submit(Runner runner, Node node, @Nullable Node a, @Nullable Node b) {
        if (graph.waitsFor(node, a, b)) {
            return;
        }
        boolean leavingFences = runner.entries == 0;
        graph.enter(runner);
        try {
            if (isClosedTo(runner)) {
                // Its scope and its group already count on it.
                node.fail(Failure.cancelled(node));
                graph.finish(runner, node);
                throw refusal();
            }
            if (node.kind > Node.CONTINUING || node.failure() != null || node.options.lane != Lane.FRAME) {
                graph.release(runner, node);
                graph.settle(runner);
                return;
            }
            // Nobody has the handle yet, so no cancellation can race with this.
            node.setStateRelease(Node.inLane(Node.READY, Lane.FRAME));
            graph.frameLane.add(runner, node);
        } finally {
            graph.leave(runner);
        }
        // Waking needs a fence between the entry and the look for sleepers, and that of turning idle serves.
        Sleepers sleepers = graph.frameLane.sleepers;
        if (!leavingFences || sleepers.count() > 0) {
            sleepers.wakeOne();
        }
    }

    private boolean isClosedTo(Runner runner) {
        return runner.nestedJobs == 0 && graph.shutdown.isClosing();
    }

    private RejectedExecutionException refusal() {
        return new RejectedExecutionException("Scheduler '" + graph.settings.name() + "' is closed.");
    }
}
