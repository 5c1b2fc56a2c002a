package dev.orrery.jobs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Buffers that the jobs of a group write without locks, and that are read back in an order that depends neither on
 * threads nor on batch sizes: the order of a run in which each job ran, index by index, where it was scheduled.
 *
 * @param <T> the buffer, which is reused from round to round
 */
public final class OrderedOutput<T> {
    private final JobGroup group;
    private final Pool<Segment<T>> segments;
    private final AtomicBoolean holdsBuffers = new AtomicBoolean();
    private final ArrayList<Segment<T>> heap = new ArrayList<>();

    /**
     * Creates an output for a group, on any thread. The factory is called in {@link #get()}, on the caller's thread.
     */
    public OrderedOutput(JobGroup group, Supplier<? extends T> factory) {
        this.group = Objects.requireNonNull(group, "group");
        Objects.requireNonNull(factory, "factory");
        segments = new Pool<>(() -> new Segment<T>(
                this,
                new ProgramOrder(group),
                Objects.requireNonNull(factory.get(), "The buffer factory returned null.")));
    }

    /**
     * Returns the buffer for the caller to write now. Ask again after scheduling a job, and in each batch.
     *
     * @throws IllegalStateException if the calling thread does not work for the group
     * @throws NullPointerException if the factory returns null
     */
    @SuppressWarnings("unchecked")
    public T get() {
        Activation activation = ActivationStack.current().top();
        Segment<?> current = activation.segment;
        if (current != null && current.output == this) {
            return (T) current.buffer;
        }
        group.checkMember(activation);
        if (!holdsBuffers.get() && holdsBuffers.compareAndSet(false, true)) {
            group.undrainedOutputs.incrementAndGet();
        }
        Segment<T> segment = segments.take();
        segment.order.takeNextIn(activation);
        activation.segment = segment;
        return segment.buffer;
    }

    /**
     * Passes the buffers that have been written since the last call to a reader, in order; the reader should empty
     * each. One thread at a time calls it, usually after each round. If the reader throws, the remaining buffers are
     * dropped. The thread that has the group open first waits as {@link JobGroup#awaitOwner()} does.
     *
     * @throws IllegalStateException if the round has unfinished jobs
     */
    public void drain(Consumer<? super T> reader) {
        Objects.requireNonNull(reader, "reader");
        if (group.isOpenedByCaller()) {
            JobGroup.awaitOwner();
            ActivationStack.current().top().segment = null;
        }
        int taken = segments.taken();
        if (taken == 0) {
            return;
        }
        if (group.isUnfinished()) {
            throw new IllegalStateException("The output of '" + group.name()
                    + "' was drained while its jobs may still write. Complete the handle that seal() returns first.");
        }
        heap.clear();
        for (int i = 0; i < taken; i++) {
            // A cell is empty if the factory threw.
            Segment<T> segment = segments.peek(i);
            if (segment != null) {
                heap.add(segment);
            }
        }
        segments.reset();
        holdsBuffers.set(false);
        group.undrainedOutputs.decrementAndGet();
        boolean emptied = false;
        try {
            readInOrder(reader);
            emptied = true;
        } finally {
            for (int i = 0; !emptied && i < taken; i++) {
                segments.discard(i);
            }
        }
    }

    /** A heap sort, because the JDK's sorts allocate. */
    private void readInOrder(Consumer<? super T> reader) {
        int count = heap.size();
        for (int i = count / 2 - 1; i >= 0; i--) {
            sink(i, count);
        }
        while (count > 0) {
            T buffer = heap.get(0).buffer;
            heap.set(0, heap.get(--count));
            sink(0, count);
            reader.accept(buffer);
        }
    }

    private void sink(int start, int count) {
        int parent = start;
        for (int child = 2 * parent + 1; child < count; child = 2 * parent + 1) {
            if (child + 1 < count && isBefore(child + 1, child)) {
                child++;
            }
            if (!isBefore(child, parent)) {
                return;
            }
            Collections.swap(heap, child, parent);
            parent = child;
        }
    }

    private boolean isBefore(int a, int b) {
        return heap.get(a).order.isBefore(heap.get(b).order);
    }

    /** What one batch writes between two of the jobs that it schedules. */
    record Segment<T>(OrderedOutput<T> output, ProgramOrder order, T buffer) {}
}
