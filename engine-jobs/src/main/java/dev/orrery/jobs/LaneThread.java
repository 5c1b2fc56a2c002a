package dev.orrery.jobs;

import org.jspecify.annotations.Nullable;

/** What one of a scheduler's own threads does from its start until the scheduler stops. */
abstract class LaneThread implements Runnable {
    final Graph graph;

    LaneThread(Graph graph) {
        this.graph = graph;
    }

    /** Called once, on the thread. */
    void begin(Runner runner) {}

    /** Runs a job, or waits for one for a while. Returns whether it ran one. */
    abstract boolean step(Runner runner);

    @Override
    public final void run() {
        @Nullable Runner runner = null;
        while (!graph.shutdown.isStopped()) {
            try {
                if (runner == null) {
                    runner = graph.enter();
                    begin(runner);
                }
                if (step(runner)) {
                    // An interrupt that one job leaves behind is not meant for the next.
                    boolean unused = Thread.interrupted();
                }
            } catch (OutOfMemoryError full) {
                // A thread allocates as it starts, and the JVM as it links a call. No job is in hand at such a time.
                Runner.giveWay();
            }
        }
        if (runner != null) {
            graph.leave(runner);
        }
    }
}
