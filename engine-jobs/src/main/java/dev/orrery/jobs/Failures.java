package dev.orrery.jobs;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** The failures that nobody has seen yet, and the handler that gets them. */
final class Failures {
    private final Consumer<? super JobFailedException> handler;
    private final Set<Failure> unseen = new LinkedHashSet<>();
    private final FailureTimer timer;

    /** Stands for every failure that there was no memory to describe. */
    private final Failure outOfMemory;

    private volatile boolean outOfMemoryUnseen;

    Failures(Graph graph, Settings settings) {
        handler = settings.failureHandler();
        timer = new FailureTimer(graph);
        outOfMemory = new Failure(
                "A job failed while the heap was full.", new OutOfMemoryError("No memory to record the cause."), this);
    }

    /** Fails a node that the caller keeps from finishing. It never throws, so that the node can always end. */
    void record(Node node, Throwable thrown) {
        try {
            describeAndRecord(node, thrown);
        } catch (OutOfMemoryError full) {
            outOfMemoryUnseen = true;
            node.fail(outOfMemory);
        }
    }

    /** Cancels a node that the caller keeps from finishing. It never throws either. */
    void recordCancellation(Node node) {
        try {
            node.fail(Failure.cancelled(node));
        } catch (OutOfMemoryError full) {
            node.fail(outOfMemory);
        }
    }

    /** What a started job or batch throws outranks a cancellation, unless that is how it obeys one. */
    private synchronized void describeAndRecord(Node node, Throwable thrown) {
        Throwable cause = firstCause(thrown);
        Failure current = node.failure();
        if (current != null && current.cancellation && cause instanceof CancellationException) {
            return;
        }
        if (current != null && !current.cancellation) {
            if (current != outOfMemory) {
                current.add(cause);
            }
            return;
        }
        Failure failure;
        if (thrown instanceof JobFailedException earlier) {
            failure = new Failure(String.valueOf(earlier.getMessage()), cause, this);
            for (Throwable other : earlier.getSuppressed()) {
                failure.add(other);
            }
        } else {
            failure = new Failure("Job '" + node.name() + "' failed: " + describe(cause), cause, this);
        }
        unseen.add(failure);
        node.fail(failure);
        // A loop's caller is sure to see its failure, and the owner of a group that of a member.
        ParallelNode parallel = node instanceof ParallelNode each ? each : null;
        if (node.order == null && (parallel == null || !parallel.blocking)) {
            timer.watch(failure, parallel == null ? null : parallel.scope);
        }
    }

    /** A failure that comes out of a nested loop or over a bridge is not wrapped again, however often it does so. */
    static Throwable firstCause(Throwable thrown) {
        return thrown instanceof JobFailedException ? Objects.requireNonNull(thrown.getCause()) : thrown;
    }

    /** An exception's text is user code too, and must not take the worker down. */
    static String describe(Throwable cause) {
        try {
            return cause.toString();
        } catch (Throwable broken) {
            return cause.getClass().getName();
        }
    }

    /** Returns true to the first caller. */
    synchronized boolean markSeen(Failure failure) {
        if (failure == outOfMemory) {
            boolean first = outOfMemoryUnseen;
            outOfMemoryUnseen = false;
            return first;
        }
        timer.forget(failure);
        return unseen.remove(failure);
    }

    synchronized List<Failure> unseen() {
        List<Failure> all = new ArrayList<>(unseen);
        if (outOfMemoryUnseen) {
            all.add(outOfMemory);
        }
        return all;
    }

    void deliverUnseen() {
        unseen().forEach(this::deliverIfUnseen);
    }

    void close() {
        deliverUnseen();
        timer.close();
    }

    /** No timer can start on a full heap, so a call that comes in every frame makes up for it. */
    void deliverOutOfMemory() {
        if (outOfMemoryUnseen) {
            deliverIfUnseen(outOfMemory);
        }
    }

    void deliverIfUnseen(Failure failure) {
        JobFailedException exception = failure.toException();
        if (markSeen(failure)) {
            deliver(exception);
        }
    }

    /** Hands the handler what no handle stands for, such as the failure of a tracer. It never throws. */
    void deliver(String what, Throwable thrown) {
        try {
            deliver(new JobFailedException(what + " failed: " + describe(thrown), thrown));
        } catch (OutOfMemoryError full) {
            outOfMemoryUnseen = true;
        }
    }

    private void deliver(JobFailedException exception) {
        try {
            handler.accept(exception);
        } catch (Throwable thrown) {
            if (thrown != exception) {
                exception.addSuppressed(thrown);
            }
            toUncaughtHandler(exception);
        }
    }

    static void toUncaughtHandler(JobFailedException exception) {
        Thread thread = Thread.currentThread();
        try {
            thread.getUncaughtExceptionHandler().uncaughtException(thread, exception);
        } catch (Throwable ignored) {
            // The JVM too ignores what the last handler throws.
        }
    }
}
