package dev.orrery.jobs;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/** A job that blocks until it is let go. Declare it after the scheduler, so that a failed test still closes. */
final class BlockingJob implements Job, AutoCloseable {
    private final Semaphore entered = new Semaphore(0);
    private final CompletableFuture<Void> opened = new CompletableFuture<>();

    @Override
    public void run() {
        entered.release();
        opened.join();
    }

    void awaitEntered() {
        entered.acquireUninterruptibly();
    }

    /** Schedules this job, and returns once another thread is inside it. */
    JobHandle occupy(Jobs jobs, JobOptions options) {
        JobHandle handle = jobs.schedule(options, this, JobHandle.DONE);
        awaitEntered();
        return handle;
    }

    JobHandle occupy(Jobs jobs) {
        return occupy(jobs, JobOptions.named("blocker"));
    }

    void open() {
        opened.complete(null);
    }

    @Override
    public void close() {
        open();
    }
}
