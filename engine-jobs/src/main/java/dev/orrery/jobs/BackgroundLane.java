package dev.orrery.jobs;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The threads for long jobs. One starts whenever a job arrives and none is idle, up to the limit. */
final class BackgroundLane {
    private final Graph graph;
    /** Background jobs are long, so a lock costs them little. */
    private final ReadyQueue queue = new ReadyQueue(Lane.BACKGROUND);

    private final Sleepers sleepers = new Sleepers();
    private volatile int threads;

    BackgroundLane(Graph graph) {
        this.graph = graph;
    }

    /** Queues all the nodes before any thread can take one, so that they start in order. */
    void publish(Runner runner, NodeList held) {
        int added;
        synchronized (queue) {
            added = queue.addHeld(runner, held);
        }
        findThreads(runner, added);
    }

    /** Queues an entry for one more helper of an open parallel job. */
    void invite(Runner runner, ParallelNode node) {
        synchronized (queue) {
            queue.add(node);
        }
        findThreads(runner, 1);
    }

    private void findThreads(Runner runner, int wanted) {
        for (int i = 0; i < wanted; i++) {
            if (sleepers.wakeOne()) {
                continue;
            }
            if (threads == graph.settings.backgroundThreads()) {
                return;
            }
            // The thread factory is user code, and starting a thread is slow.
            runner.wantsNext = false;
            graph.frameLane.handOn(runner);
            Throwable refusal = startAnother();
            if (refusal != null) {
                if (threads == 0) {
                    for (Node node = claimNext(); node != null; node = claimNext()) {
                        graph.failUnstarted(runner, node, refusal);
                    }
                }
                return;
            }
        }
    }

    /** Returns why a thread could not be started, or null. */
    private synchronized @Nullable Throwable startAnother() {
        try {
            if (threads < graph.settings.backgroundThreads()) {
                graph.shutdown.startThread("background-" + (threads + 1), new BackgroundThread());
                threads++;
            }
            return null;
        } catch (RuntimeException | Error refusal) {
            return refusal;
        }
    }

    /** Takes the next job that has not started, for the caller to end without running it. */
    @Nullable
    Node claimNext() {
        for (Node node = poll(); node != null; node = poll()) {
            if (node.claim(Lane.BACKGROUND, Node.CLAIMED)) {
                return node;
            }
            if (node instanceof ParallelNode parallel) {
                parallel.entryTaken();
            }
        }
        return null;
    }

    private @Nullable Node poll() {
        synchronized (queue) {
            return queue.poll();
        }
    }

    boolean hasWork() {
        synchronized (queue) {
            return queue.size() > 0;
        }
    }

    void peekAll(Consumer<Node> visitor) {
        synchronized (queue) {
            queue.peekAll(visitor);
        }
    }

    private final class BackgroundThread extends LaneThread {
        BackgroundThread() {
            super(BackgroundLane.this.graph);
        }

        @Override
        void begin(Runner runner) {
            runner.wantsDeque = false;
        }

        @Override
        boolean step(Runner runner) {
            Node node = poll();
            if (node != null) {
                graph.execution.run(runner, node, Lane.BACKGROUND, false);
                return true;
            }
            sleepers.register(runner.inLane);
            if (!hasWork()) {
                graph.shutdown.parkUnlessStopped(runner);
            }
            sleepers.remove(runner.inLane);
            return false;
        }
    }
}
