package dev.orrery.jobs;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Jobs whose handles are recycled together, so that a steady state allocates nothing. Use one for all frames, and call
 * {@link #completeAll()} at each frame's end, which ends a <em>round</em>. The scope holds the handles of nine rounds.
 * Any thread may call any method. {@link JobScheduler#newScope()} makes one.
 */
public final class JobScope implements Jobs {
    final Graph graph;
    final Submitter submitter;
    final NodeRing nodes = new NodeRing(this);

    private final JobScheduler scheduler;
    private final AtomicReference<@Nullable Thread> completing = new AtomicReference<>();

    JobScope(JobScheduler scheduler) {
        this.scheduler = scheduler;
        graph = scheduler.graph;
        submitter = new Submitter(graph, this, null);
    }

    Node newNode() {
        return nodes.take();
    }

    @Override
    public JobScheduler scheduler() {
        return scheduler;
    }

    /**
     * Returns a new group whose handles belong to this scope.
     *
     * @param owner what {@link JobGroup#awaitOwner()} returns to the group's jobs; its text names the group
     */
    public JobGroup newGroup(Object owner) {
        return new JobGroup(this, Objects.requireNonNull(owner, "owner"));
    }

    /**
     * Waits, as {@link JobHandle#complete()} does, for every job of the scope, those that they schedule in it included.
     * That ends the round, whether or not a job failed. A round without jobs does not count towards the expiry of
     * handles.
     *
     * @throws JobFailedException for the earliest scheduled job that failed, with the other failures as suppressed
     *     exceptions; a cancellation is not a failure here
     * @throws IllegalStateException inside a job of the same scheduler, while the caller has a group of the scope
     *     open, or while another thread is in this method
     */
    public void completeAll() {
        Runner runner = graph.runners.current();
        graph.runners.roundEnds(runner);
        Waiting.refuseInsideJob(runner, "completeAll()", "Make the jobs a dependency instead.");
        if (runner.stack.worksForGroupOf(this)) {
            throw new IllegalStateException(
                    "completeAll() was called while a group of the scope is open. Seal it first.");
        }
        if (nodes.taken() > 0) {
            completeRound(runner);
        }
    }

    private void completeRound(Runner runner) {
        if (!completing.compareAndSet(null, Thread.currentThread())) {
            throw new IllegalStateException("Two threads called completeAll() on one scope. Give each its own scope.");
        }
        JobFailedException failure;
        try {
            failure = recycle(awaitAndLock(runner));
        } finally {
            completing.setRelease(null);
        }
        if (failure != null) {
            throw failure;
        }
    }

    boolean isAwaited() {
        return completing.get() != null;
    }

    boolean isAwaitedByCaller() {
        return completing.get() == Thread.currentThread();
    }

    /** Returns the number of nodes in use, once all have retired and no more can be taken. */
    private int awaitAndLock(Runner runner) {
        graph.enter(runner);
        try {
            int retired = 0;
            while (!nodes.lock(retired)) {
                // Newest first: the last job mostly ends last, so the thread helps through one wait rather than many.
                int taken = nodes.taken();
                for (int i = taken - 1; i >= retired; i--) {
                    Node node = nodes.get(i);
                    if (node.state() != Node.RETIRED) {
                        await(runner, node);
                    }
                }
                retired = taken;
            }
            return retired;
        } finally {
            graph.waiting.stopHelping(runner);
        }
    }

    private void await(Runner runner, Node node) {
        while (node.state() == Node.EXPIRED) {
            // Another thread has taken the node, and is a few steps from preparing it.
            Runner.giveWay();
        }
        graph.waiting.helpUntilFinal(runner, node, Waiting.FOREVER);
        node.awaitRetired();
    }

    private @Nullable JobFailedException recycle(int count) {
        try {
            boolean failed = false;
            for (int i = 0; i < count; i++) {
                Node node = nodes.get(i);
                failed |= hasFailed(node);
                node.setStateRelease(Node.PAST);
            }
            return failed ? toException(count) : null;
        } finally {
            nodes.endRound();
        }
    }

    private static boolean hasFailed(Node node) {
        Failure failure = node.failure();
        return failure != null && !failure.cancellation;
    }

    private JobFailedException toException(int count) {
        Set<Failure> failures = new LinkedHashSet<>();
        for (int i = 0; i < count; i++) {
            if (hasFailed(nodes.get(i))) {
                failures.add(Objects.requireNonNull(nodes.get(i).failure()));
            }
        }
        Iterator<Failure> each = failures.iterator();
        JobFailedException first = each.next().see();
        while (each.hasNext()) {
            first.addSuppressed(each.next().see());
        }
        return first;
    }
}
