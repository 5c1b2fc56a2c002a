package dev.orrery.jobs;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that work for one owner, such as a system: they wait for one gate, and one handle waits for them all and for
 * their descendants. This is the piece that frameworks build on; a program that only schedules jobs does not need it.
 *
 * <p>{@link JobScope#newGroup} makes one, and it works in rounds. One thread calls {@link #open}, schedules, and calls
 * {@link #seal}. Only that thread and the group's own jobs may schedule or run a loop in the group; any other gets
 * {@link IllegalStateException}. A background job would hold up the round, and gets {@link IllegalArgumentException}.
 *
 * <p>Only the code that created a group may open, seal or time it. Code that is given one as {@link Jobs}, as a system
 * is, must use it as that alone.
 *
 * <p>A descendant is whatever a job of the group schedules on the same scheduler, by any route but {@code execute},
 * unless it is in the background lane or depends on a job outside the group. A {@code parallelFor} works for the owner
 * of its caller; on the opening thread it first waits as {@link #awaitOwner()} does.
 */
public final class JobGroup implements Jobs {
    final JobScope scope;
    final Submitter submitter;
    final int id;
    /** While an output holds buffers, the program order goes on from round to round. */
    final AtomicInteger undrainedOutputs = new AtomicInteger();

    /** The opening thread, while it is in no job and has nothing to wait for. Others only find that it is not theirs. */
    @Nullable
    Thread settledOpener;

    private final Graph graph;
    private final Object owner;
    private final JobOptions options;
    private final Pool<ProgramOrder> orders = new Pool<>(() -> new ProgramOrder(this));
    private final AtomicLong jobNanos = new AtomicLong();
    private volatile boolean unfinished;
    private boolean timed;
    /** The thread that opened the latest round. Other threads read it only to find that it is not theirs. */
    private @Nullable Runner opener;

    // The opening thread writes these; jobs read only `opening`, which is fixed before the first of them is scheduled.
    private boolean open;
    private int nextSequence;
    private @Nullable Node opening;
    private @Nullable Node gate;
    /** Counts the members scheduled since the round began or was last settled. Made for the first of them. */
    private @Nullable Node node;

    JobGroup(JobScope scope, Object owner) {
        this.scope = scope;
        graph = scope.graph;
        submitter = new Submitter(graph, scope, this);
        this.owner = owner;
        id = graph.groupIds.incrementAndGet();
        options = JobOptions.named(owner.toString());
    }

    /**
     * Returns the owner that the calling thread works for, or null. For the thread that opened a group, it first
     * completes the gate and the jobs so far, so that the caller may touch the owner's data as a job could. Any thread
     * may call it. An owner is for the code that created its group: other code must not use it, or rely on its class.
     *
     * @throws JobFailedException if the gate or one of those jobs failed, or the gate was cancelled
     * @throws IllegalStateException if it would have to wait inside a job of the group's scheduler
     */
    public static @Nullable Object awaitOwner() {
        ActivationStack stack = ActivationStack.currentIfAny();
        if (stack == null) {
            return null;
        }
        Activation activation = stack.top();
        JobGroup group = activation.group;
        if (group == null) {
            return null;
        }
        if (activation.isUnsettled()) {
            group.settle(activation);
        }
        return group.owner;
    }

    /**
     * Begins a round, in which the calling thread works for the owner and every job waits for {@code gate}. Any thread
     * may open a round, once it has seen the previous one end.
     *
     * @throws IllegalArgumentException if the gate belongs to another scheduler
     * @throws IllegalStateException if the previous round is open or has unfinished jobs
     */
    public void open(JobHandle gate) {
        Node gateNode = graph.nodeOf(gate);
        if (open || unfinished) {
            throw new IllegalStateException("Group '" + options + "' was opened before its previous round ended.");
        }
        if (nextSequence != 0 && undrainedOutputs.get() == 0) {
            orders.reset();
            nextSequence = 0;
        }
        Runner runner = opener;
        if (runner == null || runner.thread != Thread.currentThread()) {
            runner = graph.runners.current();
            opener = runner;
        }
        Activation activation = runner.stack.pushGroup(this);
        activation.setUnsettled(gateNode != null);
        activation.sequence = nextSequence;
        opening = gateNode;
        this.gate = gateNode;
        open = true;
    }

    /** Returns whether the caller is the thread that opened this round, outside of any job. Any thread may ask. */
    public boolean isOpenedByCaller() {
        Runner runner = opener;
        if (runner == null || runner.thread != Thread.currentThread()) {
            return false;
        }
        Activation activation = runner.stack.top();
        return activation.group == this && activation.node == null;
    }

    /** As {@link #isOpenedByCaller()}, and false too if {@link #awaitOwner()} would wait. It is one comparison. */
    @SuppressWarnings("ReferenceEquality")
    public boolean isSettledForCaller() {
        return settledOpener == Thread.currentThread();
    }

    /**
     * Returns what {@link #awaitOwner()} would, for whichever group the caller works, if that needs no waiting and the caller
     * is the thread that last opened this group. Otherwise it returns null. It is much cheaper than that method.
     */
    public @Nullable Object peekCallersOwner() {
        Runner runner = opener;
        if (runner == null || runner.thread != Thread.currentThread()) {
            return null;
        }
        Activation activation = runner.stack.top();
        JobGroup group = activation.group;
        return group == null || activation.isUnsettled() ? null : group.owner;
    }

    /**
     * Ends the calling thread's part in the round. Returns a handle that is final when the gate, the group's jobs and
     * their descendants are, and fails if any of them fails; a cancelled job does not fail it. For a round without
     * jobs, that is the gate itself.
     *
     * @throws IllegalStateException unless the caller opened the round
     */
    public JobHandle seal() {
        if (!isOpenedByCaller()) {
            throw new IllegalStateException("Group '" + options + "' is not open on this thread, or was sealed already."
                    + " Only the code that created a group may seal it: once a round, on the thread that opened it.");
        }
        ActivationStack stack = Objects.requireNonNull(opener).stack;
        nextSequence = stack.top().sequence;
        stack.pop(stack.top());
        open = false;
        return advanceGate();
    }

    /**
     * Turns the measuring of {@link #takeJobNanos()} on or off; at first it is off. Call it between rounds, on the
     * thread that opens the next.
     */
    public void setTimed(boolean timed) {
        this.timed = timed;
    }

    /**
     * Returns the nanoseconds that all threads have spent in the group's jobs since the last call, while it was
     * {@linkplain #setTimed timed}. Any thread may call it.
     */
    public long takeJobNanos() {
        return jobNanos.getAndSet(0);
    }

    @Override
    public JobScheduler scheduler() {
        return scope.scheduler();
    }

    void checkJoining(Activation activation, JobOptions jobOptions) {
        checkMember(activation);
        if (jobOptions.lane == Lane.BACKGROUND) {
            throw new IllegalArgumentException("Background job '" + jobOptions + "' would hold up all that waits for '"
                    + options + "'. Schedule it on scheduler() instead.");
        }
    }

    void checkMember(Activation activation) {
        if (activation.group != this) {
            throw new IllegalStateException("Thread '" + Thread.currentThread().getName() + "' does not work for '"
                    + options + "' now, so it cannot use that group's jobs or output.");
        }
    }

    /** Returns whether a job that one of this group's activations schedules elsewhere is a descendant. */
    boolean adopts(
            Graph target, Activation activation, JobOptions jobOptions, @Nullable Node first, @Nullable Node second) {
        return activation.node != null
                && target == graph
                && jobOptions.lane != Lane.BACKGROUND
                && covers(first)
                && covers(second);
    }

    private boolean covers(@Nullable Node dependency) {
        return dependency == null || dependency == opening || (dependency.graph == graph && dependency.groupId == id);
    }

    /** Returns the id of the activation's group if a combination of these two stands only for jobs of that group. */
    static int commonId(Activation activation, @Nullable Node a, @Nullable Node b) {
        JobGroup group = activation.group;
        return group != null && group.covers(a) && group.covers(b) ? group.id : 0;
    }

    /** A job that is running has passed the gate, so its descendants need not wait for it. */
    @Nullable
    Node gateFor(Activation activation) {
        return activation.node == null ? gate : null;
    }

    /** The loop is not a member, since its caller outlasts it, but what it schedules is. */
    ProgramOrder addBlockingLoop(Activation activation) {
        if (activation.isUnsettled()) {
            settle(activation);
        }
        return nextOrder(activation);
    }

    /** A member must then be counted on the order's group node. */
    ProgramOrder nextOrder(Activation activation) {
        ProgramOrder above = activation.order;
        ProgramOrder order = orders.take();
        order.takeNextIn(activation);
        if (above != null) {
            order.groupNode = above.groupNode;
        } else {
            order.groupNode = node != null ? node : startNode();
            activation.setUnsettled(true);
        }
        return order;
    }

    private Node startNode() {
        Node started = scope.newNode();
        started.prepare(Node.GROUP, options, this, null, 0);
        // One arrival is the opening thread's, which it gives up last.
        started.expect(gate == null ? 1 : 2);
        started.first = gate;
        unfinished = true;
        node = started;
        Runner runner = Objects.requireNonNull(opener);
        graph.enter(runner);
        graph.addEdge(runner, started, gate, true);
        graph.leave(runner);
        return started;
    }

    /** Lets the members so far finish their node, which becomes the gate of any later ones. */
    private JobHandle advanceGate() {
        Node ended = node;
        if (ended != null) {
            node = null;
            gate = ended;
            Runner runner = graph.enter();
            try {
                graph.arrive(runner, ended, null);
                graph.settle(runner);
            } finally {
                graph.leave(runner);
            }
        }
        return gate == null ? JobHandle.DONE : gate;
    }

    private void settle(Activation activation) {
        Waiting.refuseInsideJob(
                graph.runners.current(), "A wait for a group's jobs", "Open the group outside the scheduler's jobs.");
        advanceGate().complete();
        activation.setUnsettled(false);
    }

    /** Any thread. Returns the number of points in the round at about this moment. */
    int orderCount() {
        return orders.taken();
    }

    @Nullable
    Node memberAt(int index) {
        ProgramOrder order = orders.peek(index);
        return order == null ? null : order.member;
    }

    void roundEnded() {
        unfinished = false;
    }

    boolean isUnfinished() {
        return unfinished;
    }

    String name() {
        return options.name;
    }

    boolean isTimed() {
        return timed;
    }

    void addTime(long nanos) {
        if (timed) {
            jobNanos.addAndGet(nanos);
        }
    }
}
