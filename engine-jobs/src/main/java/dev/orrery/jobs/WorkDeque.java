package dev.orrery.jobs;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A growable work-stealing deque. Its owner pushes and pops at the bottom; any thread steals from the top.
 *
 * <p>This is the deque of Chase and Lev, with the orderings that Lê, Pop, Cohen and Zappa Nardelli proved for weak
 * memory (PPoPP 2013).
 */
final class WorkDeque<T> extends DequeEnds.Bottom {
    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(Object[].class);

    private volatile @Nullable Object[] cells;
    /** The cells of the indices below this one hold no stolen item any more. Owner only. */
    private long forgotten;
    /** The owner takes the items of the indices below this one from the top. Owner only. */
    private long inOrderEnd;

    /** The capacity is a power of two. */
    WorkDeque(int capacity) {
        cells = new Object[capacity];
    }

    /** Owner only. */
    void push(T item) {
        long bottom = (long) BOTTOM.get(this);
        long top = (long) TOP.getAcquire(this);
        @Nullable Object[] array = cells;
        if (bottom - top >= array.length) {
            array = grow(array, top, bottom);
        }
        CELL.setOpaque(array, index(array, bottom), item);
        // Pairs with the acquire in steal: a thief that sees the new bottom sees the item, and the array it is in.
        BOTTOM.setRelease(this, bottom + 1);
    }

    /** Owner only. Pushes an item that {@link #take} returns after all that is in the deque now. */
    void pushInOrder(T item) {
        push(item);
        inOrderEnd = (long) BOTTOM.get(this);
    }

    /** Owner only. Pops what was pushed since the last {@link #pushInOrder}, and takes the rest oldest first. */
    @Nullable
    T take() {
        long bottom = (long) BOTTOM.get(this);
        if (bottom > inOrderEnd) {
            return pop();
        }
        // A steal, which needs no fence since the bottom is this thread's own.
        @Nullable Object[] array = cells;
        for (long top = (long) TOP.getAcquire(this); top < bottom; top = (long) TOP.getAcquire(this)) {
            if (TOP.compareAndSet(this, top, top + 1)) {
                return read(array, top);
            }
        }
        return null;
    }

    /** Owner only. Returns whether the next push may allocate. */
    boolean isFull() {
        return (long) BOTTOM.get(this) - (long) TOP.getAcquire(this) >= cells.length;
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
        long bottom = (long) BOTTOM.get(this) - 1;
        if (bottom < (long) TOP.getOpaque(this)) {
            return null;
        }
        @Nullable Object[] array = cells;
        BOTTOM.setRelease(this, bottom);
        // Pairs with the fence in steal: either the thief sees the lower bottom, or the owner sees the higher top.
        VarHandle.fullFence();
        long top = (long) TOP.getOpaque(this);
        T item = top <= bottom ? read(array, bottom) : null;
        if (top >= bottom) {
            if (top == bottom && !TOP.compareAndSet(this, top, top + 1)) {
                item = null;
            }
            BOTTOM.setRelease(this, bottom + 1);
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
            long top = (long) TOP.getAcquire(this);
            VarHandle.fullFence();
            if (top >= (long) BOTTOM.getAcquire(this)) {
                return null;
            }
            T item = read(cells, top);
            if (TOP.compareAndSet(this, top, top + 1)) {
                return item;
            }
        }
    }

    /** Any thread. An item that the owner is popping may already count as gone. */
    boolean isEmpty() {
        return (long) TOP.getVolatile(this) >= (long) BOTTOM.getVolatile(this);
    }

    /**
     * Owner only. Says that an item may be about to come, until {@link #endAnnouncement}. It is a volatile write, so of
     * a thread that sets a volatile flag and then calls {@link #hasOrExpectsItem}, and an owner that announces and then
     * reads that flag, at least one sees the other.
     */
    void announce() {
        ANNOUNCED.setVolatile(this, true);
    }

    void endAnnouncement() {
        ANNOUNCED.setRelease(this, false);
    }

    /** Any thread. It reads the announcement first, since that ends after the item is in. */
    boolean hasOrExpectsItem() {
        return (boolean) ANNOUNCED.getVolatile(this) || !isEmpty();
    }

    /** Owner only. Counts as {@link #traffic} an item that the owner has put elsewhere. */
    void countBypass() {
        BYPASSED.setOpaque(this, (long) BYPASSED.get(this) + 1);
    }

    /** Any thread. Returns a number that changes as items come and go, and grows by one for a steal. */
    long traffic() {
        return (long) TOP.getOpaque(this) + (long) BOTTOM.getOpaque(this) + (long) BYPASSED.getOpaque(this);
    }

    /** Owner only. If the deque is empty, drops its references to what left by the top. Thieves cannot safely do so. */
    void forgetStolen() {
        long top = (long) TOP.getVolatile(this);
        if (top >= (long) BOTTOM.get(this)) {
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
        long top = (long) TOP.getVolatile(this);
        for (long i = top, end = Math.min((long) BOTTOM.getVolatile(this), top + array.length); i < end; i++) {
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
