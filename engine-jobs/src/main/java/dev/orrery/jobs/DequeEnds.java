package dev.orrery.jobs;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The ends of a {@link WorkDeque}. Thieves write the top and the owner writes the bottom, so each gets a cache line to
 * itself. They are superclasses because the JVM keeps those in order, and an array would cost two loads more.
 */
@SuppressWarnings("UnusedVariable") // Padding, and fields that are used through their VarHandles.
final class DequeEnds {
    private DequeEnds() {}

    abstract static class Before {
        private long p0, p1, p2, p3, p4, p5, p6;
        /** Fills the gap after the object's header, which a subclass's field would otherwise take. */
        private int gap;
    }

    abstract static class Top extends Before {
        static final VarHandle TOP = FieldHandles.find(MethodHandles.lookup(), "top", long.class);

        private long top;
        private long p0, p1, p2, p3, p4, p5, p6, p7;
    }

    abstract static class Bottom extends Top {
        static final VarHandle BOTTOM = FieldHandles.find(MethodHandles.lookup(), "bottom", long.class);
        static final VarHandle BYPASSED = FieldHandles.find(MethodHandles.lookup(), "bypassed", long.class);
        static final VarHandle ANNOUNCED = FieldHandles.find(MethodHandles.lookup(), "announced", boolean.class);

        private long bottom;
        private long bypassed;
        private boolean announced;
    }
}
