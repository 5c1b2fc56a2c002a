package dev.orrery.soak;

import dev.orrery.jobs.JobFailedException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What the threads of one part of a soak have counted. Any thread may use it. */
final class Tally {
    /** Jobs that started, blocking loops included. */
    final LongAdder ran = new LongAdder();

    final LongAdder skipped = new LongAdder();

    final LongAdder failed = new LongAdder();
    final LongAdder cancelled = new LongAdder();
    /** Waits that reached their time limit. */
    final LongAdder timedOut = new LongAdder();

    private final AtomicReference<@Nullable String> firstFault = new AtomicReference<>();

    long jobs() {
        return ran.sum() + skipped.sum();
    }

    /** Records a fault rather than throw it, since the scheduler would catch what a job throws. */
    void fault(String text) {
        firstFault.compareAndSet(null, text);
    }

    void expectPlanned(JobFailedException failure) {
        Throwable cause = failure.getCause();
        if (!(cause instanceof Plan.PlannedFailure || cause instanceof CancellationException)) {
            fault("A job failed unplanned: " + failure);
        }
    }

    void throwIfFaulty() {
        String text = firstFault.get();
        if (text != null) {
            throw new IllegalStateException(text);
        }
    }
}
