package dev.orrery.stress;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Turns a lost wake-up into an outcome rather than a hang. One actor may park, and the other watches it. */
public final class WakeWatch {
    /** Far beyond any delay in scheduling. After one loss the test has failed, and only needs to end soon. */
    private static volatile long patienceNanos = 5_000_000_000L;

    private volatile @Nullable Thread sleeper;
    private volatile boolean returned;

    /** Runs the part of an actor that may park. */
    public void sleepIn(Runnable body) {
        sleeper = Thread.currentThread();
        // A permit left by the previous sample would stand in for the wake-up under test.
        wake();
        LockSupport.park();
        try {
            body.run();
        } finally {
            returned = true;
        }
    }

    /** Waits for {@link #sleepIn} to return, and tells whether it did so unaided. */
    public boolean returnsUnaided() {
        return reachesUnaided(() -> returned);
    }

    /** Waits for the sleeper to make a condition true, and tells whether it did so unaided. */
    public boolean reachesUnaided(BooleanSupplier condition) {
        boolean unaided = true;
        while (!StartLine.spinUntil(condition, patienceNanos)) {
            // The second wait tells a thread that stays parked from a whole process that stood still.
            if (isParked() && !StartLine.spinUntil(condition, patienceNanos / 10)) {
                unaided = false;
                patienceNanos = 1_000_000;
                wake();
            }
        }
        return unaided;
    }

    /** Unparks the sleeper. */
    public void wake() {
        LockSupport.unpark(sleeper);
    }

    private boolean isParked() {
        Thread thread = sleeper;
        return thread != null && thread.getState() == Thread.State.WAITING;
    }
}
