package dev.orrery.jobs;

/** Work that runs once each time that it is scheduled, on one thread of its {@link Lane}. */
@FunctionalInterface
public interface Job {
    /**
     * Does the work.
     *
     * @throws Exception to fail the job, which skips its dependents
     */
    void run() throws Exception;

    /**
     * Returns whether the job that calls it, of any kind, has been {@linkplain JobHandle#cancel() cancelled} or its
     * scheduler is {@linkplain JobScheduler#closeNow() closing at once}. A job that is told so may simply return, or
     * throw a {@link java.util.concurrent.CancellationException}: it ends as cancelled, and its dependents are skipped. The batches of a {@code parallelFor} ask for the job that
     * called it. Outside any job, it returns false.
     */
    static boolean isCancelled() {
        return Cancellation.tellCaller();
    }
}
