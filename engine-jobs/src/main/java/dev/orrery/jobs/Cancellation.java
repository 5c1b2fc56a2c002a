package dev.orrery.jobs;

/** {@link JobHandle#cancel}: takes from a node whatever no thread has started. Any thread may call it. */
final class Cancellation {
    private final Graph graph;

    Cancellation(Graph graph) {
        this.graph = graph;
    }

    /** A job that learns of its cancellation may leave its work half done, so from then on it cannot succeed. */
    static boolean tellCaller() {
        ActivationStack stack = ActivationStack.currentIfAny();
        Node job = stack == null ? null : stack.runningJob();
        if (job == null || !(job.isCancelRequested() || job.graph.shutdown.isDroppingBacklog())) {
            return false;
        }
        if (job.failure() == null) {
            job.graph.failures.recordCancellation(job);
        }
        return true;
    }

    boolean cancel(Node node) {
        node.requestCancellation();
        Runner runner = graph.enter();
        try {
            return node.kind == Node.EXTERNAL ? graph.bridge.cancel(runner, node) : cancelUnstarted(runner, node);
        } finally {
            graph.leave(runner);
        }
    }

    /** Looks again whenever the node moves on, which it does only a few times. */
    private boolean cancelUnstarted(Runner runner, Node node) {
        Lane lane = node.options.lane;
        while (true) {
            int state = node.state();
            if (state == Node.WAITING || state == Node.MEASURING) {
                if (node.changeState(state, Node.CANCELLED)) {
                    return true;
                }
            } else if (state == Node.HELD) {
                Runner.giveWay();
            } else if (state != Node.inLane(Node.READY, lane)) {
                return node instanceof ParallelNode parallel && cancelBatches(runner, parallel);
            } else if (node.claim(lane, Node.CLAIMED)) {
                graph.failures.recordCancellation(node);
                graph.finish(runner, node);
                return true;
            }
        }
    }

    private boolean cancelBatches(Runner runner, ParallelNode node) {
        if (!node.join(node.options.lane)) {
            return false;
        }
        boolean dropped = node.dropBatches();
        if (dropped) {
            graph.failures.recordCancellation(node);
        }
        if (node.leave()) {
            graph.finish(runner, node);
        }
        return dropped;
    }
}
