package dev.orrery.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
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
    private final List<Runnable> droppedTasks = new ArrayList<>();
    private final ReentrantLock closeLock = new ReentrantLock();
    private volatile boolean closing;
    private volatile boolean stopped;
    private volatile @Nullable Runner closer;
    /** Once it is set, this is what becomes of each job that has not started. */
    private volatile @Nullable Failure dropped;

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

    boolean isDroppingBacklog() {
        return dropped != null;
    }

    /** Ends a job that the caller has claimed, without running it. */
    void drop(Runner runner, Node node) {
        if (node.work() instanceof ExecutorTask job) {
            try {
                synchronized (droppedTasks) {
                    droppedTasks.add(job.task());
                }
                if (job.task() instanceof Future<?> future) {
                    future.cancel(false);
                }
            } catch (Throwable thrown) {
                graph.failures.deliver("Cancelling a task", thrown);
            }
        }
        node.fail(dropped);
        graph.finish(runner, node);
    }

    void wakeCloser() {
        Runner runner = closer;
        if (runner != null) {
            runner.wake();
        }
    }

    /** Parks one of the scheduler's own threads, for which an interrupt means nothing. */
    void parkUnlessStopped(Runner runner) {
        if (!stopped) {
            graph.parkIdle(runner, Waiting.FOREVER);
            runner.forgetInterrupt();
        }
    }

    List<Runnable> closeNow() {
        refuseInsideJob("closeNow()");
        closing = true;
        dropped = Failure.cancelled("Scheduler '" + graph.settings.name() + "' was closed before the job started.");
        wakeCloser();
        close();
        synchronized (droppedTasks) {
            List<Runnable> tasks = List.copyOf(droppedTasks);
            droppedTasks.clear();
            return tasks;
        }
    }

    private void refuseInsideJob(String call) {
        Waiting.refuseInsideJob(graph.runners.current(), call, "Close the scheduler from a thread outside its jobs.");
    }

    void close() {
        refuseInsideJob("close()");
        closeLock.lock();
        try {
            if (stopped) {
                return;
            }
            closing = true;
            Runner runner = graph.enter();
            closer = runner;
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
        graph.failures.close();
    }

    private void finishOrCancelAll(Runner runner) {
        FrameLane frameLane = graph.frameLane;
        MainLane mainLane = graph.mainLane;
        while (true) {
            runner.putInterruptAside();
            if (mainLane.runAny(runner) || frameLane.runOne(runner) || dropBackgroundJob(runner)) {
                continue;
            }
            boolean main = mainLane.isBoundTo(runner.thread);
            frameLane.searchers.aboutToPark(runner);
            mainLane.sleepers.register(runner.inMainLane);
            long activity = graph.runners.activityApartFrom(runner);
            boolean workForCaller = frameLane.hasWork() || (main && mainLane.hasWork());
            boolean stuck = mainLane.hasWork() || graph.bridge.anyPending();
            boolean moving = activity < 0 || graph.backgroundLane.hasWork();
            if (moving && !workForCaller) {
                runner.park(Waiting.FOREVER);
            }
            mainLane.sleepers.remove(runner.inMainLane);
            frameLane.searchers.wokeUp(runner);
            if (!moving && !workForCaller && activity == graph.runners.activityApartFrom(runner)) {
                if (!stuck) {
                    return;
                }
                cancelWhatCannotFinish(runner, main);
            }
        }
    }

    /** The background threads may all be in jobs that end only once a queued task has been cancelled. */
    private boolean dropBackgroundJob(Runner runner) {
        Node node = isDroppingBacklog() ? graph.backgroundLane.claimNext() : null;
        if (node != null) {
            graph.frameLane.handOn(runner);
            drop(runner, node);
        }
        return node != null;
    }

    private void cancelWhatCannotFinish(Runner runner, boolean main) {
        for (Node node : graph.bridge.pending()) {
            graph.bridge.cancel(runner, node);
        }
        while (!main && graph.mainLane.hasWork()) {
            Node node = graph.mainLane.pollAny();
            if (node != null && node.claim(Lane.MAIN, Node.CLAIMED)) {
                graph.failures.recordCancellation(node);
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
