package dev.orrery.loop;

import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Query;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobStatus;
import dev.orrery.jobs.Jobs;
import dev.orrery.jobs.ParallelJob;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Work on one world that is skipped when there is none, runs on the calling thread while it is small, and is shared
 * between the workers when it is large. {@link #of} makes a stage of a query and a visitor. For more, extend this class:
 * a run is {@link #begin}, then {@link #step} until it returns false, and then {@link #end}.
 *
 * <p>Work is counted in <i>rows</i>, each of which should take about as long as multiplying two matrices. Any thread may
 * run a stage, but it makes one run at a time. Running it allocates nothing in a steady state.
 */
public abstract class Stage {
    /** Whole ticks measured faster inline for 1,000 rows, about level for 2,000, and either way for 4,000. */
    private static final int MOST_INLINE_ROWS = 2048;

    /** The name and the trace category of the serial parts and the small steps. */
    protected final JobOptions options;

    /** A stage that is run for more callers than this in turn allocates a small object each time. */
    private final @Nullable StageRun[] recentRuns = new StageRun[8];

    private @Nullable StageRun current;

    /** Creates a stage with its {@link #options}. */
    protected Stage(JobOptions options) {
        this.options = Objects.requireNonNull(options, "options");
    }

    /** Returns a stage that visits what a query selects. Its jobs have the given options. */
    public static Stage of(JobOptions options, Query query, ChunkVisitor visitor) {
        Objects.requireNonNull(query, "query");
        Objects.requireNonNull(visitor, "visitor");
        return new Stage(options) {
            @Override
            protected boolean begin() {
                return !query.isEmpty() && query.mayHaveChanges();
            }

            @Override
            protected boolean step(int index) {
                visit(options, query, visitor);
                return false;
            }
        };
    }

    /** Begins a run, once its dependency is done. Returns false to skip it, which should take constant time. */
    protected abstract boolean begin();

    /**
     * Does one step's serial work, and as its last act may {@link #share} or {@link #visit} once. That work is done before
     * the next step, or the end.
     *
     * @param index counts the steps of a run from zero
     * @return whether another step follows
     */
    protected abstract boolean step(int index);

    /** Ends a run whose steps have succeeded. Returns a count for {@link StageSystem#lastCount}, by default zero. */
    protected int end() {
        return 0;
    }

    /**
     * From {@link #step}: runs a job over the indices below {@code length}, in parallel if it is large.
     *
     * @param rows about how much work all the indices are together
     */
    protected final void share(JobOptions stepOptions, int length, long rows, Range job) {
        StageRun run = takeCurrent();
        if (run.jobs != null && length > 1 && rows > MOST_INLINE_ROWS) {
            run.share(stepOptions, length, job);
        } else {
            job.run(0, length);
        }
    }

    /** From {@link #step}: visits what a query selects, in parallel if that is many rows. */
    protected final void visit(JobOptions stepOptions, Query query, ChunkVisitor visitor) {
        visit(stepOptions, query, visitor, MOST_INLINE_ROWS);
    }

    /** As {@link #visit(JobOptions, Query, ChunkVisitor)}, for a visitor that is far quicker or slower than is usual. */
    protected final void visit(JobOptions stepOptions, Query query, ChunkVisitor visitor, int mostInlineRows) {
        StageRun run = takeCurrent();
        if (run.jobs != null && query.selectsMoreThan(mostInlineRows)) {
            run.visit(stepOptions, query, visitor);
        } else {
            query.forEach(visitor);
        }
    }

    /** Runs the stage on the calling thread. What it throws comes out. */
    public final void run() {
        runFor(null, null).runToEnd();
    }

    /**
     * As {@link #run()}, with the workers' help for the large steps, whose failure comes out as that of a
     * {@link Jobs#parallelFor} does. It is allowed inside a job too.
     */
    public final void run(Jobs jobs) {
        runFor(null, Objects.requireNonNull(jobs, "jobs")).runToEnd();
    }

    /**
     * Schedules the stage after a dependency, as one job that continues with the large steps' parallel jobs. What it throws
     * fails the returned handle.
     */
    public final JobHandle schedule(Jobs jobs, JobHandle dependency) {
        return runFor(null, Objects.requireNonNull(jobs, "jobs")).schedule(dependency);
    }

    /**
     * Runs the stage for a system's {@link EngineSystem#update}, and returns what that should. If the dependency has
     * {@linkplain JobStatus#SUCCEEDED succeeded}, an idle stage takes no job, and small steps run at once.
     */
    public final JobHandle update(Jobs jobs, JobHandle dependency) {
        return runFor(null, Objects.requireNonNull(jobs, "jobs")).update(dependency);
    }

    /** It takes no lock: a run is immutable until it starts, so the worst that a race can do is to make one more. */
    final StageRun runFor(@Nullable StageSystem system, @Nullable Jobs jobs) {
        for (StageRun run : recentRuns) {
            if (run != null && run.isFor(system, jobs)) {
                return run;
            }
        }
        StageRun run = new StageRun(this, system, jobs);
        System.arraycopy(recentRuns, 0, recentRuns, 1, recentRuns.length - 1);
        recentRuns[0] = run;
        return run;
    }

    final boolean step(StageRun run, int index) {
        current = run;
        try {
            return step(index);
        } finally {
            current = null;
        }
    }

    private StageRun takeCurrent() {
        StageRun run = current;
        if (run == null) {
            throw new IllegalStateException(
                    "Stage '" + options
                            + "' shared work outside step(), or twice in one. Return true, and share the rest in the next step.");
        }
        current = null;
        return run;
    }

    /** A parallel job that throws no checked exception, so that it can also be called directly. */
    @FunctionalInterface
    public interface Range extends ParallelJob {
        @Override
        void run(int from, int to);
    }
}
