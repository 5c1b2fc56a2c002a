package dev.orrery.jobs;

import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a scheduler is built from.
 *
 * @param spinNanos how long an idle thread looks for work before it parks
 * @param queueCapacity the lock-free part of the frame lane's shared queue
 * @param cores how many threads can run at once
 * @param unseenNanos how long a failure may go unseen before the handler gets it
 */
record Settings(
        int workers,
        int backgroundThreads,
        String name,
        @Nullable ThreadFactory threadFactory,
        Consumer<? super JobFailedException> failureHandler,
        boolean debug,
        long spinNanos,
        int queueCapacity,
        int cores,
        long unseenNanos) {
    /** A few times what waking a parked thread costs. A third of it and four times it measured about the same. */
    static final long SPIN_NANOS = 50_000;
    /** Holds a frame's burst of jobs, and is small enough for a server to keep hundreds of schedulers. */
    static final int QUEUE_CAPACITY = 1024;

    static final long UNSEEN_NANOS = 1_000_000_000;

    /** Returns an unstarted daemon thread. */
    Thread newThread(String role, Runnable body) {
        Thread thread = threadFactory == null
                ? new SchedulerThread(body, name + "-" + role)
                : Objects.requireNonNull(threadFactory.newThread(body), "The thread factory returned null.");
        thread.setDaemon(true);
        return thread;
    }
}
