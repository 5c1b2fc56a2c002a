package dev.orrery.jobs;

import org.jspecify.annotations.Nullable;

/** A thread that a scheduler made itself. It reaches its state through fields, with no look-up. */
final class SchedulerThread extends Thread {
    final ActivationStack stack = new ActivationStack();

    /** Its state in the first scheduler that it entered, which is its own. Only the thread itself uses it. */
    @Nullable
    Runner runner;

    SchedulerThread(Runnable body, String name) {
        super(null, body, name, 0, false);
    }
}
