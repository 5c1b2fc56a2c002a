package dev.orrery.jobs;

import org.jctools.queues.atomic.MpmcAtomicArrayQueue;

/** {@link Jobs#parallelFor}: a parallel node that its caller opens, works on and waits for. */
final class BlockingLoops {
    /** More loops than this at once, over all threads and depths of nesting, allocate their nodes. */
    private static final int SPARE_NODES = 128;

    private final Graph graph;

    // A node keeps to one lane, since it counts on the entries that its earlier loops left there.
    private final MpmcAtomicArrayQueue<ParallelNode> frameSpare = new MpmcAtomicArrayQueue<>(SPARE_NODES);
    private final MpmcAtomicArrayQueue<ParallelNode> backgroundSpare = new MpmcAtomicArrayQueue<>(SPARE_NODES);

    BlockingLoops(Graph graph) {
        this.graph = graph;
    }

    void run(JobOptions options, int length, ParallelJob job) {
        Runner runner = graph.runners.current();
        Activation caller = runner.stack.top();
        JobGroup group = caller.group;
        // This may wait, and a waiting thread does not hold off closing, so it comes before the admission.
        ProgramOrder order = group == null ? null : group.addBlockingLoop(caller);
        Lane lane = caller.lane == Lane.BACKGROUND ? Lane.BACKGROUND : Lane.FRAME;
        MpmcAtomicArrayQueue<ParallelNode> spare = lane == Lane.FRAME ? frameSpare : backgroundSpare;
        runner.stack.reserve();
        graph.admission.admit();
        try {
            ParallelNode node = spare.relaxedPoll();
            if (node == null) {
                node = new ParallelNode(graph);
                node.blocking = true;
            }
            Node callingJob = runner.stack.runningJob();
            node.caller = callingJob;
            node.sequence = callingJob == null ? 0 : callingJob.sequence;
            node.setLength(length, null);
            node.prepare(Node.PARALLEL, options, job, order, 0);
            runner.countJob();
            if (graph.execution.runBatches(runner, node, lane, true)) {
                graph.finish(runner, node);
            } else {
                graph.waiting.awaitWithoutHelping(runner, node);
            }
            node.awaitRetired();
            Failure failure = node.failure();
            node.caller = null;
            node.expire();
            spare.relaxedOffer(node);
            if (failure != null) {
                throw failure.see();
            }
        } finally {
            graph.leave(runner);
        }
    }
}
