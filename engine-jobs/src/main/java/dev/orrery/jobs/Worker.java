package dev.orrery.jobs;

/** A worker's loop: it runs frame jobs, searches for a while when there are none, and then parks. */
final class Worker extends LaneThread {
    private final WorkDeque<Node> deque;
    private final int index;
    private final IdleBackoff backoff;

    Worker(Graph graph, WorkDeque<Node> deque, int index) {
        super(graph);
        this.deque = deque;
        this.index = index;
        // A worker that never spins has no use for the clock.
        backoff = new IdleBackoff(graph.settings.spinNanos() > 0 ? System::nanoTime : () -> 0);
    }

    @Override
    void begin(Runner runner) {
        runner.isWorker = true;
        runner.wantsDeque = false;
        runner.deque = deque;
        runner.victim = index;
    }

    @Override
    boolean step(Runner runner) {
        boolean inTheWay = isInTheWay(runner);
        if (!inTheWay && graph.frameLane.runOne(runner)) {
            backoff.ranOne();
            return true;
        }
        Searchers searchers = graph.frameLane.searchers;
        graph.frameLane.publishNext(runner);
        long gap = inTheWay ? backoff.stepBack() : backoff.nextGap();
        if (searchers.isCrowded()) {
            park(runner);
        } else {
            searchers.begin(runner);
            if (gap >= IdleBackoff.YIELDING_GAP) {
                Runner.giveWay();
            }
            if (!runner.spin(graph.settings.spinNanos(), gap) && !keepsWatch()) {
                park(runner);
            }
        }
        backoff.looksAgain();
        return false;
    }

    /** Returns whether the worker is taking tiny jobs from a thread that is busy with the same queue. */
    private boolean isInTheWay(Runner runner) {
        return backoff.ranTinyJobs() && backoff.noticesChange(graph.frameLane.outsideTraffic() - runner.steals());
    }

    private void park(Runner runner) {
        FrameLane lane = graph.frameLane;
        deque.forgetStolen();
        runner.resetSpin();
        lane.searchers.aboutToPark(runner);
        try {
            if (!lane.hasWork()) {
                graph.shutdown.parkUnlessStopped(runner);
            }
        } finally {
            lane.searchers.wokeUp(runner);
        }
        // With no core to spare, the worker lets the threads that have one go on. It counts as searching meanwhile, so
        // no further worker is woken. If those threads are blocked, it gets the core back at once.
        if (lane.searchers.isCrowded()) {
            Runner.giveWay();
        }
    }

    /**
     * A thread that runs its own small jobs before a worker gets to them would pay for waking that worker again and
     * again. So the last worker awake spins on for as long as other threads keep scheduling.
     */
    boolean keepsWatch() {
        return graph.settings.spinNanos() > 0
                && backoff.noticesChange(graph.frameLane.outsideTraffic())
                && graph.frameLane.searchers.awakeWorkers() <= 1;
    }
}
