package dev.orrery.jobs;

import java.time.Duration;
import java.util.Objects;

/** How a thread waits for a node: it helps, then spins, then parks. */
final class Waiting {
    /** No time limit. */
    static final long FOREVER = Long.MAX_VALUE;

    private final Graph graph;

    Waiting(Graph graph) {
        this.graph = graph;
    }

    /** Checks a user's time limit, and returns it in nanoseconds. From 292 years on, that is {@link #FOREVER}. */
    static long nanosOf(Duration limit) {
        if (Objects.requireNonNull(limit, "The time limit is null.").isNegative()) {
            throw new IllegalArgumentException("A time limit must not be negative, but is " + limit + ".");
        }
        return limit.toSeconds() >= FOREVER / 1_000_000_000 ? FOREVER : limit.toNanos();
    }

    /** Returns whether the target became final in time, and throws if it did so and did not succeed. */
    boolean complete(Node target, long limitNanos) {
        Runner runner = graph.runners.current();
        refuseInsideJob(
                runner,
                limitNanos == FOREVER ? "complete()" : "tryComplete()",
                "Make it a dependency, or continue with it through scheduleContinuing.");
        if (target.isFinal()) {
            target.throwIfFailed();
            return true;
        }
        // The target's scope may go through any number of rounds before this thread looks again.
        target.pin(1);
        runner.completing = target;
        try {
            graph.enter(runner);
            try {
                helpUntilFinal(runner, target, limitNanos);
            } finally {
                stopHelping(runner);
            }
            if (!target.isFinal()) {
                return false;
            }
            target.throwIfFailed();
            return true;
        } finally {
            runner.completing = null;
            target.pin(-1);
        }
    }

    /** A job that helps with unrelated jobs buries itself under them, and one of those may be waiting for it. */
    static void refuseInsideJob(Runner runner, String call, String advice) {
        if (runner.nestedJobs > 0) {
            throw new IllegalStateException(
                    call + " was called inside a job of the same scheduler, where waiting can deadlock. " + advice);
        }
    }

    /** The caller has entered the graph, and ends one or more of these calls with {@link #stopHelping}. */
    void helpUntilFinal(Runner runner, Node target, long limitNanos) {
        MainLane mainLane = graph.mainLane;
        boolean main = mainLane.beginWait(runner.thread);
        boolean limited = limitNanos != FOREVER;
        // A job that has started cannot be left at the limit, so a limited wait runs only what nobody else would.
        boolean helps = !limited || graph.settings.workers() == 0;
        long start = limited ? System.nanoTime() : 0;
        long left = limitNanos;
        int turnsWithoutLook = 0;
        boolean near = true;
        while (!target.isFinal()) {
            runner.putInterruptAside();
            boolean ran = false;
            if (main && mainLane.needsLook()) {
                boolean due = limited || ++turnsWithoutLook > mainLane.turnsBetweenLooks();
                near = near && (due || mainLane.isNear(runner, target));
                if (due || near) {
                    turnsWithoutLook = 0;
                    ran = mainLane.runNeededBy(runner, target);
                }
            }
            if (!ran && !(helps && graph.frameLane.runOne(runner)) && !runner.spin(graph.settings.spinNanos(), 0)) {
                park(runner, target, main, helps, left);
            }
            if (limited) {
                left = limitNanos - (System.nanoTime() - start);
                if (left <= 0) {
                    break;
                }
            }
        }
        runner.resetSpin();
    }

    private void park(Runner runner, Node target, boolean main, boolean helps, long limitNanos) {
        FrameLane frameLane = graph.frameLane;
        MainLane mainLane = graph.mainLane;
        watch(runner, target);
        try {
            if (helps) {
                frameLane.searchers.aboutToPark(runner);
            }
            if (main) {
                mainLane.sleepers.register(runner.inMainLane);
            }
            if (!target.isFinal() && !(helps && frameLane.hasWork()) && !(main && mainLane.needsLook())) {
                graph.parkIdle(runner, limitNanos);
            }
        } finally {
            if (main) {
                mainLane.sleepers.remove(runner.inMainLane);
            }
            frameLane.searchers.wokeUp(runner);
            unwatch(runner, target);
        }
    }

    /** Leaves the graph, and passes on the work that the caller readied, or was woken for, and did not run. */
    void stopHelping(Runner runner) {
        try {
            graph.frameLane.handOn(runner);
            WorkDeque<Node> own = runner.deque;
            if (own != null) {
                own.forgetStolen();
            }
            runner.restoreInterrupt();
        } finally {
            graph.leave(runner);
        }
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
                    runner.park(FOREVER);
                }
                unwatch(runner, target);
            }
        }
        runner.resetSpin();
        runner.restoreInterrupt();
        runner.swapInterrupt(ofOuterWait);
    }

    /** Each node lists its own waiters, so that neither many handles nor many waiters make a wake-up slow. */
    private void watch(Runner runner, Node target) {
        synchronized (this) {
            runner.awaiting = target;
            target.waiters = runner.atNode.join(target.waiters);
        }
        if (!target.isAwaited()) {
            target.markAwaited();
            graph.mainLane.graphChanged();
        }
    }

    private synchronized void unwatch(Runner runner, Node target) {
        if (runner.atNode.isListed()) {
            target.waiters = runner.atNode.leave(target.waiters);
        }
        runner.awaiting = null;
    }

    synchronized void wakeWaitersOf(Node node) {
        for (Sleeper waiter = node.waiters; waiter != null; waiter = node.waiters) {
            node.waiters = waiter.leave(waiter);
            waiter.runner.wake();
        }
    }
}
