package dev.orrery.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Why a job did not succeed. All the handles that it skipped share one. */
final class Failure {
    final boolean cancellation;

    private final String message;
    private final @Nullable Failures registry;
    /** What other batches of the same job threw. */
    private final List<Throwable> others = new ArrayList<>();

    private final Throwable cause;

    /** Without a registry, it is a cancellation. */
    Failure(String message, Throwable cause, @Nullable Failures registry) {
        this.message = message;
        this.cause = cause;
        this.registry = registry;
        cancellation = registry == null;
    }

    static Failure cancelled(Node node) {
        return cancelled("Job '" + node.name() + "' was cancelled.");
    }

    static Failure cancelled(String message) {
        return new Failure(message, new CancellationException(message), null);
    }

    synchronized void add(Throwable other) {
        if (other != cause) {
            others.add(other);
        }
    }

    /** Returns the exception to throw, and keeps the failure from the handler. */
    JobFailedException see() {
        JobFailedException exception = toException();
        if (registry != null) {
            registry.markSeen(this);
        }
        return exception;
    }

    synchronized JobFailedException toException() {
        JobFailedException exception = new JobFailedException(message, cause);
        // No lambda: linking one on a full heap throws InternalError.
        for (Throwable other : others) {
            exception.addSuppressed(other);
        }
        return exception;
    }

    @Override
    public String toString() {
        return message;
    }
}
