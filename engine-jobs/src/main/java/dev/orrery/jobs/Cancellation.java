package dev.orrery.jobs;

/** {@link JobHandle#cancel}: takes from a node whatever no thread has started. Any thread may call it. */
final class Cancellation {
    private final Graph graph;

    Cancellation(Graph graph) {
        this.graph = graph;
    }

    boolean cancel(Node node) {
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
                node.fail(Failure.cancelled(node));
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
            node.fail(Failure.cancelled(node));
        }
        if (node.leave()) {
            graph.finish(runner, node);
        }
        return dropped;
    }
}
