package dev.orrery.jobs;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A work-stealing scheduler for graphs of jobs. Any thread may call any method, unless it says otherwise.
 *
 * <p>Its handles last forever, and cost one small allocation each; those of a {@linkplain #newScope() scope} cost none.
 * Its threads are daemons. With zero workers, frame jobs run in {@link JobHandle#complete()}.
 */
public final class JobScheduler implements Jobs, Executor, AutoCloseable {
    private static final JobOptions EXECUTE = JobOptions.named("execute").withLane(Lane.BACKGROUND);

    static {
        Rehearsal.run();
    }

    final Graph graph;
    final Submitter submitter;

    JobScheduler(Settings settings) {
        graph = new Graph(settings);
        submitter = new Submitter(graph, null, null);
        try {
            graph.frameLane.startWorkers();
        } catch (RuntimeException | Error refusal) {
            graph.shutdown.close();
            throw refusal;
        }
    }

    /**
     * Creates a scheduler with one worker fewer than there are cores, since the waiting thread works too, and at least
     * one.
     */
    public static JobScheduler create() {
        return builder().build();
    }

    /**
     * Creates a scheduler with that many workers.
     *
     * @throws IllegalArgumentException unless the number is from 0 to 4,096
     */
    public static JobScheduler create(int workers) {
        return builder().workers(workers).build();
    }

    /** Returns a builder, for the less common settings. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns this scheduler. */
    @Override
    public JobScheduler scheduler() {
        return this;
    }

    /** Returns the number of workers, not counting background threads or threads that help while they wait. */
    public int workerCount() {
        return graph.settings.workers();
    }

    /** Returns a new scope. It needs no closing. */
    public JobScope newScope() {
        return new JobScope(this);
    }

    /**
     * Runs a task as a background job of priority 0, so that it never holds up a frame. What it throws goes straight to
     * the failure handler.
     *
     * @throws RejectedExecutionException outside the scheduler's jobs, once it is closing
     */
    @Override
    public void execute(Runnable task) {
        Objects.requireNonNull(task, "task");
        Node node = new Node(graph);
        node.prepare(Node.SINGLE, EXECUTE, new ExecutorTask(graph.failures, task), null, 0);
        graph.admission.submit(graph.admission.caller(), node, null, null);
    }

    /**
     * Returns a handle that is final when the completion stage completes, so that I/O can join the graph. It fails or
     * is cancelled if the completion stage does or is. Cancelling the handle leaves the completion stage alone.
     *
     * @throws RejectedExecutionException outside the scheduler's jobs, once it is closing
     */
    public JobHandle fromCompletionStage(CompletionStage<?> stage) {
        return graph.bridge.toHandle(stage);
    }

    /**
     * Makes the calling thread the one that runs {@link Lane#MAIN}. At first that is the thread that created the
     * scheduler.
     *
     * @throws IllegalStateException while another thread is running main-lane jobs
     */
    public void bindMainThread() {
        graph.mainLane.bind(Thread.currentThread());
    }

    /** Returns whether the calling thread is the one that runs {@link Lane#MAIN}. */
    public boolean isMainThread() {
        return graph.mainLane.isBoundTo(Thread.currentThread());
    }

    /**
     * Runs the main-lane jobs that are ready now, the highest priority first. Those that become ready meanwhile wait
     * for the next drain. A job that throws fails its handle, not this call.
     *
     * @throws IllegalStateException on any thread but the main one, or inside a job of this scheduler
     */
    public void drainMainLane() {
        drainMainLane(Waiting.FOREVER);
    }

    /**
     * As {@link #drainMainLane()}, but starts no further job once the budget is spent. If any job is ready, at least
     * one runs.
     *
     * @throws IllegalArgumentException if the budget is negative
     * @throws IllegalStateException on any thread but the main one, or inside a job of this scheduler
     */
    public void drainMainLane(Duration budget) {
        drainMainLane(Waiting.nanosOf(budget));
    }

    private void drainMainLane(long budgetNanos) {
        if (!isMainThread()) {
            throw new IllegalStateException("Thread '" + Thread.currentThread().getName()
                    + "' is not the main thread, so it cannot drain the main lane. Call bindMainThread() on it first.");
        }
        Runner runner = graph.runners.current();
        Waiting.refuseInsideJob(runner, "drainMainLane()", "Drain the lane between jobs.");
        graph.failures.deliverOutOfMemory();
        if (graph.mainLane.hasWork()) {
            graph.enter(runner);
            try {
                graph.mainLane.drain(runner, budgetNanos);
            } finally {
                graph.leave(runner);
            }
        }
    }

    /** Starts telling a tracer of each stretch of a job, in place of any earlier tracer, or stops if it is null. */
    public void setTracer(@Nullable JobTracer tracer) {
        graph.execution.tracer = tracer;
    }

    /** Returns the counters as of about now. */
    public JobCounters counters() {
        return graph.runners.counters();
    }

    /**
     * Describes the unfinished jobs and what each waits for, the parked waiters, and the failures that nobody has seen.
     * Call it from another thread when a frame hangs. The text is for people, and its form may change.
     */
    public String dump() {
        return JobDump.of(graph);
    }

    /**
     * Sends the failures that nobody has seen so far to the {@linkplain Builder#failureHandler handler}, on the calling
     * thread, without waiting for the second that each is given.
     */
    public void reportUnseenFailures() {
        graph.failures.deliverUnseen();
    }

    /**
     * Refuses new work from outside, helps to finish what is scheduled, and stops the threads. What cannot finish is
     * cancelled: handles of completion stages that are still pending when all else is done and, unless the main thread
     * is the caller, main-lane jobs. Then the unseen failures go to the handler. An interrupt does not end the wait,
     * and the thread keeps its flag. Closing again does nothing.
     *
     * @throws IllegalStateException inside a job of this scheduler
     */
    @Override
    public void close() {
        graph.shutdown.close();
    }

    /**
     * Closes the scheduler without running its backlog: every job and batch that has not started is cancelled. It waits
     * for the running jobs, for which {@link Job#isCancelled()} now returns true. It also cuts short a {@link #close()}
     * on another thread.
     *
     * @return the tasks given to {@link #execute} that never ran; each that is a {@code Future} has been cancelled
     * @throws IllegalStateException inside a job of this scheduler
     */
    public List<Runnable> closeNow() {
        return graph.shutdown.closeNow();
    }

    /** The settings of a scheduler. For one thread at a time. */
    public static final class Builder {
        private static final int MOST_THREADS = 4096;

        private final int cores = Runtime.getRuntime().availableProcessors();
        private int workers = Math.max(1, cores - 1);
        private int backgroundThreads = Math.max(2, cores / 2);
        private long unseenNanos = Settings.UNSEEN_NANOS;
        private String name = "orrery";
        private @Nullable ThreadFactory threadFactory;
        private Consumer<? super JobFailedException> failureHandler = Failures::toUncaughtHandler;
        private boolean debug;

        private Builder() {}

        /**
         * Sets the number of workers. The default is one fewer than there are cores, and at least one.
         *
         * @throws IllegalArgumentException unless the number is from 0 to 4,096
         */
        public Builder workers(int workers) {
            this.workers = checkCount("workers", workers, 0);
            return this;
        }

        /**
         * Sets the largest number of background threads. The default is half the cores, and at least 2.
         *
         * @throws IllegalArgumentException unless the number is from 1 to 4,096
         */
        public Builder backgroundThreads(int threads) {
            backgroundThreads = checkCount("background threads", threads, 1);
            return this;
        }

        /**
         * Sets the name, from which threads are called {@code name-worker-1} and {@code name-background-1}. The default
         * is {@code orrery}.
         */
        public Builder name(String name) {
            this.name = Objects.requireNonNull(name, "name");
            return this;
        }

        /**
         * Sets what creates and names the threads. The scheduler makes them daemons, and starts them. It asks for the
         * workers in {@link #build()}, and for a background thread on whichever thread readies a job for it. If the
         * factory throws or returns null while there is no background thread, that job fails.
         */
        public Builder threadFactory(ThreadFactory threadFactory) {
            this.threadFactory = Objects.requireNonNull(threadFactory, "threadFactory");
            return this;
        }

        /**
         * Sets what gets the failures that nobody has seen after a second, or by closing, on any thread, and perhaps on
         * several at once. A failure is seen once a call has thrown it or a completion stage has received it. The
         * default passes them to the thread's uncaught exception handler, which also gets those on which this handler
         * throws.
         */
        public Builder failureHandler(Consumer<? super JobFailedException> handler) {
            failureHandler = Objects.requireNonNull(handler, "handler");
            return this;
        }

        /**
         * Sets debug mode, in which scopes allocate and never recycle, so that every use of an expired handle throws.
         * It is off by default.
         */
        public Builder debug(boolean debug) {
            this.debug = debug;
            return this;
        }

        /**
         * Creates the scheduler and starts its workers. The calling thread becomes its main thread. If a worker cannot
         * be made or started, this stops the others and throws what the factory or the thread did.
         */
        public JobScheduler build() {
            return new JobScheduler(new Settings(
                    workers,
                    backgroundThreads,
                    name,
                    threadFactory,
                    failureHandler,
                    debug,
                    Settings.SPIN_NANOS,
                    Settings.QUEUE_CAPACITY,
                    cores,
                    unseenNanos));
        }

        Builder unseenFor(Duration time) {
            unseenNanos = Waiting.nanosOf(time);
            return this;
        }

        private static int checkCount(String what, int count, int least) {
            if (count < least || count > MOST_THREADS) {
                throw new IllegalArgumentException("The number of " + what + " must be from " + least + " to "
                        + MOST_THREADS + ", but is " + count + ".");
            }
            return count;
        }
    }
}
