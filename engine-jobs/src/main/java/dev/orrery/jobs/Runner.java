package dev.orrery.jobs;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One thread's state in one scheduler. Only that thread writes it, unless a field says otherwise. */
final class Runner implements ForkJoinPool.ManagedBlocker {
    private static final VarHandle JOBS = FieldHandles.find(MethodHandles.lookup(), "jobs", long.class);
    private static final VarHandle STEALS = FieldHandles.find(MethodHandles.lookup(), "steals", long.class);
    private static final VarHandle PARKS = FieldHandles.find(MethodHandles.lookup(), "parks", long.class);
    private static final VarHandle ACTIVITY = FieldHandles.find(MethodHandles.lookup(), "activity", long.class);

    final Graph graph;
    final Thread thread = Thread.currentThread();
    final ActivationStack stack;

    // What the thread holds until it settles: nodes that end without running, futures to complete, and ready jobs.
    final NodeList finishing = new NodeList();
    final NodeList callbacks = new NodeList();
    final NodeList readyForMain = new NodeList();
    final NodeList readyForBackground = new NodeList();

    // The thread's links in the lists that it may sleep in at once. Each list's lock guards its link.
    final Sleeper inLane = new Sleeper(this);
    final Sleeper inMainLane = new Sleeper(this);
    final Sleeper atNode = new Sleeper(this);

    /** Set for workers, and for threads that own a scope. */
    @Nullable
    WorkDeque<Node> deque;
    /** A job that this thread readied and holds, and runs next without a trip through a queue. */
    @Nullable
    Node next;
    /** The node that the thread is parked for. Other threads read it for diagnosis. */
    @Nullable
    Node awaiting;
    /** The handle whose outcome the thread is waiting to see. {@link FailureTimer} reads it. */
    @Nullable
    Node completing;

    /** Counted by {@link Searchers}, which may also set it while the thread is among the sleepers. */
    boolean searching;

    boolean isWorker;
    boolean wantsDeque = true;
    boolean wantsNext;
    boolean inCallbacks;
    int entries;
    int nestedJobs;
    int victim;
    int turn;

    // Other threads read these.
    private long jobs;
    private long steals;
    private long parks;
    /** Odd while the thread may be holding or making work. */
    private long activity;

    /** A ForkJoinPool runs code of its own before it lets a thread park, which might use up a bare permit. */
    private volatile boolean woken;

    private @Nullable CycleSearch cycles;
    private long parkNanos;
    private boolean spinning;
    private long spinStart;
    private boolean interrupted;

    Runner(Graph graph, ActivationStack stack) {
        this.graph = graph;
        this.stack = stack;
    }

    void countJob() {
        JOBS.setOpaque(this, jobs + 1);
    }

    void countSteal() {
        STEALS.setOpaque(this, steals + 1);
    }

    long jobs() {
        return (long) JOBS.getOpaque(this);
    }

    long steals() {
        return (long) STEALS.getOpaque(this);
    }

    long parks() {
        return (long) PARKS.getOpaque(this);
    }

    /** Closing depends on the order of this write against the read that follows, and waking on that of earlier ones. */
    void toggleBusy() {
        ACTIVITY.setRelease(this, activity + 1);
        VarHandle.fullFence();
    }

    long activity() {
        return (long) ACTIVITY.getVolatile(this);
    }

    @Nullable
    Node takeNext() {
        Node node = next;
        next = null;
        return node;
    }

    CycleSearch cycles() {
        if (cycles == null) {
            cycles = new CycleSearch();
        }
        return cycles;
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

    /**
     * Parks. A set interrupt flag would turn that into a spin, so it is put aside until {@link #restoreInterrupt}. A
     * ForkJoinPool is told, so that it can add a thread: what its thread waits for may be one of its own tasks.
     */
    void park(long limitNanos) {
        putInterruptAside();
        PARKS.setOpaque(this, parks + 1);
        parkNanos = limitNanos;
        if (thread instanceof ForkJoinWorkerThread) {
            try {
                ForkJoinPool.managedBlock(this);
            } catch (InterruptedException | RejectedExecutionException | OutOfMemoryError noFurtherThread) {
                block();
            }
        } else {
            block();
        }
        woken = false;
    }

    @Override
    public boolean isReleasable() {
        return woken;
    }

    @Override
    public boolean block() {
        if (woken) {
            return true;
        }
        if (parkNanos == Waiting.FOREVER) {
            LockSupport.park(graph);
        } else {
            LockSupport.parkNanos(graph, parkNanos);
        }
        return true;
    }

    /** Any thread. Ends this or the next {@link #park}. */
    void wake() {
        woken = true;
        LockSupport.unpark(thread);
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
