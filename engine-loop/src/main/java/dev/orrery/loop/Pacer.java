package dev.orrery.loop;

import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** Calls a tick at a steady rate in real time. */
final class Pacer {
    /*
     * Deadlines are multiples of the period from one origin, so waking late does not delay the next. After a tick that
     * overran, the missed deadlines are skipped rather than run in a burst: the next tick is told the whole gap.
     */

    private final LongSupplier clock;
    private final LongConsumer park;

    Pacer(LongSupplier clock, LongConsumer park) {
        this.clock = clock;
        this.park = park;
    }

    void run(double ticksPerSecond, BooleanSupplier keepRunning, LongConsumer tick) {
        if (!(ticksPerSecond >= 1e-3 && ticksPerSecond <= 1e9)) {
            throw new IllegalArgumentException(
                    "The number of ticks a second must be from 0.001 to 1e9, but is " + ticksPerSecond + ".");
        }
        double period = 1e9 / ticksPerSecond;
        long origin = clock.getAsLong();
        long previous = 0;
        long number = 0;
        while (!Thread.currentThread().isInterrupted() && keepRunning.getAsBoolean()) {
            long now = clock.getAsLong() - origin;
            number = Math.max(number + 1, (long) (now / period));
            long deadline = (long) Math.ceil(number * period);
            for (; now < deadline; now = clock.getAsLong() - origin) {
                park.accept(deadline - now);
                if (Thread.currentThread().isInterrupted()) {
                    return;
                }
            }
            tick.accept(now - previous);
            previous = now;
        }
    }
}
