package dev.orrery.jobs;

import java.lang.ref.Cleaner;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The failures that nobody has seen yet, and the handler that gets them when nobody can. */
final class Failures {
    private final Consumer<? super JobFailedException> handler;
    private final Set<Failure.Report> unseen = new LinkedHashSet<>();
    /** Has a thread, so it is made at the first failure. The thread ends once the cleaner is unreachable. */
    private @Nullable Cleaner cleaner;

    Failures(Consumer<? super JobFailedException> handler) {
        this.handler = handler;
    }

    /** Fails a node that the caller keeps from finishing. What a started batch throws outranks a cancellation. */
    synchronized void record(Node node, Throwable cause) {
        Failure current = node.failure();
        if (current != null && !current.cancellation) {
            current.report.add(cause);
            return;
        }
        Failure.Report report =
                new Failure.Report("Job '" + node.options + "' failed: " + describe(cause), cause, this);
        Failure failure = new Failure(report, false);
        while (!node.changeFailure(current, failure)) {
            current = node.failure();
        }
        unseen.add(report);
        if (cleaner == null) {
            cleaner = Cleaner.create();
        }
        cleaner.register(failure, () -> deliverIfUnseen(report));
    }

    /** An exception's text is user code too, and must not take the worker down. */
    static String describe(Throwable cause) {
        try {
            return cause.toString();
        } catch (RuntimeException | StackOverflowError broken) {
            return cause.getClass().getName();
        }
    }

    synchronized boolean remove(Failure.Report report) {
        return unseen.remove(report);
    }

    synchronized List<Failure.Report> unseen() {
        return List.copyOf(unseen);
    }

    void deliverUnseen() {
        unseen().forEach(this::deliverIfUnseen);
    }

    private void deliverIfUnseen(Failure.Report report) {
        if (report.markSeen()) {
            deliver(report.toException());
        }
    }

    void deliver(JobFailedException exception) {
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
