package dev.orrery.jobs;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Sends a failure to the handler once it has gone unseen for a while, unless it is on its way to a thread that waits.
 * It has a thread only while there is such a failure.
 */
final class FailureTimer implements Runnable {
    private record Watch(Failure failure, @Nullable JobScope scope, long due) {}

    private final Graph graph;
    /** In the order of their times. */
    private final Map<Failure, Watch> watches = new LinkedHashMap<>();

    private boolean running;

    FailureTimer(Graph graph) {
        this.graph = graph;
    }

    synchronized void watch(Failure failure, @Nullable JobScope scope) {
        watches.put(failure, new Watch(failure, scope, System.nanoTime() + graph.settings.unseenNanos()));
        if (!running) {
            try {
                Thread thread = new Thread(null, this, graph.settings.name() + "-failures", 0, false);
                thread.setDaemon(true);
                thread.start();
                running = true;
            } catch (OutOfMemoryError ignored) {
                // The next failure tries again, and closing reports whatever is left.
            }
        }
    }

    /**
     * The thread waits its time out unless the scheduler is closing, so that a failure in each frame starts just one.
     */
    synchronized void forget(Failure failure) {
        watches.remove(failure);
    }

    synchronized void close() {
        notifyAll();
    }

    @Override
    public void run() {
        try {
            for (List<Watch> due = awaitDue(); due != null; due = awaitDue()) {
                Set<Failure> awaited = awaitedFailures();
                for (Watch watch : due) {
                    if (awaited.contains(watch.failure) || (watch.scope != null && watch.scope.isAwaited())) {
                        postpone(watch);
                    } else {
                        graph.failures.deliverIfUnseen(watch.failure);
                    }
                }
            }
        } catch (OutOfMemoryError full) {
            // The next failure starts another thread, and closing reports whatever is left.
            synchronized (this) {
                running = false;
            }
        }
    }

    /** Returns null, and lets the next failure start a thread, when nothing is left to watch. */
    private synchronized @Nullable List<Watch> awaitDue() {
        while (!watches.isEmpty()) {
            long now = System.nanoTime();
            long left = watches.values().iterator().next().due - now;
            if (left <= 0) {
                List<Watch> due = new ArrayList<>();
                watches.values().stream()
                        .takeWhile(watch -> watch.due - now <= 0)
                        .forEach(due::add);
                return due;
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException ignored) {
                // A handler may have left the flag set. It means nothing to this thread.
            }
        }
        running = false;
        return null;
    }

    private synchronized void postpone(Watch watch) {
        if (watches.remove(watch.failure) != null) {
            watch(watch.failure, watch.scope);
        }
    }

    /** Walks from each waiter's handle along unfinished dependencies, without stopping the graph. */
    private Set<Failure> awaitedFailures() {
        Set<Failure> failures = new HashSet<>();
        Set<Node> found = new HashSet<>();
        ArrayDeque<Node> open = new ArrayDeque<>();
        graph.runners.all().forEach(runner -> add(runner.completing, found, open));
        for (Node node = open.poll(); node != null; node = open.poll()) {
            add(node.first, found, open);
            add(node.second, found, open);
            Failure failure = node.failure();
            if (failure != null) {
                failures.add(failure);
            }
        }
        return failures;
    }

    private static void add(@Nullable Node node, Set<Node> found, ArrayDeque<Node> open) {
        if (node != null && found.add(node)) {
            open.add(node);
        }
    }
}
