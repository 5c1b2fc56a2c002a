package dev.orrery.jobs;

import java.util.Objects;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of {@link Jobs} and builds nodes. Subclasses say where nodes come from. */
abstract sealed class Submitter implements Jobs permits JobScheduler, JobScope, JobGroup {
    private static final JobOptions COMBINE = JobOptions.named("combine");

    final Graph graph;

    Submitter(Graph graph) {
        this.graph = graph;
    }

    /** Returns an unused node, which is a {@link ParallelNode} if {@code parallel}. */
    abstract Node newNode(boolean parallel);

    /** Returns the group that a job scheduled from this frame joins, or throws if it may not be scheduled. */
    @Nullable
    JobGroup groupFor(Frame frame, JobOptions options, @Nullable Node dependency) {
        JobGroup group = frame.group;
        return group != null && group.adopts(graph, frame, options, dependency) ? group : null;
    }

    @Override
    public JobHandle schedule(JobOptions options, Job job, JobHandle dependency) {
        return submit(Node.SINGLE, options, job, 0, null, dependency);
    }

    @Override
    public JobHandle scheduleParallel(JobOptions options, int length, ParallelJob job, JobHandle dependency) {
        return submit(Node.PARALLEL, options, job, ParallelNode.checkLength(length), null, dependency);
    }

    @Override
    public JobHandle scheduleParallel(JobOptions options, IntSupplier length, ParallelJob job, JobHandle dependency) {
        return submit(Node.PARALLEL, options, job, 0, Objects.requireNonNull(length, "length"), dependency);
    }

    @Override
    public JobHandle scheduleContinuing(JobOptions options, ContinuingJob job, JobHandle dependency) {
        return submit(Node.CONTINUING, options, job, 0, null, dependency);
    }

    private Node submit(
            byte kind, JobOptions options, Object job, int length, @Nullable IntSupplier deferred, JobHandle handle) {
        Objects.requireNonNull(options, "options");
        Objects.requireNonNull(job, "job");
        Node dependency = graph.nodeOf(handle);
        Runner runner = graph.admit();
        try {
            Frame frame = runner.stack.top();
            JobGroup group = groupFor(frame, options, dependency);
            Position position = group == null ? null : group.addMember(frame);
            Node node = newNode(kind == Node.PARALLEL);
            if (kind == Node.PARALLEL) {
                ((ParallelNode) node).setLength(length, deferred);
            }
            node.prepare(kind, options, job, position, group == null ? 0 : group.id);
            if (position != null) {
                position.member = node;
            }
            graph.link(runner, node, dependency, group == null ? null : group.gateFor(frame));
            return node;
        } finally {
            graph.leave(runner);
        }
    }

    @Override
    public JobHandle combine(JobHandle first, JobHandle second) {
        Node a = graph.nodeOf(first);
        Node b = graph.nodeOf(second);
        Runner runner = graph.admit();
        try {
            return join(runner, a, b);
        } finally {
            graph.leave(runner);
        }
    }

    @Override
    public JobHandle combine(JobHandle... handles) {
        for (JobHandle handle : Objects.requireNonNull(handles, "handles")) {
            graph.nodeOf(handle);
        }
        Runner runner = graph.admit();
        try {
            Node all = join(
                    runner,
                    handles.length > 0 ? graph.nodeOf(handles[0]) : null,
                    handles.length > 1 ? graph.nodeOf(handles[1]) : null);
            for (int i = 2; i < handles.length; i++) {
                all = join(runner, all, graph.nodeOf(handles[i]));
            }
            return all;
        } finally {
            graph.leave(runner);
        }
    }

    private Node join(Runner runner, @Nullable Node a, @Nullable Node b) {
        Node node = newNode(false);
        node.prepare(Node.JOIN, COMBINE, null, null, JobGroup.commonId(runner.stack.top(), a, b));
        graph.link(runner, node, a, b);
        return node;
    }

    @Override
    public void parallelFor(JobOptions options, int length, ParallelJob job) {
        Objects.requireNonNull(job, "job");
        ParallelNode.checkLength(length);
        if (Objects.requireNonNull(options, "options").lane != Lane.FRAME) {
            throw new IllegalArgumentException("parallelFor '" + options + "' runs on its caller, so it cannot use the "
                    + options.lane + " lane. Use scheduleParallel instead.");
        }
        graph.loops.run(options, length, job);
    }
}
