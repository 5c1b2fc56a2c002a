package dev.orrery.jobs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The ready frame jobs: a deque for each worker and each thread that owns a scope, and one queue for all others. */
final class FrameLane {
    private static final int DEQUE_CAPACITY = 256;
    /** Every search looks at every deque, so only this many threads other than the workers get one. */
    private static final int MOST_LENT_DEQUES = 8;
    /** A thread takes an old job first this often, so that jobs that keep scheduling jobs cannot starve it. */
    private static final int FAIRNESS_TURNS = 64;

    final Searchers searchers;

    private final Graph graph;
    private final int workers;
    private final SharedQueue submissions;
    /** The threads that have the deques after the workers'. */
    private final List<Thread> borrowers = new ArrayList<>();

    private volatile WorkDeque<Node>[] deques;

    @SuppressWarnings("unchecked")
    FrameLane(Graph graph, Settings settings) {
        this.graph = graph;
        workers = settings.workers();
        searchers = new Searchers(this, settings);
        submissions = new SharedQueue(settings.queueCapacity());
        WorkDeque<Node>[] ofWorkers = (WorkDeque<Node>[]) new WorkDeque<?>[workers];
        Arrays.setAll(ofWorkers, unused -> new WorkDeque<>(DEQUE_CAPACITY));
        deques = ofWorkers;
    }

    void startWorkers() {
        for (int i = 0; i < workers; i++) {
            graph.shutdown.startThread("worker-" + (i + 1), new Worker(graph, deques[i], i));
        }
    }

    /** Gives the calling thread a deque, if one is left or its last owner has ended. Each thread asks once. */
    synchronized void lendDeque(Runner runner) {
        runner.wantsDeque = false;
        int index = 0;
        // Seeing a thread dead orders all its writes before the next owner's.
        while (index < borrowers.size() && borrowers.get(index).isAlive()) {
            index++;
        }
        if (index == MOST_LENT_DEQUES) {
            return;
        }
        if (index == borrowers.size()) {
            WorkDeque<Node>[] more = Arrays.copyOf(deques, workers + index + 1);
            more[workers + index] = new WorkDeque<>(DEQUE_CAPACITY);
            borrowers.add(runner.thread);
            deques = more;
        }
        borrowers.set(index, runner.thread);
        runner.deque = deques[workers + index];
    }

    /** Queues a ready node, and wakes a thread for it if need be. Follow it with {@link Graph#settle}. */
    void publish(Runner runner, Node node) {
        add(runner, node, false);
        searchers.workAdded();
    }

    /**
     * Queues a ready node, or fails it if the queue cannot grow. The caller must then tell the {@link #searchers}, and
     * {@link Graph#settle}.
     *
     * @param inOrder whether this thread should run it after what it queued earlier, as it does outside of jobs
     */
    void add(Runner runner, Node node, boolean inOrder) {
        try {
            addEntry(runner, node, inOrder);
        } catch (OutOfMemoryError full) {
            if (node.claim(Lane.FRAME, Node.CLAIMED)) {
                graph.failUnstarted(runner, node, full);
            }
        }
    }

    /** Queues an entry for one more helper of an open parallel job. */
    void invite(Runner runner, ParallelNode node) {
        addEntry(runner, node, false);
        searchers.helpWanted();
    }

    private void addEntry(Runner runner, Node node, boolean inOrder) {
        WorkDeque<Node> own = runner.deque;
        if (own == null) {
            submissions.add(node);
        } else if (inOrder) {
            own.pushInOrder(node);
        } else {
            own.push(node);
        }
    }

    /** For a thread that stops looking for frame work: it may hold a job, or others may count on its search. */
    void handOn(Runner runner) {
        publishNext(runner);
        searchers.end(runner);
    }

    void publishNext(Runner runner) {
        Node next = runner.takeNext();
        if (next != null) {
            next.setStateRelease(Node.inLane(Node.READY, Lane.FRAME));
            publish(runner, next);
            graph.settle(runner);
        }
    }

    /** Runs the caller's next job, or acts on one queue entry. Returns false if it found neither. */
    boolean runOne(Runner runner) {
        Node node = null;
        Node next = runner.next;
        if ((++runner.turn & (FAIRNESS_TURNS - 1)) == 0) {
            node = findOld(runner);
        }
        if (node == null && next != null) {
            runner.next = null;
            graph.execution.runClaimed(runner, next, Lane.FRAME, true);
            return true;
        }
        node = node != null ? node : find(runner);
        if (node == null) {
            return false;
        }
        handOn(runner);
        graph.execution.run(runner, node, Lane.FRAME, true);
        runner.resetSpin();
        return true;
    }

    private @Nullable Node find(Runner runner) {
        WorkDeque<Node> own = runner.deque;
        Node node = own == null ? null : own.take();
        node = node != null ? node : submissions.poll();
        return node != null ? node : steal(runner, runner.victim);
    }

    /** Starts at the shared queue and at each deque in turn, the thread's own too. */
    private @Nullable Node findOld(Runner runner) {
        int start = (runner.turn >>> Integer.numberOfTrailingZeros(FAIRNESS_TURNS)) % (deques.length + 1);
        Node node = start == deques.length ? null : steal(runner, start);
        return node != null ? node : submissions.poll();
    }

    private @Nullable Node steal(Runner runner, int start) {
        WorkDeque<Node>[] all = deques;
        for (int i = 0; i < all.length; i++) {
            int victim = start + i < all.length ? start + i : start + i - all.length;
            WorkDeque<Node> deque = all[victim];
            Node node = deque.isEmpty() ? null : deque.steal();
            if (node != null) {
                if (deque != runner.deque) {
                    runner.victim = victim;
                    runner.countSteal();
                }
                return node;
            }
        }
        return null;
    }

    boolean hasWork() {
        for (WorkDeque<Node> deque : deques) {
            if (deque.hasOrExpectsItem()) {
                return true;
            }
        }
        return !submissions.isEmpty();
    }

    /** Returns a number that grows as threads other than the workers queue jobs, and as their deques are emptied. */
    long outsideTraffic() {
        WorkDeque<Node>[] all = deques;
        long traffic = submissions.addedCount();
        for (int i = workers; i < all.length; i++) {
            traffic += all[i].traffic();
        }
        return traffic;
    }

    void peekAll(Consumer<Node> visitor) {
        submissions.peekAll(visitor);
        for (WorkDeque<Node> deque : deques) {
            deque.peekAll(visitor);
        }
    }
}
