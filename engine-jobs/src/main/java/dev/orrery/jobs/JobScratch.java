package dev.orrery.jobs;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Objects for jobs to use without locks, such as working memory: one for each thread that asks. A job or a batch that
 * runs inside other code on the same thread, in a wait or a nested {@code parallelFor}, gets a further one, and so
 * leaves that code's object alone. The objects of a thread that has ended pass, as they are, to later threads. So their
 * number follows the threads that are alive at once, and a count kept in them loses nothing.
 *
 * <p>Which thread runs which batch differs from run to run. To add up floats with the same result each time, use
 * {@link Jobs#parallelReduce}.
 *
 * @param <T> the object
 */
public final class JobScratch<T> {
    private static final @Nullable Object[] NONE = {};

    private final Supplier<? extends T> factory;
    /** Each thread's objects, by the height of its {@link ActivationStack}. Only that thread writes its array. */
    private final ConcurrentHashMap<Thread, @Nullable Object[]> byThread = new ConcurrentHashMap<>();

    /** The objects of threads that have ended. Its lock guards all changes. */
    private final ArrayDeque<T> spare = new ArrayDeque<>();
    /** All objects, up to the first null. They can be visited here without a lock and without allocating. */
    private volatile @Nullable Object[] values = new Object[4];

    private int count;
    /** Twice the threads that the last look found alive, so that looking costs each new thread a constant. */
    private int nextLookAt;

    /** Creates scratch state. The factory is called in {@link #get()}, so several threads may call it at once. */
    public JobScratch(Supplier<? extends T> factory) {
        this.factory = Objects.requireNonNull(factory, "factory");
    }

    /**
     * Returns the calling thread's object. Any thread may call it.
     *
     * @throws NullPointerException if the factory returns null
     */
    @SuppressWarnings("unchecked")
    public T get() {
        ActivationStack stack = ActivationStack.currentIfAny();
        int height = stack == null ? 0 : stack.top().height;
        @Nullable Object[] own = byThread.get(Thread.currentThread());
        Object value = own != null && height < own.length ? own[height] : null;
        return value != null ? (T) value : acquire(height);
    }

    private T acquire(int height) {
        T value = inherit();
        if (value == null) {
            value = Objects.requireNonNull(factory.get(), "The scratch factory returned null.");
            add(value);
        }
        @Nullable Object[] own = byThread.getOrDefault(Thread.currentThread(), NONE);
        own = Arrays.copyOf(own, Math.max(own.length, height + 1));
        own[height] = value;
        byThread.put(Thread.currentThread(), own);
        return value;
    }

    @SuppressWarnings("unchecked")
    private @Nullable T inherit() {
        synchronized (spare) {
            if (spare.isEmpty() && byThread.size() >= nextLookAt) {
                byThread.forEach((thread, own) -> {
                    // Seeing a thread dead orders its writes before the heir's.
                    if (!thread.isAlive()) {
                        byThread.remove(thread);
                        Arrays.stream(own).filter(Objects::nonNull).forEach(value -> spare.add((T) value));
                    }
                });
                nextLookAt = 2 * byThread.size();
            }
            return spare.poll();
        }
    }

    private void add(T value) {
        synchronized (spare) {
            @Nullable Object[] array = count < values.length ? values : Arrays.copyOf(values, 2 * count);
            array[count++] = value;
            values = array;
        }
    }

    /** Visits every object, in no fixed order. Any thread may call it, after the jobs that use them are done. */
    @SuppressWarnings("unchecked")
    public void forEach(Consumer<? super T> visitor) {
        Objects.requireNonNull(visitor, "visitor");
        for (Object value : values) {
            if (value == null) {
                return;
            }
            visitor.accept((T) value);
        }
    }
}
