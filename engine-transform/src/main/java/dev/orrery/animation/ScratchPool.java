package dev.orrery.animation;

import java.util.ArrayDeque;
import java.util.function.Supplier;

/** Scratch objects for the batches of a parallel job. There come to be as many as threads have run at once. */
final class ScratchPool<T> {
    private final Supplier<T> factory;
    private final ArrayDeque<T> free = new ArrayDeque<>();

    ScratchPool(Supplier<T> factory) {
        this.factory = factory;
    }

    synchronized T take() {
        return free.isEmpty() ? factory.get() : free.pop();
    }

    synchronized void giveBack(T scratch) {
        free.push(scratch);
    }

    synchronized void clear() {
        free.clear();
    }
}
