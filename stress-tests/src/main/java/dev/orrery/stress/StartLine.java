package dev.orrery.stress;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/**
 * Lines two actors up for one race. jcstress does so only once in hundreds of samples, which suits actors of a few
 * instructions; longer ones drift apart and would hardly ever meet.
 */
public final class StartLine {
    private static final long PATIENCE_NANOS = 20_000_000_000L;
    private static final int SPINS_BEFORE_YIELDING = 1 << 12;
    /** The longest head start, as a power of two of steps that take about a nanosecond. */
    private static final int LONGEST_DELAY_BITS = 12;

    private final AtomicInteger arrived = new AtomicInteger();

    /** Waits for the other actor, and then for a random moment. It orders nothing that either does afterwards. */
    public void meet() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        int delay = random.nextInt(2 << random.nextInt(LONGEST_DELAY_BITS));
        arrived.incrementAndGet();
        await(() -> arrived.get() == 2);
        for (int i = 0; i < delay; i++) {
            int unused = random.nextInt();
        }
    }

    /** Spins until the other actor has made the condition true, and throws if it seems to have died. */
    public static void await(BooleanSupplier condition) {
        if (!spinUntil(condition, PATIENCE_NANOS)) {
            throw new IllegalStateException("The other actor did not come. Look for an exception that it threw.");
        }
    }

    /** Returns whether the condition became true in time. */
    @SuppressWarnings("ThreadPriorityCheck") // The other actor may need this core.
    static boolean spinUntil(BooleanSupplier condition, long nanos) {
        for (int i = 0; i < SPINS_BEFORE_YIELDING; i++) {
            if (condition.getAsBoolean()) {
                return true;
            }
            Thread.onSpinWait();
        }
        long start = System.nanoTime();
        while (System.nanoTime() - start < nanos && !condition.getAsBoolean()) {
            Thread.yield();
        }
        return condition.getAsBoolean();
    }
}
