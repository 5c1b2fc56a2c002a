package dev.orrery.jobs;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Owns a scheduler's threads, and closes it. */
final class Shutdown {
    /*
     * No counter of unfinished jobs is shared between threads. Instead, every unfinished job is reachable from a queue,
     * from a busy thread, or from a pending completion stage. So the graph stands still when the queues are empty
     * between two readings that find all other threads idle and their activity unchanged. What is left then cannot
     * finish.
     */

    private final Graph graph;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final ReentrantLock closeLock = new ReentrantLock();
    private volatile boolean closing;
    private volatile boolean stopped;
    private volatile @Nullable Thread closer;

    Shutdown(Graph graph) {
        this.graph = graph;
    }

    void startThread(String role, Runnable body) {
        Thread thread = graph.settings.newThread(role, body);
        thread.start();
        threads.add(thread);
    }

    boolean isClosing() {
        return closing;
    }

    boolean isStopped() {
        return stopped;
    }

    void wakeCloser() {
        Thread thread = closer;
        if (thread != null) {
            LockSupport.unpark(thread);
        }
    }

    /** Parks one of the scheduler's own threads, for which an interrupt means nothing. */
    void parkUnlessStopped(Runner runner) {
        if (!stopped) {
            graph.rest(runner);
            runner.park();
            runner.toggleBusy();
            runner.forgetInterrupt();
        }
    }

    void close() {
        graph.waiting.refuseInsideJob("close()", "Close the scheduler from a thread outside its jobs.");
        closeLock.lock();
        try {
            if (stopped) {
                return;
            }
            closing = true;
            Runner runner = graph.enter();
            closer = runner.thread;
            try {
                finishOrCancelAll(runner);
            } finally {
                closer = null;
                graph.waiting.stopHelping(runner);
            }
            stopped = true;
            joinThreads();
        } finally {
            closeLock.unlock();
        }
        graph.failures.deliverUnseen();
    }

    private void finishOrCancelAll(Runner runner) {
        FrameLane frameLane = graph.frameLane;
        MainLane mainLane = graph.mainLane;
        while (true) {
            runner.putInterruptAside();
            boolean main = mainLane.isBoundTo(runner.thread);
            Node mainJob = main ? mainLane.poll() : null;
            if (mainJob != null) {
                frameLane.handOn(runner);
                graph.execution.run(runner, mainJob, Lane.MAIN, false);
                continue;
            }
            if (frameLane.runOne(runner)) {
                continue;
            }
            frameLane.sleepers.register(runner);
            mainLane.sleepers.register(runner);
            long activity = graph.runners.activityApartFrom(runner);
            boolean workForCaller = frameLane.hasWork() || (main && mainLane.hasWork());
            boolean stuck = mainLane.hasWork() || graph.bridge.anyPending();
            boolean moving = activity < 0 || graph.backgroundLane.hasWork();
            if (moving && !workForCaller) {
                runner.park();
            }
            mainLane.sleepers.remove(runner);
            frameLane.sleepers.remove(runner);
            if (!moving && !workForCaller && activity == graph.runners.activityApartFrom(runner)) {
                if (!stuck) {
                    return;
                }
                cancelWhatCannotFinish(runner, main);
            }
        }
    }

    private void cancelWhatCannotFinish(Runner runner, boolean main) {
        for (Node node : graph.bridge.pending()) {
            graph.bridge.cancel(runner, node);
        }
        while (!main && graph.mainLane.hasWork()) {
            Node node = graph.mainLane.poll();
            if (node != null && node.claim(Lane.MAIN, Node.CLAIMED)) {
                node.fail(Failure.cancelled(node));
                graph.finish(runner, node);
            }
        }
    }

    private void joinThreads() {
        boolean interrupted = false;
        threads.forEach(LockSupport::unpark);
        for (Thread thread : threads) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
