package dev.orrery.jobs;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that work for one owner, such as a system: they wait for one gate, and one handle waits for them all and for
 * their descendants. This is the piece that frameworks build on; a program that only schedules jobs does not need it.
 *
 * <p>A group works in rounds. One thread calls {@link #open}, schedules, and calls {@link #seal}. Only that thread and
 * the group's own jobs may schedule in the group; any other gets {@link IllegalStateException}.
 *
 * <p>A descendant is whatever a job of the group schedules on the same scheduler, by any route but {@code execute},
 * unless it is in the background lane or depends on a job outside the group. A {@code parallelFor} works for the owner of its caller.
 */
public final class JobGroup extends Submitter {
    final JobScope scope;
    final int id;

    private final Object owner;
    private final JobOptions options;
    private final Pool<Position> positions = new Pool<>(() -> new Position(this));
    private final AtomicLong jobNanos = new AtomicLong();
    private volatile boolean unfinished;
    private boolean timed;

    // The opening thread writes these; jobs read only `opening`, which is fixed before the first of them is scheduled.
    private @Nullable Frame opener;
    private @Nullable Node opening;
    private @Nullable Node gate;
    /** Counts the members scheduled since the round began or was last settled. Made for the first of them. */
    private @Nullable Node node;

    JobGroup(JobScope scope, Object owner) {
        super(scope.graph);
        this.scope = scope;
        this.owner = owner;
        id = graph.groupIds.incrementAndGet();
        options = JobOptions.named(owner.toString());
    }

    /**
     * Returns the owner that the calling thread works for, or null. For the thread that opened a group, it first
     * completes the gate and the jobs so far, so that the caller may touch the owner's data as a job could.
     *
     * @throws JobFailedException if the gate or one of those jobs failed
     */
    public static @Nullable Object currentOwner() {
        Frame frame = FrameStack.current().top();
        JobGroup group = frame.group;
        if (group == null) {
            return null;
        }
        if (frame.unsettled) {
            group.settle(frame);
        }
        return group.owner;
    }

    /**
     * Begins a round, in which the calling thread works for the owner and every job waits for {@code gate}.
     *
     * @throws IllegalStateException if the previous round is open or has unfinished jobs
     */
    public void open(JobHandle gate) {
        Node gateNode = graph.nodeOf(gate);
        if (opener != null || unfinished) {
            throw new IllegalStateException("Group '" + options + "' was opened before its previous round ended.");
        }
        if (positions.taken() > 0) {
            positions.reset();
        }
        opening = gateNode;
        this.gate = gateNode;
        opener = FrameStack.current().pushGroup(this);
        opener.unsettled = gateNode != null;
    }

    /** Returns whether the caller is the thread that opened this round, outside of any job. */
    public boolean isOpenedByCaller() {
        Frame frame = FrameStack.current().top();
        return frame.group == this && frame.node == null;
    }

    /**
     * Ends the calling thread's part in the round. Returns a handle that is final when the gate, the group's jobs and
     * their descendants are, and fails if any of them fails; a cancelled job does not fail it.
     *
     * @throws IllegalStateException unless the caller opened the round
     */
    public JobHandle seal() {
        if (!isOpenedByCaller()) {
            throw new IllegalStateException("Group '" + options + "' can be sealed only by the thread that opened it.");
        }
        FrameStack.current().pop(Objects.requireNonNull(opener));
        opener = null;
        return advanceGate();
    }

    /** Turns the measuring of {@link #takeJobNanos()} on or off. Call it between rounds. */
    public void setTimed(boolean timed) {
        this.timed = timed;
    }

    /** Returns the time that all threads have spent in the group's jobs since the last call. Any thread may call it. */
    public long takeJobNanos() {
        return jobNanos.getAndSet(0);
    }

    @Override
    public JobScheduler scheduler() {
        return scope.scheduler();
    }

    @Override
    public void parallelFor(JobOptions options, int length, ParallelJob job) {
        checkMember(FrameStack.current().top());
        super.parallelFor(options, length, job);
    }

    @Override
    Node newNode(boolean parallel) {
        return scope.newNode(parallel);
    }

    @Override
    JobGroup groupFor(Frame frame, JobOptions jobOptions, @Nullable Node dependency) {
        checkMember(frame);
        if (jobOptions.lane == Lane.BACKGROUND) {
            throw new IllegalArgumentException("Background job '" + jobOptions + "' would hold up all that waits for '"
                    + options + "'. Schedule it on scheduler() instead.");
        }
        return this;
    }

    void checkMember(Frame frame) {
        if (frame.group != this) {
            throw new IllegalStateException("Thread '" + Thread.currentThread().getName() + "' does not work for '"
                    + options + "' now, so it cannot use that group's jobs or output.");
        }
    }

    /** Returns whether a job that one of this group's frames schedules elsewhere is a descendant. */
    boolean adopts(Graph target, Frame frame, JobOptions jobOptions, @Nullable Node dependency) {
        return frame.node != null && target == graph && jobOptions.lane != Lane.BACKGROUND && covers(dependency);
    }

    private boolean covers(@Nullable Node dependency) {
        return dependency == null || dependency == opening || (dependency.graph == graph && dependency.groupId == id);
    }

    /** Returns the id of the frame's group if a combination of these two stands only for jobs of that group. */
    static int commonId(Frame frame, @Nullable Node a, @Nullable Node b) {
        JobGroup group = frame.group;
        return group != null && group.covers(a) && group.covers(b) ? group.id : 0;
    }

    /** A job that is running has passed the gate, so its descendants need not wait for it. */
    @Nullable
    Node gateFor(Frame frame) {
        return frame.node == null ? gate : null;
    }

    Position addMember(Frame frame) {
        Position position = place(frame);
        Objects.requireNonNull(position.groupNode).expectAnother();
        return position;
    }

    /** The loop is not a member, since its caller outlasts it, but what it schedules is. */
    Position addBlockingLoop(Frame frame) {
        if (frame.unsettled) {
            settle(frame);
        }
        return place(frame);
    }

    private Position place(Frame frame) {
        Position above = frame.position;
        Position position = positions.take();
        position.placeIn(frame);
        if (above != null) {
            position.groupNode = above.groupNode;
        } else {
            position.groupNode = node != null ? node : startNode();
            frame.unsettled = true;
        }
        return position;
    }

    private Node startNode() {
        Node started = scope.newNode(false);
        started.prepare(Node.GROUP, options, this, null, 0);
        // One arrival is the opening thread's, which it gives up last.
        started.expect(gate == null ? 1 : 2);
        started.first = gate;
        unfinished = true;
        node = started;
        Runner runner = graph.enter();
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

    private void settle(Frame frame) {
        graph.waiting.refuseInsideJob("A wait for a group's jobs", "Open the group outside the scheduler's jobs.");
        advanceGate().complete();
        frame.unsettled = false;
    }

    /** Any thread. Returns the number of places in the round at about this moment. */
    int places() {
        return positions.taken();
    }

    @Nullable
    Node memberAt(int place) {
        Position position = positions.peek(place);
        return position == null ? null : position.member;
    }

    void roundEnded() {
        unfinished = false;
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
