package dev.orrery.jobs;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A growable work-stealing deque. Its owner pushes and pops at the bottom; any thread steals from the top.
 *
 * <p>This is the deque of Chase and Lev, with the orderings that Lê, Pop, Cohen and Zappa Nardelli proved for weak
 * memory (PPoPP 2013).
 */
final class WorkDeque<T> {
    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(Object[].class);
    // Thieves write the top and the owner writes the bottom, so each gets a pair of cache lines to itself.
    private static final int TOP = 16;
    private static final int BOTTOM = 32;

    private final AtomicLongArray ends = new AtomicLongArray(BOTTOM + 16);
    private volatile @Nullable Object[] cells;
    /** The cells of the indices below this one hold no stolen item any more. Owner only. */
    private long forgotten;

    /** The capacity is a power of two. */
    WorkDeque(int capacity) {
        cells = new Object[capacity];
    }

    /** Owner only. */
    void push(T item) {
        long bottom = ends.getPlain(BOTTOM);
        long top = ends.getAcquire(TOP);
        @Nullable Object[] array = cells;
        if (bottom - top >= array.length) {
            array = grow(array, top, bottom);
        }
        CELL.setOpaque(array, index(array, bottom), item);
        // Pairs with the acquire in steal: a thief that sees the new bottom sees the item, and the array it is in.
        ends.setRelease(BOTTOM, bottom + 1);
    }

    /** The old array keeps its items, since a thief may still be reading it. */
    private @Nullable Object[] grow(@Nullable Object[] old, long top, long bottom) {
        @Nullable Object[] array = new Object[old.length * 2];
        for (long i = top; i < bottom; i++) {
            array[index(array, i)] = old[index(old, i)];
        }
        cells = array;
        return array;
    }

    /** Owner only. Returns the newest item, or null if the deque is empty. */
    @Nullable
    T pop() {
        long bottom = ends.getPlain(BOTTOM) - 1;
        if (bottom < ends.getOpaque(TOP)) {
            return null;
        }
        @Nullable Object[] array = cells;
        ends.setRelease(BOTTOM, bottom);
        // Pairs with the fence in steal: either the thief sees the lower bottom, or the owner sees the higher top.
        VarHandle.fullFence();
        long top = ends.getOpaque(TOP);
        T item = top <= bottom ? read(array, bottom) : null;
        if (top >= bottom) {
            if (top == bottom && !ends.compareAndSet(TOP, top, top + 1)) {
                item = null;
            }
            ends.setRelease(BOTTOM, bottom + 1);
        }
        if (item != null) {
            CELL.setOpaque(array, index(array, bottom), (Object) null);
        }
        return item;
    }

    /** Any thread. Returns the oldest item, or null if the deque was empty at some point during the call. */
    @Nullable
    T steal() {
        while (true) {
            long top = ends.getAcquire(TOP);
            VarHandle.fullFence();
            if (top >= ends.getAcquire(BOTTOM)) {
                return null;
            }
            T item = read(cells, top);
            if (ends.compareAndSet(TOP, top, top + 1)) {
                return item;
            }
        }
    }

    /** Any thread. An item that the owner is popping may already count as gone. */
    boolean isEmpty() {
        return ends.get(TOP) >= ends.get(BOTTOM);
    }

    /** Owner only. If the deque is empty, drops its references to stolen items, which thieves cannot safely do. */
    void forgetStolen() {
        long top = ends.get(TOP);
        if (top >= ends.getPlain(BOTTOM)) {
            @Nullable Object[] array = cells;
            for (long i = Math.max(forgotten, top - array.length); i < top; i++) {
                CELL.setOpaque(array, index(array, i), (Object) null);
            }
            forgotten = top;
        }
    }

    /** Any thread. Shows the items of about this moment, for diagnosis. */
    void peekAll(Consumer<T> visitor) {
        @Nullable Object[] array = cells;
        long top = ends.get(TOP);
        for (long i = top, end = Math.min(ends.get(BOTTOM), top + array.length); i < end; i++) {
            T item = read(array, i);
            if (item != null) {
                visitor.accept(item);
            }
        }
    }

    @SuppressWarnings("unchecked")
    private @Nullable T read(@Nullable Object[] array, long position) {
        return (T) CELL.getOpaque(array, index(array, position));
    }

    private static int index(@Nullable Object[] array, long position) {
        return (int) position & (array.length - 1);
    }
}
