package dev.orrery.jobs;

import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** The threads that are parked, or about to park, until a lane has work. Any thread may call any method. */
final class Sleepers {
    /*
     * A sleeper registers, fences, looks for what it waits for, and only then parks. A waker publishes, fences, and
     * looks for sleepers. With both fences, at least one of the two sees the other, so no wake-up needs a timer.
     */

    private @Nullable Sleeper latest;
    private volatile int count;
    private volatile int workers;

    /** The caller must look once more for what it waits for before it parks, and remove itself afterwards. */
    void register(Sleeper sleeper) {
        synchronized (this) {
            if (!sleeper.isListed()) {
                latest = sleeper.join(latest);
                add(sleeper, 1);
            }
        }
        VarHandle.fullFence();
    }

    synchronized void remove(Sleeper sleeper) {
        if (sleeper.isListed()) {
            latest = sleeper.leave(latest);
            add(sleeper, -1);
        }
    }

    private synchronized void add(Sleeper sleeper, int change) {
        count += change;
        if (sleeper.runner.isWorker) {
            workers += change;
        }
    }

    /** Removes the latest sleeper, whose cache is the warmest, for the caller to wake. */
    synchronized @Nullable Runner takeLatest() {
        Sleeper sleeper = latest;
        if (sleeper == null) {
            return null;
        }
        remove(sleeper);
        return sleeper.runner;
    }

    /** Wakes a sleeper that may have missed what the caller has published. Returns false if there is none. */
    boolean wakeOne() {
        VarHandle.fullFence();
        Runner woken = count > 0 ? takeLatest() : null;
        if (woken != null) {
            woken.wake();
        }
        return woken != null;
    }

    void wakeAll() {
        VarHandle.fullFence();
        if (count > 0) {
            synchronized (this) {
                for (Runner woken = takeLatest(); woken != null; woken = takeLatest()) {
                    woken.wake();
                }
            }
        }
    }

    int count() {
        return count;
    }

    int workers() {
        return workers;
    }
}
