package dev.orrery.jobs;

import org.jctools.queues.atomic.MpmcAtomicArrayQueue;

/** {@link Jobs#parallelFor}: a parallel node that its caller opens, works on and waits for. */
final class BlockingLoops {
    /** More loops than this at once, over all threads and depths of nesting, allocate their nodes. */
    private static final int SPARE_NODES = 128;

    private final Graph graph;
    private final MpmcAtomicArrayQueue<ParallelNode> spare = new MpmcAtomicArrayQueue<>(SPARE_NODES);

    BlockingLoops(Graph graph) {
        this.graph = graph;
    }

    void run(JobOptions options, int length, ParallelJob job) {
        Runner runner = graph.admit();
        try {
            Frame caller = runner.stack.top();
            JobGroup group = caller.group;
            Position position = group == null ? null : group.addBlockingLoop(caller);
            ParallelNode node = spare.relaxedPoll();
            if (node == null) {
                node = new ParallelNode(graph);
                node.blocking = true;
            }
            node.setLength(length, null);
            node.prepare(Node.PARALLEL, options, job, position, 0);
            runner.count(Runner.JOBS);
            Lane lane = caller.lane == Lane.BACKGROUND ? Lane.BACKGROUND : Lane.FRAME;
            if (graph.execution.runBatches(runner, node, lane, true)) {
                graph.finish(runner, node);
            } else {
                graph.waiting.awaitWithoutHelping(runner, node);
            }
            node.awaitRetired();
            Failure failure = node.failure();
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
