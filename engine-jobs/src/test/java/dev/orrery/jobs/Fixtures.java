package dev.orrery.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** What the scheduler's tests share. */
final class Fixtures {
    static final JobOptions MAIN = JobOptions.named("upload").withLane(Lane.MAIN);
    static final JobOptions BACKGROUND = JobOptions.named("decode").withLane(Lane.BACKGROUND);
    static final JobOptions ONE_BY_ONE = JobOptions.named("items").withBatchSize(1);
    static final Job NOTHING = () -> {};

    private Fixtures() {}

    /** Returns settings for a machine with cores to spare. */
    static Settings settings(int workers, long spinNanos) {
        return new Settings(
                workers, 1, "test", null, Failures::toUncaughtHandler, false, spinNanos, 16, 64, Settings.UNSEEN_NANOS);
    }

    /**
     * Returns a builder whose scheduler reports unseen failures only when asked or closed, however slow the machine.
     */
    static JobScheduler.Builder withoutFailureTimer() {
        return JobScheduler.builder().unseenFor(Duration.ofDays(1));
    }

    static Job throwing(Exception exception) {
        return () -> {
            throw exception;
        };
    }

    static ParallelJob counting(AtomicIntegerArray counts) {
        return (from, to) -> {
            for (int i = from; i < to; i++) {
                counts.incrementAndGet(i);
            }
        };
    }

    static void assertEachIs(int expected, AtomicIntegerArray counts) {
        assertThat(IntStream.range(0, counts.length()).filter(i -> counts.get(i) != expected))
                .as("indices whose count is not %d", expected)
                .isEmpty();
    }

    static void assertFailsWith(JobHandle handle, Throwable cause) {
        assertThatThrownBy(handle::complete)
                .isInstanceOf(JobFailedException.class)
                .cause()
                .isSameAs(cause);
        assertThat(handle.status()).isEqualTo(JobStatus.FAILED);
    }

    static void assertCancelled(JobHandle handle) {
        assertThatThrownBy(handle::complete)
                .isInstanceOf(JobFailedException.class)
                .hasCauseInstanceOf(CancellationException.class);
        assertThat(handle.status()).isEqualTo(JobStatus.CANCELLED);
    }

    /** Returns a builder whose scheduler adds the threads that it makes to a list. */
    static JobScheduler.Builder recordingThreads(List<Thread> threads) {
        return JobScheduler.builder().threadFactory(body -> {
            Thread thread = new Thread(body);
            threads.add(thread);
            return thread;
        });
    }

    /** For what no latch can signal. The test's timeout ends a wait that would never end. */
    static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            Runner.giveWay();
        }
    }

    /** A timed park has another state, so this also shows that no timer would wake the thread. */
    static void awaitParked(Thread thread) {
        await(() -> thread.getState() == Thread.State.WAITING && LockSupport.getBlocker(thread) instanceof Graph);
    }

    static void collectUntil(BooleanSupplier condition) {
        await(() -> {
            System.gc();
            return condition.getAsBoolean();
        });
    }
}
