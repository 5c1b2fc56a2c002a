package dev.orrery.ecs;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects what users' callbacks throw, so that an operation can reach a consistent end before it fails. */
final class Errors {
    /** More than this say nothing new, and a hook that fails for a million entities would fill the heap. */
    private static final int MOST_SUPPRESSED = 16;

    private Errors() {}

    /**
     * Returns the first of the two, which carries the second. But if the heap or the stack has run out, this throws
     * that error, since each further step would meet it again.
     */
    static Throwable add(@Nullable Throwable first, Throwable next) {
        if (next instanceof VirtualMachineError fatal) {
            throw fatal;
        }
        if (first == null) {
            return next;
        }
        if (first != next && first.getSuppressed().length < MOST_SUPPRESSED) {
            first.addSuppressed(next);
        }
        return first;
    }

    static @Nullable Throwable runAll(List<Runnable> callbacks, @Nullable Throwable earlier) {
        Throwable first = earlier;
        for (int i = 0; i < callbacks.size(); i++) {
            try {
                callbacks.get(i).run();
            } catch (Throwable thrown) {
                first = add(first, thrown);
            }
        }
        return first;
    }

    static void rethrow(@Nullable Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown != null) {
            throw thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
        }
    }
}
