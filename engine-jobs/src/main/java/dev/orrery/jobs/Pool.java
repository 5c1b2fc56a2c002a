package dev.orrery.jobs;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Objects that any thread takes one by one, and that are all given back at once. */
final class Pool<T> {
    private final Supplier<T> factory;
    private final AtomicInteger taken = new AtomicInteger();
    /** Cells are filled and copied only under the lock, so growing loses none. */
    private volatile @Nullable Object[] cells = new Object[16];

    Pool(Supplier<T> factory) {
        this.factory = factory;
    }

    T take() {
        return get(taken.getAndIncrement());
    }

    int taken() {
        return taken.get();
    }

    @SuppressWarnings("unchecked")
    private T get(int index) {
        @Nullable Object[] array = cells;
        Object item = index < array.length ? array[index] : null;
        return (T) (item != null ? item : fill(index));
    }

    /** Returns null rather than make an object. */
    @SuppressWarnings("unchecked")
    @Nullable
    T peek(int index) {
        @Nullable Object[] array = cells;
        return index < array.length ? (T) array[index] : null;
    }

    private synchronized Object fill(int index) {
        @Nullable Object[] array = cells;
        if (index >= array.length) {
            array = Arrays.copyOf(array, Math.max(index + 1, array.length * 2));
            cells = array;
        }
        Object item = array[index];
        if (item == null) {
            item = Objects.requireNonNull(factory.get());
            VarHandle.releaseFence();
            array[index] = item;
        }
        return item;
    }

    /** Lets go of an object for good. */
    synchronized void discard(int index) {
        if (index < cells.length) {
            cells[index] = null;
        }
    }

    void reset() {
        taken.set(0);
    }
}
