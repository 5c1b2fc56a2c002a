package dev.orrery.jobs;

import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** The work behind {@link Jobs}: checks the arguments and builds nodes. Any thread may call it. */
final class Submitter {
    /*
     * This is not a superclass of the three kinds of Jobs, since the compiler would infer it as their common type in
     * users' code, which cannot reach it.
     */

    private static final JobOptions COMBINE = JobOptions.named("combine");

    private final Graph graph;
    /** Where nodes come from, or null to allocate them. */
    private final @Nullable JobScope scope;
    /** The group that every job joins, or null if only a group's descendants do. */
    private final @Nullable JobGroup ownGroup;

    /** The last thread outside any job to schedule here, which saves it a look-up. Any value read here is checked. */
    private @Nullable Runner recent;

    Submitter(Graph graph, @Nullable JobScope scope, @Nullable JobGroup ownGroup) {
        this.graph = graph;
        this.scope = scope;
        this.ownGroup = ownGroup;
    }

    static Submitter of(Jobs jobs) {
        if (jobs instanceof JobScope scope) {
            return scope.submitter;
        }
        return jobs instanceof JobGroup group ? group.submitter : ((JobScheduler) jobs).submitter;
    }

    /** Returns an unused node, which is a {@link ParallelNode} if {@code parallel}. */
    private Node newNode(boolean parallel) {
        return scope != null ? scope.newNode() : parallel ? new ParallelNode(graph) : new Node(graph);
    }

    /** Returns the group that a job scheduled from this activation joins, or throws if it may not be scheduled. */
    private @Nullable JobGroup groupFor(
            Activation activation, JobOptions options, @Nullable Node first, @Nullable Node second) {
        if (ownGroup != null) {
            ownGroup.checkJoining(activation, options);
            return ownGroup;
        }
        JobGroup group = activation.group;
        return group != null && group.adopts(graph, activation, options, first, second) ? group : null;
    }

    JobHandle schedule(JobOptions options, Job job, JobHandle dependency) {
        return submit(Node.SINGLE, options, job, 0, null, graph.nodeOf(dependency), null);
    }

    JobHandle schedule(JobOptions options, Job job, JobHandle first, JobHandle second) {
        return submit(Node.SINGLE, options, job, 0, null, graph.nodeOf(first), graph.nodeOf(second));
    }

    JobHandle scheduleParallel(JobOptions options, int length, ParallelJob job, JobHandle dependency) {
        ParallelNode.checkLength(length);
        return submit(Node.PARALLEL, options, job, length, null, graph.nodeOf(dependency), null);
    }

    JobHandle scheduleParallel(JobOptions options, IntSupplier length, ParallelJob job, JobHandle dependency) {
        Objects.requireNonNull(length, "length");
        return submit(Node.PARALLEL, options, job, 0, length, graph.nodeOf(dependency), null);
    }

    JobHandle scheduleContinuing(JobOptions options, ContinuingJob job, JobHandle dependency) {
        return submit(Node.CONTINUING, options, job, 0, null, graph.nodeOf(dependency), null);
    }

    private Node submit(
            byte kind,
            JobOptions options,
            Object job,
            int length,
            @Nullable IntSupplier deferred,
            @Nullable Node first,
            @Nullable Node second) {
        checkPriority(options);
        Objects.requireNonNull(job, "job");
        Runner runner = caller();
        Activation activation = runner.stack.top();
        JobGroup group = groupFor(activation, options, first, second);
        Node gate = group == null ? null : group.gateFor(activation);
        // A node has two edges, and a gate takes one of them.
        Node dependency = gate == null ? first : both(runner, first, second);
        ProgramOrder order = group == null ? null : group.nextOrder(activation);
        // The scope waits for the node from here on, so all that allocates comes before.
        Node node = newNode(kind == Node.PARALLEL);
        if (kind == Node.PARALLEL) {
            ((ParallelNode) node).setLength(length, deferred);
        }
        node.prepare(kind, options, job, order, group == null ? 0 : group.id);
        if (order != null) {
            Objects.requireNonNull(order.groupNode).expectAnother();
            order.member = node;
        }
        graph.admission.submit(runner, node, dependency, gate != null ? gate : second);
        return node;
    }

    private Runner caller() {
        Runner runner = recent;
        if (runner == null || runner.thread != Thread.currentThread()) {
            runner = graph.runners.current();
            if (scope != null && runner.nestedJobs == 0) {
                recent = runner;
                if (runner.wantsDeque) {
                    graph.frameLane.lendDeque(runner);
                }
            }
        }
        graph.admission.checkOpen(runner);
        return runner;
    }

    private static void checkPriority(JobOptions options) {
        if (Objects.requireNonNull(options, "options").priority != 0 && options.lane == Lane.FRAME) {
            throw new IllegalArgumentException("Job '" + options + "' has priority " + options.priority
                    + ", but frame jobs have none. Use Lane.BACKGROUND or Lane.MAIN, or drop the priority.");
        }
    }

    JobHandle combine(JobHandle first, JobHandle second) {
        Node a = graph.nodeOf(first);
        Node b = graph.nodeOf(second);
        return join(caller(), a, b);
    }

    JobHandle combine(JobHandle... handles) {
        for (JobHandle handle : Objects.requireNonNull(handles, "handles")) {
            graph.nodeOf(handle);
        }
        Runner runner = caller();
        Node all = join(
                runner,
                handles.length > 0 ? graph.nodeOf(handles[0]) : null,
                handles.length > 1 ? graph.nodeOf(handles[1]) : null);
        for (int i = 2; i < handles.length; i++) {
            all = join(runner, all, graph.nodeOf(handles[i]));
        }
        return all;
    }

    private @Nullable Node both(Runner runner, @Nullable Node a, @Nullable Node b) {
        return a == null ? b : b == null ? a : join(runner, a, b);
    }

    private Node join(Runner runner, @Nullable Node a, @Nullable Node b) {
        Node node = newNode(false);
        node.prepare(Node.JOIN, COMBINE, null, null, JobGroup.commonId(runner.stack.top(), a, b));
        graph.admission.submit(runner, node, a, b);
        return node;
    }

    void parallelFor(JobOptions options, int length, ParallelJob job) {
        if (ownGroup != null) {
            ownGroup.checkMember(ActivationStack.current().top());
        }
        Objects.requireNonNull(job, "job");
        ParallelNode.checkLength(length);
        checkPriority(options);
        if (options.lane != Lane.FRAME) {
            throw new IllegalArgumentException("parallelFor '" + options + "' runs on its caller, so it cannot use the "
                    + options.lane + " lane. Use scheduleParallel instead.");
        }
        graph.loops.run(options, length, job);
    }

    <T> T parallelReduce(
            JobOptions options,
            int length,
            T identity,
            RangeFunction<? extends T> function,
            BinaryOperator<T> combiner) {
        Reduction<T> reduction =
                new Reduction<>(Objects.requireNonNull(options, "options"), length, function, combiner);
        Objects.requireNonNull(identity, "identity");
        parallelFor(options.forParts(), reduction.parts(), reduction);
        return reduction.fold(identity);
    }
}
