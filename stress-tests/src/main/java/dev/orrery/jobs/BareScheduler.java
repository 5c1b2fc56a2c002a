package dev.orrery.jobs;

import dev.orrery.stress.StartLine;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A real scheduler that starts no thread and never spins, so that a test's own threads can play each part. */
final class BareScheduler {
    private static final int QUEUE_CAPACITY = 2;
    private static final int CORES = 2;

    private static final Thread NEVER_STARTED = new Thread() {
        @Override
        @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It does nothing.
        public void start() {}
    };

    final JobScheduler jobs;

    private final List<Runnable> threadBodies = new CopyOnWriteArrayList<>();
    private final StartLine line = new StartLine();

    BareScheduler() {
        this(0);
    }

    BareScheduler(int workers) {
        jobs = new JobScheduler(new Settings(
                workers,
                1,
                "bare",
                body -> {
                    threadBodies.add(body);
                    return NEVER_STARTED;
                },
                Failures::toUncaughtHandler,
                false,
                0,
                QUEUE_CAPACITY,
                CORES,
                Settings.UNSEEN_NANOS));
    }

    /** Waits for the other actor. A thread's first call on a scheduler takes a lock, so that is done beforehand. */
    void meet() {
        jobs.graph.runners.current();
        line.meet();
    }

    /** Runs the loop of the first thread that the scheduler asked for, until it is closed. */
    void beItsThread() {
        threadBodies.get(0).run();
    }

    /** Does what a thread does with a queue entry for this frame job, whether or not the entry is stale. */
    void run(JobHandle handle) {
        Graph graph = jobs.graph;
        Runner runner = graph.enter();
        graph.execution.run(runner, (Node) handle, Lane.FRAME, false);
        graph.leave(runner);
    }

    /** Runs frame jobs until it finds none. It never waits, so a job that was lost stays pending. */
    void drain() {
        Graph graph = jobs.graph;
        Runner runner = graph.enter();
        boolean found;
        do {
            found = graph.frameLane.runOne(runner);
        } while (found);
        graph.waiting.stopHelping(runner);
    }
}
