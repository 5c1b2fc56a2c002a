package dev.orrery.jobs;

import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs the user's code of a node on the calling thread, with its activation, its timing and its failure. */
final class Execution {
    private final Graph graph;

    volatile @Nullable JobTracer tracer;

    Execution(Graph graph) {
        this.graph = graph;
    }

    /**
     * Acts on a queue entry of a lane. With {@code keepNext}, one frame job that this readies is left in
     * {@link Runner#next} rather than published, and the caller must run it or hand it on.
     */
    void run(Runner runner, Node node, Lane lane, boolean keepNext) {
        if (node.claim(lane, Node.HELD)) {
            runClaimed(runner, node, lane, keepNext);
        } else if (node instanceof ParallelNode parallel) {
            parallel.entryTaken();
            if (parallel.join(lane) && runBatches(runner, parallel, lane, false)) {
                finish(runner, node, keepNext);
            }
        }
    }

    /** As {@link #run}, for a node that the caller holds. */
    void runClaimed(Runner runner, Node node, Lane lane, boolean keepNext) {
        if (graph.shutdown.isDroppingBacklog()) {
            node.setStateRelease(Node.CLAIMED);
            graph.shutdown.drop(runner, node);
            return;
        }
        runner.countJob();
        boolean ended = node.kind == Node.PARALLEL
                ? runBatches(runner, (ParallelNode) node, lane, true)
                : runSingle(runner, node, lane);
        if (ended) {
            finish(runner, node, keepNext);
        }
    }

    private void finish(Runner runner, Node node, boolean keepNext) {
        runner.wantsNext = keepNext;
        graph.finish(runner, node);
        runner.wantsNext = false;
    }

    /** Returns whether the node has ended, rather than continued. */
    private boolean runSingle(Runner runner, Node node, Lane lane) {
        node.setStateRelease(Node.CLAIMED);
        Activation activation = runner.beginJob(node, lane);
        JobTracer tracing = tracer;
        boolean timed = tracing != null || activation.isTimed();
        long start = timed ? System.nanoTime() : 0;
        Node continuation = null;
        JobEvent event = null;
        try {
            event = FlightRecording.isOn() ? JobEvent.beginIn(activation) : null;
            Object work = Objects.requireNonNull(node.work());
            if (node.kind == Node.SINGLE) {
                ((Job) work).run();
            } else {
                continuation = graph.nodeOf(((ContinuingJob) work).run());
            }
        } catch (Throwable thrown) {
            graph.failures.record(node, thrown);
        }
        if (event != null) {
            commit(event, activation, node, 1);
        }
        if (timed) {
            long end = System.nanoTime();
            report(tracing, activation, node, start, end, 1, end - start, true);
        }
        runner.endJob(activation);
        return continuation == null || !continueWith(runner, node, continuation);
    }

    private boolean continueWith(Runner runner, Node node, Node continuation) {
        // Name the edge, fence, then search: of two jobs that continue with each other, at least one sees the cycle.
        node.first = continuation;
        VarHandle.fullFence();
        try {
            if (runner.cycles().waitsFor(continuation, node)) {
                throw new IllegalStateException("Job '" + node.name() + "' continued with '" + continuation.name()
                        + "', which waits for that same job. Return a handle that does not depend on it.");
            }
        } catch (IllegalStateException | OutOfMemoryError refusal) {
            node.first = null;
            graph.failures.record(node, refusal);
            return false;
        }
        node.expect(1);
        graph.addEdge(runner, node, continuation, true);
        graph.settle(runner);
        return true;
    }

    /** Takes part in a parallel job that the caller claimed or joined. Returns true to the last one out. */
    boolean runBatches(Runner runner, ParallelNode node, Lane lane, boolean opens) {
        Activation activation = runner.beginJob(node, lane);
        JobTracer tracing = tracer;
        boolean timed = tracing != null || activation.isTimed();
        long start = timed ? System.nanoTime() : 0;
        if (opens) {
            open(node, lane);
        }
        int batches = 0;
        long end = start;
        long longest = 0;
        JobEvent event = null;
        try {
            invite(runner, node, lane);
            event = FlightRecording.isOn() ? JobEvent.beginIn(activation) : null;
            ParallelJob job = (ParallelJob) Objects.requireNonNull(node.work());
            for (int from = node.claimBatch(); from >= 0; from = node.claimBatch()) {
                if (!node.blocking && graph.shutdown.isDroppingBacklog()) {
                    node.dropBatches();
                    graph.failures.recordCancellation(node);
                    break;
                }
                batches++;
                activation.beginBatch(from);
                job.run(from, from + Math.min(node.batchSize, node.length - from));
                if (tracing != null) {
                    long now = System.nanoTime();
                    longest = Math.max(longest, now - end);
                    end = now;
                }
            }
        } catch (Throwable thrown) {
            node.dropBatches();
            graph.failures.record(node, thrown);
        }
        if (event != null && (opens || batches > 0)) {
            commit(event, activation, node, batches);
        }
        if (timed && (opens || batches > 0)) {
            // The time of a blocking loop's caller is already counted, as part of whatever called it.
            report(tracing, activation, node, start, System.nanoTime(), batches, longest, !(opens && node.blocking));
        }
        runner.endJob(activation);
        return node.leave();
    }

    private void open(ParallelNode node, Lane lane) {
        node.readDeferredLength();
        Settings settings = graph.settings;
        node.open(
                lane,
                lane == Lane.FRAME ? settings.workers() : lane == Lane.MAIN ? 0 : settings.backgroundThreads() - 1,
                settings.cores());
    }

    /** Each participant invites two more, so that many threads wake in a tree rather than one after another. */
    private void invite(Runner runner, ParallelNode node, Lane lane) {
        for (int i = 0; i < 2 && node.takeInvitation(); i++) {
            try {
                if (lane == Lane.FRAME) {
                    graph.frameLane.invite(runner, node);
                } else {
                    graph.backgroundLane.invite(runner, node);
                }
            } catch (OutOfMemoryError full) {
                // The job does without that helper.
                node.entryTaken();
            }
        }
    }

    private void commit(JobEvent event, Activation activation, Node node, int batches) {
        try {
            event.commit(activation, node.options, batches);
        } catch (Throwable thrown) {
            graph.failures.deliver("The flight recorder", thrown);
        }
    }

    private void report(
            @Nullable JobTracer tracing,
            Activation activation,
            Node node,
            long start,
            long end,
            int batches,
            long longest,
            boolean counts) {
        JobGroup group = activation.group;
        if (counts && group != null) {
            group.addTime(end - start);
        }
        if (tracing != null) {
            try {
                tracing.ran(node.options.name, node.options.category, start, end, batches, longest);
            } catch (Throwable thrown) {
                graph.failures.deliver("The tracer", thrown);
            }
        }
    }
}
