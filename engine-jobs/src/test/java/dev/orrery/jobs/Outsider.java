package dev.orrery.jobs;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A thread that does not belong to the scheduler. */
record Outsider(Thread thread, FutureTask<Void> task) {
    static Outsider start(Job body) {
        FutureTask<Void> task = new FutureTask<>(() -> {
            body.run();
            return null;
        });
        Thread thread = new Thread(task, "outsider");
        thread.setDaemon(true);
        thread.start();
        return new Outsider(thread, task);
    }

    /** Returns once the thread is parked inside a scheduler. */
    Outsider parked() {
        Fixtures.awaitParked(thread);
        return this;
    }

    /** Waits for the thread, and throws what it threw. */
    void join() throws InterruptedException, ExecutionException {
        task.get();
        thread.join();
    }
}
