package dev.orrery.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The workers, their deques, and the queue into which all other threads put frame jobs. */
final class FrameLane {
    private static final int DEQUE_CAPACITY = 256;
    /** A thread looks at the shared queue first this often, so that jobs that keep scheduling jobs cannot starve it. */
    private static final int FAIRNESS_MASK = 63;

    final Sleepers sleepers = new Sleepers();

    private final Graph graph;
    private final SharedQueue submissions;
    private final List<WorkDeque<Node>> deques = new ArrayList<>();

    FrameLane(Graph graph, Settings settings) {
        this.graph = graph;
        submissions = new SharedQueue(settings.queueCapacity());
        for (int i = 0; i < settings.workers(); i++) {
            deques.add(new WorkDeque<>(DEQUE_CAPACITY));
        }
    }

    void startWorkers() {
        for (int i = 0; i < deques.size(); i++) {
            WorkDeque<Node> deque = deques.get(i);
            graph.shutdown.startThread("worker-" + (i + 1), () -> work(deque));
        }
    }

    void publish(Runner runner, Node node) {
        add(runner, node);
        sleepers.wakeOne();
    }

    /** Queues an entry. The caller must then fence, and wake a sleeper. */
    void add(Runner runner, Node node) {
        WorkDeque<Node> own = runner.deque;
        if (own != null) {
            own.push(node);
        } else {
            submissions.add(node);
        }
    }

    /** For a thread that stops looking for frame work: it may hold a job, or a wake-up that was meant for one. */
    void handOn(Runner runner) {
        publishNext(runner);
        if (sleepers.anyAfterFence() && hasWork()) {
            sleepers.wakeOne();
        }
    }

    private void publishNext(Runner runner) {
        Node next = runner.takeNext();
        if (next != null) {
            next.setStateRelease(Node.inLane(Node.READY, Lane.FRAME));
            publish(runner, next);
        }
    }

    /** Runs the caller's next job, or acts on one queue entry. Returns false if it found neither. */
    boolean runOne(Runner runner) {
        Node node = (++runner.turn & FAIRNESS_MASK) == 0 ? submissions.poll() : null;
        if (node != null) {
            publishNext(runner);
        }
        Node next = runner.takeNext();
        node = node != null || next != null ? node : find(runner);
        if (next != null) {
            graph.execution.runClaimed(runner, next, Lane.FRAME, true);
        } else if (node != null) {
            graph.execution.run(runner, node, Lane.FRAME, true);
        } else {
            return false;
        }
        runner.resetSpin();
        return true;
    }

    private @Nullable Node find(Runner runner) {
        WorkDeque<Node> own = runner.deque;
        Node node = own == null ? null : own.pop();
        node = node != null ? node : submissions.poll();
        return node != null ? node : steal(runner);
    }

    /** Starts with the deque that gave last time. */
    private @Nullable Node steal(Runner runner) {
        int count = deques.size();
        for (int i = 0; i < count; i++) {
            int victim = (runner.victim + i) % count;
            WorkDeque<Node> deque = deques.get(victim);
            Node node = deque.isEmpty() ? null : deque.steal();
            if (node != null) {
                runner.victim = victim;
                runner.count(Runner.STEALS);
                return node;
            }
        }
        return null;
    }

    boolean hasWork() {
        for (int i = 0; i < deques.size(); i++) {
            if (!deques.get(i).isEmpty()) {
                return true;
            }
        }
        return !submissions.isEmpty();
    }

    private void work(WorkDeque<Node> deque) {
        Runner runner = graph.enter();
        runner.deque = deque;
        runner.victim = deques.indexOf(deque) + 1;
        // A worker that never spins has no use for the clock.
        IdleBackoff backoff = new IdleBackoff(graph.settings.spinNanos() > 0 ? System::nanoTime : () -> 0);
        while (!graph.shutdown.isStopped()) {
            if (runOne(runner)) {
                backoff.ranOne();
                // An interrupt that one job leaves behind is not meant for the next.
                boolean unused = Thread.interrupted();
                continue;
            }
            long gap = backoff.nextGap();
            if (gap >= IdleBackoff.YIELDING_GAP) {
                Runner.giveWay();
            }
            if (!runner.spin(graph.settings.spinNanos(), gap) && !keepsWatch(backoff)) {
                deque.forgetStolen();
                sleepers.register(runner);
                if (!hasWork()) {
                    graph.shutdown.parkUnlessStopped(runner);
                }
                sleepers.remove(runner);
            }
            backoff.looksAgain();
        }
        graph.leave(runner);
    }

    /**
     * A thread that runs its own small jobs before a worker gets to them would pay for waking that worker again and
     * again. So the last worker awake spins on for as long as jobs keep passing through the shared queue. A new job
     * still wakes a sleeper if there is one, so this saves the most with a single worker.
     */
    boolean keepsWatch(IdleBackoff backoff) {
        return graph.settings.spinNanos() > 0
                && backoff.noticesChange(submissions.addedCount())
                && sleepers.count() >= deques.size() - 1;
    }

    void peekAll(Consumer<Node> visitor) {
        submissions.peekAll(visitor);
        deques.forEach(deque -> deque.peekAll(visitor));
    }
}
