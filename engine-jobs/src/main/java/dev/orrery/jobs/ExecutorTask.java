package dev.orrery.jobs;

/** A task given to {@link JobScheduler#execute}. It has no handle, so what it throws goes straight to the handler. */
record ExecutorTask(Failures failures, Runnable task) implements Job {
    @Override
    public void run() {
        try {
            task.run();
        } catch (Throwable thrown) {
            failures.deliver("A task", thrown);
        }
    }
}
