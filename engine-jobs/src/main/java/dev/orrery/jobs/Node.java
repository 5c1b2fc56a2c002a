package dev.orrery.jobs;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One vertex of the job graph, and its handle. {@link Graph} moves it along. */
sealed class Node implements JobHandle permits ParallelNode {
    /*
     * A node waits for at most two others, and carries the links of both edges itself, so an edge allocates nothing.
     * `dependents` heads a stack of the nodes that wait for this one; swapping in the node itself closes the stack and
     * is the moment at which the handle becomes final. No node is its own dependent, since that would be a cycle.
     *
     * A queue entry is only a hint. The right to run a node comes from a CAS on `state`, which names the lane, so an
     * entry that outlives a cancellation or a recycling either does nothing, or starts a job that was ready for that
     * lane anyway.
     */

    static final byte SINGLE = 0;
    static final byte PARALLEL = 1;
    static final byte CONTINUING = 2;
    /** Has no work: a combination. */
    static final byte JOIN = 3;
    /** A join that also counts the members of a group. */
    static final byte GROUP = 4;
    /** Finished from outside, by a CompletionStage. */
    static final byte EXTERNAL = 5;
    /** Completes a future, whatever became of its dependency. */
    static final byte CALLBACK = 6;

    /** Not in use. It is zero, so that a node that was published by a race reads as unused. */
    static final int EXPIRED = 0;

    static final int WAITING = 1;
    /** Cancelled while it waited or read its length; it still does. */
    static final int CANCELLED = 2;
    /** Claimed by one thread, or waiting for its continuation. */
    static final int CLAIMED = 3;
    /** Final, and the finishing thread has let go of it. */
    static final int RETIRED = 4;
    /** Carries a lane. */
    static final int READY = 5;
    /** A parallel job whose batches can be claimed. Carries a lane and a number of participants. */
    static final int OPEN = 6;
    /**
     * Taken by one thread, from a queue or into its {@link Runner}, and not started. That thread alone moves it on, so
     * it needs no CAS to start it, open it or hand it on as ready. A canceller waits to see which, so that thread runs
     * no user code and never parks meanwhile.
     */
    static final int HELD = 7;
    /** A parallel job whose length the user's supplier is working out. */
    static final int MEASURING = 8;

    /** Retired, and its scope's round has ended. A use of its handle now keeps it from being recycled. */
    static final int PAST = 9;

    static final int LANE_SHIFT = 4;

    static final VarHandle STATE = FieldHandles.find(MethodHandles.lookup(), "state", int.class);
    private static final VarHandle PENDING = FieldHandles.find(MethodHandles.lookup(), "pending", int.class);
    private static final VarHandle DEPENDENTS = FieldHandles.find(MethodHandles.lookup(), "dependents", Node.class);
    private static final VarHandle FAILURE = FieldHandles.find(MethodHandles.lookup(), "failure", Failure.class);
    private static final VarHandle AWAITED = FieldHandles.find(MethodHandles.lookup(), "awaited", boolean.class);
    private static final VarHandle CANCEL_REQUESTED =
            FieldHandles.find(MethodHandles.lookup(), "cancelRequested", boolean.class);
    private static final VarHandle PINS = FieldHandles.find(MethodHandles.lookup(), "pins", int.class);

    final Graph graph;
    byte kind;
    JobOptions options = JobOptions.DEFAULT;

    /** Set for the members of a group. */
    @Nullable
    ProgramOrder order;
    /** The id of the group whose jobs alone this handle stands for, or zero. */
    int groupId;

    /** Unfinished dependencies; each is cleared by the thread that finishes it. */
    @Nullable
    Node first;

    @Nullable
    Node second;

    @Nullable
    Node nextOfFirst;

    @Nullable
    Node nextOfSecond;

    /** Belongs to the {@link NodeList} that holds the node. */
    @Nullable
    Node nextInList;
    /** The threads that are parked until the node is final. {@link Waiting} guards it. */
    @Nullable
    Sleeper waiters;

    /** Counts the jobs of the main and background lanes in the order of scheduling. */
    int sequence;
    /** Belongs to {@link NeedSearch}. */
    int searchMark;

    /**
     * A scope's nodes keep their work side by side in an array. Stores spread over the nodes of nine rounds would dirty
     * so many of G1's cards that refining them doubled the time of a burst.
     */
    private final @Nullable Object @Nullable [] sharedWork;

    private final int workIndex;
    private @Nullable Object ownWork;

    private volatile int state;

    private volatile int pending;

    private volatile @Nullable Node dependents;
    private volatile @Nullable Failure failure;
    private volatile boolean awaited;
    private volatile boolean cancelRequested;
    private volatile boolean kept;
    /** The number of threads in a wait for this handle. */
    private volatile int pins;

    Node(Graph graph) {
        this(graph, null, 0);
    }

    Node(Graph graph, @Nullable Object @Nullable [] sharedWork, int workIndex) {
        this.graph = graph;
        this.sharedWork = sharedWork;
        this.workIndex = workIndex;
    }

    final @Nullable Object work() {
        return sharedWork == null ? ownWork : sharedWork[workIndex];
    }

    final void setWork(@Nullable Object work) {
        if (sharedWork == null) {
            ownWork = work;
        } else {
            sharedWork[workIndex] = work;
        }
    }

    /** Sets the node up for a new job. The release pairs with the acquire by which a scope finds it in use. */
    final void prepare(
            byte kind, JobOptions options, @Nullable Object work, @Nullable ProgramOrder order, int groupId) {
        this.kind = kind;
        // A reference store into an old object costs a GC barrier, and a recycled node mostly gets the same options.
        if (this.options != options) {
            this.options = options;
        }
        setWork(work);
        this.order = order;
        this.groupId = groupId;
        searchMark = 0;
        DEPENDENTS.set(this, (Node) null);
        FAILURE.set(this, (Failure) null);
        AWAITED.set(this, false);
        CANCEL_REQUESTED.set(this, false);
        STATE.setRelease(this, WAITING);
    }

    @SuppressWarnings("EnumOrdinal") // Never stored or shown.
    static int inLane(int phase, Lane lane) {
        return phase | lane.ordinal() << LANE_SHIFT;
    }

    final int state() {
        return state;
    }

    final boolean changeState(int expected, int next) {
        return STATE.compareAndSet(this, expected, next);
    }

    final void setStateRelease(int next) {
        STATE.setRelease(this, next);
    }

    /** Returns true to exactly one of the threads that try to start or cancel a ready node. */
    final boolean claim(Lane lane, int next) {
        int ready = inLane(READY, lane);
        return state == ready && changeState(ready, next);
    }

    /** Sets the number of arrivals to wait for. Adding an edge publishes it. */
    final void expect(int arrivals) {
        PENDING.set(this, arrivals);
    }

    /** Expects one more arrival. The caller holds an arrival of its own back, so the count is not zero. */
    final void expectAnother() {
        int unused = (int) PENDING.getAndAdd(this, 1);
    }

    /** Returns true to the last arrival, which then sees what all the others wrote before theirs. */
    final boolean arrive() {
        // Only a holder of an arrival changes the count, so whoever holds the only one needs no atomic update.
        return pending == 1 || (int) PENDING.getAndAdd(this, -1) == 1;
    }

    /** Adds an edge to a node that names this one as its first or second. Returns false if this one is final. */
    final boolean addDependent(Node dependent, boolean asFirst) {
        while (true) {
            Node head = dependents;
            Node next = head == this ? null : head;
            if (asFirst) {
                dependent.nextOfFirst = next;
            } else {
                dependent.nextOfSecond = next;
            }
            if (head == this) {
                return false;
            }
            if (DEPENDENTS.compareAndSet(this, head, dependent)) {
                return true;
            }
        }
    }

    /** Makes the handle final, which publishes the job's writes, and returns the top of the stack of dependents. */
    final @Nullable Node becomeFinal() {
        return (Node) DEPENDENTS.getAndSet(this, this);
    }

    /** Removes the edge from a final dependency, and returns the next dependent in that one's stack. */
    final @Nullable Node dropEdge(Node dependency) {
        Node next;
        if (first == dependency) {
            next = nextOfFirst;
            first = null;
            nextOfFirst = null;
        } else {
            next = nextOfSecond;
            second = null;
            nextOfSecond = null;
        }
        return next;
    }

    /** Starts a walk over the dependents. It may end early if this node finishes meanwhile. */
    final @Nullable Node firstDependent() {
        Node head = dependents;
        return head == this ? null : head;
    }

    final @Nullable Node dependentAfter(Node dependent) {
        VarHandle.acquireFence();
        return dependent.first == this
                ? dependent.nextOfFirst
                : dependent.second == this ? dependent.nextOfSecond : null;
    }

    /** Returns the node of the group that waits for this one, if any. */
    final @Nullable Node groupNode() {
        ProgramOrder at = order;
        return at == null ? null : at.groupNode;
    }

    final boolean isFinal() {
        return dependents == this;
    }

    final @Nullable Failure failure() {
        return failure;
    }

    /**
     * Keeps the first failure, which outranks any cancellation. Call it only while the caller keeps the node from
     * finishing.
     */
    final void fail(@Nullable Failure cause) {
        while (cause != null) {
            Failure current = failure;
            boolean outranks = current == null || (current.cancellation && !cause.cancellation);
            if (!outranks || changeFailure(current, cause)) {
                return;
            }
        }
    }

    final boolean changeFailure(@Nullable Failure expected, @Nullable Failure next) {
        return FAILURE.compareAndSet(this, expected, next);
    }

    /** A waiter writes this and then reads {@link #isFinal}; the finishing thread does the reverse. */
    final void markAwaited() {
        awaited = true;
    }

    final boolean isAwaited() {
        return awaited;
    }

    final void requestCancellation() {
        cancelRequested = true;
    }

    final boolean isCancelRequested() {
        return cancelRequested;
    }

    int priority() {
        return options.priority;
    }

    /** Waits out the few steps, with no user code in them, between becoming final and being let go. */
    final void awaitRetired() {
        while (state != RETIRED && state != PAST) {
            Runner.giveWay();
        }
    }

    final void pin(int change) {
        int unused = (int) PINS.getAndAdd(this, change);
    }

    /** Returns whether somebody may still use the handle, so that its scope must not recycle it. */
    final boolean mustLast() {
        return kept || pins > 0;
    }

    /** Ends the use of a retired node. */
    final void expire() {
        FAILURE.set(this, (Failure) null);
        setStateRelease(EXPIRED);
    }

    /** Call on each use of the handle. */
    final void use() {
        int now = state;
        if (now == PAST) {
            kept = true;
        } else if (now == EXPIRED) {
            throw new IllegalStateException("The handle of job '" + options + "' expired, since its scope completed "
                    + NodeRing.ROUNDS_OF_GRACE
                    + " more rounds while nobody used it. Call keep() on a handle that is put aside for longer.");
        }
    }

    /** Call once the node is final. */
    final void throwIfFailed() {
        Failure outcome = failure;
        if (outcome != null) {
            throw outcome.see();
        }
    }

    /** Names the job in a message. One that has no name goes by its class, for as long as the node holds its work. */
    final String name() {
        return options.nameOf(kind > CONTINUING ? null : work());
    }

    @Override
    public final boolean isDone() {
        use();
        return isFinal();
    }

    @Override
    public final JobStatus status() {
        if (!isDone()) {
            return JobStatus.PENDING;
        }
        Failure outcome = failure;
        return outcome == null ? JobStatus.SUCCEEDED : outcome.cancellation ? JobStatus.CANCELLED : JobStatus.FAILED;
    }

    @Override
    public final void complete() {
        use();
        graph.waiting.complete(this, Waiting.FOREVER);
    }

    @Override
    public final boolean tryComplete(Duration limit) {
        long nanos = Waiting.nanosOf(limit);
        use();
        return graph.waiting.complete(this, nanos);
    }

    @Override
    public final boolean cancel() {
        use();
        return !isFinal() && graph.cancellation.cancel(this);
    }

    @Override
    public final JobHandle keep() {
        use();
        kept = true;
        return this;
    }

    @Override
    public final CompletionStage<@Nullable Void> toCompletionStage() {
        use();
        return graph.bridge.toFuture(this);
    }

    @Override
    public final String toString() {
        return "'" + name() + "'@" + Integer.toHexString(System.identityHashCode(this));
    }
}
