package dev.orrery.jobs;

/** How a thread waits for a node: it helps, then spins, then parks. */
final class Waiting {
    private final Graph graph;
    private final Sleepers waiters = new Sleepers();

    Waiting(Graph graph) {
        this.graph = graph;
    }

    void complete(Node target) {
        refuseInsideJob("complete()", "Make it a dependency, or continue with it through scheduleContinuing.");
        if (target.isFinal()) {
            return;
        }
        Runner runner = graph.enter();
        try {
            helpUntilFinal(runner, target);
        } finally {
            stopHelping(runner);
        }
    }

    /** A job that helps with unrelated jobs buries itself under them, and one of those may be waiting for it. */
    void refuseInsideJob(String call, String advice) {
        if (graph.runners.current().nestedJobs > 0) {
            throw new IllegalStateException(
                    call + " was called inside a job of the same scheduler, where waiting can deadlock. " + advice);
        }
    }

    /** The caller has entered the graph, and ends one or more of these calls with {@link #stopHelping}. */
    void helpUntilFinal(Runner runner, Node target) {
        if (target.isFinal()) {
            return;
        }
        MainLane mainLane = graph.mainLane;
        boolean main = mainLane.beginWait(runner.thread);
        while (!target.isFinal()) {
            runner.putInterruptAside();
            Node node = main ? mainLane.pollNeededBy(target) : null;
            if (node != null) {
                graph.frameLane.handOn(runner);
                graph.execution.run(runner, node, Lane.MAIN, false);
                runner.resetSpin();
            } else if (!graph.frameLane.runOne(runner) && !runner.spin(graph.settings.spinNanos(), 0)) {
                park(runner, target, main);
            }
        }
        runner.resetSpin();
    }

    private void park(Runner runner, Node target, boolean main) {
        FrameLane frameLane = graph.frameLane;
        MainLane mainLane = graph.mainLane;
        watch(runner, target);
        frameLane.sleepers.register(runner);
        if (main) {
            mainLane.sleepers.register(runner);
        }
        if (!target.isFinal() && !frameLane.hasWork() && !(main && mainLane.needsLook())) {
            graph.rest(runner);
            runner.park();
            runner.toggleBusy();
        }
        if (main) {
            mainLane.sleepers.remove(runner);
        }
        frameLane.sleepers.remove(runner);
        unwatch(runner);
    }

    /** Leaves the graph, and passes on the work that the caller readied, or was woken for, and did not run. */
    void stopHelping(Runner runner) {
        graph.frameLane.handOn(runner);
        runner.restoreInterrupt();
        graph.leave(runner);
    }

    /** Waits for a node that other threads are running right now. */
    void awaitWithoutHelping(Runner runner, Node target) {
        boolean ofOuterWait = runner.swapInterrupt(false);
        // The thread may have been spinning when it found the job that it is in, and that time does not count here.
        runner.resetSpin();
        while (!target.isFinal()) {
            if (!runner.spin(graph.settings.spinNanos(), 0)) {
                watch(runner, target);
                if (!target.isFinal()) {
                    runner.park();
                }
                unwatch(runner);
            }
        }
        runner.resetSpin();
        runner.restoreInterrupt();
        runner.swapInterrupt(ofOuterWait);
    }

    private void watch(Runner runner, Node target) {
        runner.awaiting = target;
        waiters.register(runner);
        if (!target.isAwaited()) {
            target.markAwaited();
            graph.mainLane.graphChanged();
        }
    }

    private void unwatch(Runner runner) {
        waiters.remove(runner);
        runner.awaiting = null;
    }

    void wakeWaitersOf(Node node) {
        waiters.wakeThoseAwaiting(node);
    }
}
