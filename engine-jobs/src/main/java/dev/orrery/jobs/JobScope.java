package dev.orrery.jobs;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Jobs whose handles are recycled together, so that a steady state allocates nothing. Use one for each frame, and call
 * {@link #completeAll()} at the frame's end: until then the scope grows with each job. Any thread may call any method.
 * {@link JobScheduler#newScope()} makes one.
 */
public final class JobScope implements Jobs {
    final Graph graph;
    final Submitter submitter;

    private final JobScheduler scheduler;
    private final Pool<ParallelNode> nodes;
    private final AtomicReference<@Nullable Thread> completing = new AtomicReference<>();

    JobScope(JobScheduler scheduler) {
        this.scheduler = scheduler;
        graph = scheduler.graph;
        submitter = new Submitter(graph, this, null);
        nodes = new Pool<>(() -> {
            ParallelNode node = new ParallelNode(graph);
            node.scope = this;
            return node;
        });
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
     * Then the handles that were not kept expire, and the scope is ready for reuse, whether or not this throws.
     *
     * @throws JobFailedException for the earliest scheduled job that failed, with the other failures as suppressed
     *     exceptions; a cancellation is not a failure here
     * @throws IllegalStateException inside a job of the same scheduler, while the caller has a group of the scope
     *     open, or while another thread is in this method
     */
    public void completeAll() {
        graph.waiting.refuseInsideJob("completeAll()", "Make the jobs a dependency instead.");
        if (ActivationStack.current().worksForGroupOf(this)) {
            throw new IllegalStateException(
                    "completeAll() was called while a group of the scope is open. Seal it first.");
        }
        if (nodes.taken() == 0) {
            return;
        }
        if (!completing.compareAndSet(null, Thread.currentThread())) {
            throw new IllegalStateException("Two threads called completeAll() on one scope. Give each its own scope.");
        }
        JobFailedException failure;
        try {
            failure = recycle(awaitAndLock());
        } finally {
            completing.set(null);
        }
        if (failure != null) {
            throw failure;
        }
    }

    boolean isAwaitedByCaller() {
        return completing.get() == Thread.currentThread();
    }

    /** Returns the number of nodes in use, once all have retired and no more can be taken. */
    private int awaitAndLock() {
        Runner runner = graph.enter();
        try {
            int retired = 0;
            while (!nodes.lock(retired)) {
                // Newest first: the last job mostly ends last, so the thread helps through one wait rather than many.
                int taken = nodes.taken();
                for (int i = taken - 1; i >= retired; i--) {
                    await(runner, nodes.get(i));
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
        graph.waiting.helpUntilFinal(runner, node);
        node.awaitRetired();
    }

    private @Nullable JobFailedException recycle(int count) {
        Set<Failure> failures = null;
        try {
            for (int i = 0; i < count; i++) {
                Node node = nodes.get(i);
                Failure failure = node.failure();
                if (failure != null && !failure.cancellation) {
                    failures = failures != null ? failures : new LinkedHashSet<>();
                    failures.add(failure);
                }
                if (node.kept || graph.settings.debug()) {
                    nodes.discard(i);
                }
                if (!node.kept) {
                    node.expire();
                }
            }
        } finally {
            nodes.reset();
        }
        return failures == null ? null : toException(failures);
    }

    private static JobFailedException toException(Set<Failure> failures) {
        Iterator<Failure> each = failures.iterator();
        JobFailedException first = each.next().see();
        each.forEachRemaining(other -> first.addSuppressed(other.see()));
        return first;
    }
}
