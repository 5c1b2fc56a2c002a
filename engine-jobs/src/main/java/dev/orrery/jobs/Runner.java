package dev.orrery.jobs;

import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One thread's state in one scheduler. Only that thread writes it. */
final class Runner {
    static final int JOBS = 17;
    static final int STEALS = 18;
    static final int PARKS = 19;
    /** Odd while the thread may be holding or making work. */
    private static final int ACTIVITY = 16;

    final Graph graph;
    final Thread thread = Thread.currentThread();
    final ActivationStack stack;
    final WeakReference<Runner> weakSelf = new WeakReference<>(this);
    final ArrayDeque<Node> finishing = new ArrayDeque<>();
    final ArrayDeque<Node> callbacks = new ArrayDeque<>();
    final CycleSearch cycles = new CycleSearch();

    /** Set for workers. */
    @Nullable
    WorkDeque<Node> deque;
    /** A job that this thread readied and holds, and runs next without a trip through a queue. */
    @Nullable
    Node next;
    /** Other threads read it under the lock of the {@link Sleepers} that this runner then joins. */
    @Nullable
    Node awaiting;

    boolean wantsNext;
    boolean inCallbacks;
    int entries;
    int nestedJobs;
    int victim;
    int turn;

    /** Read by other threads, and padded so that no two runners' counters share a cache line. */
    private final AtomicLongArray counters = new AtomicLongArray(PARKS + 16);

    private boolean spinning;
    private long spinStart;
    private boolean interrupted;

    Runner(Graph graph, ActivationStack stack) {
        this.graph = graph;
        this.stack = stack;
    }

    void count(int counter) {
        counters.setOpaque(counter, counters.getPlain(counter) + 1);
    }

    long counter(int counter) {
        return counters.getOpaque(counter);
    }

    /** Closing depends on the order of this write against the read that follows, and waking on that of earlier ones. */
    void toggleBusy() {
        counters.setRelease(ACTIVITY, counters.getPlain(ACTIVITY) + 1);
        VarHandle.fullFence();
    }

    long activity() {
        return counters.get(ACTIVITY);
    }

    @Nullable
    Node takeNext() {
        Node node = next;
        next = null;
        return node;
    }

    Activation beginJob(Node node, Lane lane) {
        Activation activation = stack.pushJob(node, lane);
        activation.outerNestedJobs = nestedJobs++;
        activation.outerEntries = entries;
        return activation;
    }

    /** Restores the counts, since a stack overflow inside the job can cut short the calls that it made to us. */
    void endJob(Activation activation) {
        stack.pop(activation);
        nestedJobs = activation.outerNestedJobs;
        entries = activation.outerEntries;
    }

    /** Pauses for at least a gap, or returns false once the thread has spun for long enough and should park. */
    boolean spin(long limitNanos, long gapNanos) {
        if (limitNanos == 0) {
            return false;
        }
        long now = System.nanoTime();
        if (!spinning) {
            spinning = true;
            spinStart = now;
        } else if (now - spinStart > limitNanos) {
            spinning = false;
            return false;
        }
        do {
            Thread.onSpinWait();
        } while (gapNanos > 0 && System.nanoTime() - now < gapNanos);
        return true;
    }

    /** Offers the core to another thread, such as one that is a few steps, none of them user code, from being done. */
    @SuppressWarnings("ThreadPriorityCheck") // That thread may need this core; correctness does not depend on it.
    static void giveWay() {
        Thread.yield();
    }

    void resetSpin() {
        spinning = false;
    }

    /** Parks. A set interrupt flag would turn that into a spin, so it is put aside until {@link #restoreInterrupt}. */
    void park() {
        putInterruptAside();
        count(PARKS);
        LockSupport.park(graph);
    }

    /** A waiter calls this before it helps: its interrupt is not meant for those jobs, and they might clear it. */
    void putInterruptAside() {
        interrupted |= Thread.interrupted();
    }

    /** Replaces the interrupt that is put aside, and returns the one before. */
    boolean swapInterrupt(boolean next) {
        boolean previous = interrupted;
        interrupted = next;
        return previous;
    }

    void restoreInterrupt() {
        if (interrupted) {
            interrupted = false;
            thread.interrupt();
        }
    }

    void forgetInterrupt() {
        interrupted = false;
    }
}
