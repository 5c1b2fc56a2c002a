package dev.orrery.ecs;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The hooks for one event. Any thread may add one. Every structural change looks at several of these. */
final class Hooks {
    private static final LongConsumer[] NONE = {};

    /** Replaced, never changed. */
    volatile LongConsumer[] all = NONE;

    synchronized void add(LongConsumer hook) {
        LongConsumer[] more = Arrays.copyOf(all, all.length + 1);
        more[more.length - 1] = Objects.requireNonNull(hook, "hook");
        all = more;
    }

    boolean isEmpty() {
        return all == NONE;
    }

    /** Calls each, and returns the first exception so far. */
    @Nullable
    Throwable run(long entity, @Nullable Throwable earlier) {
        Throwable first = earlier;
        for (LongConsumer hook : all) {
            try {
                hook.accept(entity);
            } catch (Throwable thrown) {
                first = Errors.add(first, thrown);
            }
        }
        return first;
    }
}
