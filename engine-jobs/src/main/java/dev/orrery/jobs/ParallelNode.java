package dev.orrery.jobs;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** A node whose batches are claimed from a counter by any number of participants. */
final class ParallelNode extends Node {
    /*
     * The thread that claims the node opens it as the first participant. Others join while the count in `state` is
     * above zero, and each leaves only when no batch is left to claim. So whoever takes the count to zero knows that
     * every batch has ended, and has seen their writes through the chain of atomic updates.
     */

    private static final int PARTICIPANT = 1 << (LANE_SHIFT + 2);
    /**
     * Enough that uneven batches even out: an uneven loop measured a tenth slower with 4, and about the same with 256.
     */
    private static final int BATCHES_PER_THREAD = 32;

    private static final VarHandle CURSOR = FieldHandles.find(MethodHandles.lookup(), "cursor", long.class);
    private static final VarHandle INVITATIONS = FieldHandles.find(MethodHandles.lookup(), "invitations", int.class);

    private static final VarHandle QUEUED = FieldHandles.find(MethodHandles.lookup(), "queued", int.class);

    /** The scope that recycles the node, if any. */
    @Nullable
    JobScope scope;

    int length;
    int batchSize;
    /** Whether the thread that opened the node blocks until it is done. */
    boolean blocking;

    /** The job that a blocking loop is part of, if any. */
    @Nullable
    Node caller;

    private @Nullable IntSupplier deferredLength;
    /** A long, since every participant overshoots the length once. */
    private volatile long cursor;

    private volatile int invitations;

    /** A blocking node's entries in its lane's queues, those from its earlier loops included. */
    @SuppressWarnings("UnusedVariable") // Used through QUEUED.
    private volatile int queued;

    private int helpers;

    ParallelNode(Graph graph) {
        super(graph);
    }

    ParallelNode(JobScope scope, @Nullable Object[] sharedWork, int workIndex) {
        super(scope.graph, sharedWork, workIndex);
        this.scope = scope;
    }

    static int checkLength(int length) {
        if (length < 0) {
            throw new IllegalArgumentException("A parallel job's length must not be negative, but is " + length + ".");
        }
        return length;
    }

    void setLength(int length, @Nullable IntSupplier deferred) {
        this.length = length;
        deferredLength = deferred;
    }

    /**
     * Calls the user's supplier, if there is one. If that throws, or the job is cancelled meanwhile, the length is
     * zero.
     */
    void readDeferredLength() {
        IntSupplier deferred = deferredLength;
        if (deferred == null) {
            return;
        }
        setStateRelease(MEASURING);
        try {
            length = checkLength(deferred.getAsInt());
        } catch (Throwable thrown) {
            graph.failures.record(this, thrown);
        }
        if (!changeState(MEASURING, HELD)) {
            length = 0;
            graph.failures.recordCancellation(this);
        }
    }

    /** A blocking loop's helpers are as urgent as the job that waits for them. */
    @Override
    int priority() {
        Node job = caller;
        return job == null ? options.priority : job.options.priority;
    }

    /** Opens a held node, with the caller as its first participant. The release pairs with {@link #join}. */
    void open(Lane lane, int helpers, int cores) {
        // Threads beyond the cores even nothing out, but each should still find a batch.
        int threads = helpers + 1;
        int batches = helpers == 0 ? 1 : Math.max(threads, Math.min(threads, cores) * BATCHES_PER_THREAD);
        batchSize = options.batchSize > 0 ? options.batchSize : (Math.max(length, 1) - 1) / batches + 1;
        this.helpers = helpers;
        CURSOR.set(this, 0L);
        INVITATIONS.set(this, Math.min(helpers, (length - 1) / batchSize));
        setStateRelease(inLane(OPEN, lane) + PARTICIPANT);
    }

    static boolean isOpen(int state, Lane lane) {
        return state >= PARTICIPANT && (state & (PARTICIPANT - 1)) == inLane(OPEN, lane);
    }

    /** Becomes a participant, if the node is open in that lane. */
    boolean join(Lane lane) {
        while (true) {
            int state = state();
            if (!isOpen(state, lane)) {
                return false;
            }
            if (changeState(state, state + PARTICIPANT)) {
                return true;
            }
        }
    }

    /** Returns true to the last participant, which must finish the node. */
    boolean leave() {
        return (int) STATE.getAndAdd(this, -PARTICIPANT) < 2 * PARTICIPANT;
    }

    /** Returns whether the caller should put an entry for one more helper in a queue. */
    boolean takeInvitation() {
        if (invitations <= 0 || cursor >= length || (int) INVITATIONS.getAndAdd(this, -1) <= 0) {
            return false;
        }
        // A loop's caller never reads the queues, so while the helpers are busy its entries would pile up without end.
        // An old entry invites as well as a new one: its taker counts it off first, and then finds the node open.
        if (blocking && (int) QUEUED.getAndAdd(this, 1) >= helpers) {
            entryTaken();
            return false;
        }
        return true;
    }

    /** Call on taking an entry for this node from a queue, before {@link #join}. */
    void entryTaken() {
        if (blocking) {
            int unused = (int) QUEUED.getAndAdd(this, -1);
        }
    }

    /** Returns the first index of a batch that is now the caller's, or -1. */
    int claimBatch() {
        long from = (long) CURSOR.getAndAdd(this, (long) batchSize);
        return from < length ? (int) from : -1;
    }

    /** Gives up the unclaimed batches, and returns whether there were any. */
    boolean dropBatches() {
        return (long) CURSOR.getAndSet(this, (long) length) < length;
    }
}
