package dev.orrery.jobs;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.concurrent.locks.LockSupport;

/** The threads that are parked, or about to park, until something happens. Any thread may call any method. */
final class Sleepers {
    /*
     * A sleeper registers, fences, looks for what it waits for, and only then parks. A waker publishes, fences, and
     * looks for sleepers. With both fences, at least one of the two sees the other, so no wake-up needs a timer.
     */

    private final ArrayList<Runner> runners = new ArrayList<>(16);
    private volatile int count;

    /** The caller must look once more for what it waits for before it parks, and remove itself afterwards. */
    void register(Runner runner) {
        synchronized (this) {
            runners.add(runner);
            count = runners.size();
        }
        VarHandle.fullFence();
    }

    synchronized void remove(Runner runner) {
        runners.remove(runner);
        count = runners.size();
    }

    /** Returns whether anyone sleeps, as seen after all that the caller has published. */
    boolean anyAfterFence() {
        VarHandle.fullFence();
        return count > 0;
    }

    /** Wakes the latest sleeper, whose cache is the warmest. Returns false if there is none. */
    boolean wakeOne() {
        if (!anyAfterFence()) {
            return false;
        }
        Runner woken;
        synchronized (this) {
            if (runners.isEmpty()) {
                return false;
            }
            woken = runners.remove(runners.size() - 1);
            count = runners.size();
        }
        LockSupport.unpark(woken.thread);
        return true;
    }

    void wakeAll() {
        if (anyAfterFence()) {
            synchronized (this) {
                while (!runners.isEmpty()) {
                    LockSupport.unpark(runners.remove(runners.size() - 1).thread);
                }
                count = 0;
            }
        }
    }

    synchronized void wakeThoseAwaiting(Node node) {
        for (int i = 0; i < runners.size(); i++) {
            if (runners.get(i).awaiting == node) {
                LockSupport.unpark(runners.get(i).thread);
            }
        }
    }

    int count() {
        return count;
    }
}
