package dev.orrery.loop;

import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Query;
import dev.orrery.jobs.ContinuingJob;
import dev.orrery.jobs.JobFailedException;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobStatus;
import dev.orrery.jobs.Jobs;
import dev.orrery.jobs.ParallelJob;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes one stage through its steps for one caller: skipped, inline or as jobs. It is reused from run to run. */
final class StageRun {
    /*
     * A step only notes its large work here. That is scheduled once the step has returned, so nothing that a step does
     * can overlap it, and the job that continues after it sees all of this state.
     */

    private final Stage stage;
    private final @Nullable StageSystem system;
    final @Nullable Jobs jobs;
    private final ContinuingJob start = this::start;
    private final ContinuingJob resume = this::resume;
    private final ParallelJob inline = (from, to) -> advance();

    /** Whether the caller stays until the run has ended, so that large steps must be blocking loops. */
    private boolean blocking;

    private int nextStep;
    private boolean moreSteps;

    // The large step that is waiting to be scheduled, if there are options.
    private @Nullable JobOptions largeOptions;
    private @Nullable ParallelJob job;
    private int length;
    private @Nullable Query query;
    private @Nullable ChunkVisitor visitor;

    StageRun(Stage stage, @Nullable StageSystem system, @Nullable Jobs jobs) {
        this.stage = stage;
        this.system = system;
        this.jobs = jobs;
    }

    boolean isFor(@Nullable StageSystem otherSystem, @Nullable Jobs otherJobs) {
        return system == otherSystem && jobs == otherJobs;
    }

    void runToEnd() {
        if (begin(true)) {
            advanceHere();
        }
    }

    JobHandle schedule(JobHandle dependency) {
        return jobs().scheduleContinuing(stage.options, start, dependency);
    }

    JobHandle update(JobHandle dependency) {
        if (dependency.status() != JobStatus.SUCCEEDED) {
            return schedule(dependency);
        }
        if (!begin(false)) {
            return dependency;
        }
        advanceHere();
        return largeOptions == null ? dependency : scheduleLargeStep();
    }

    private JobHandle start() {
        return begin(false) ? resume() : JobHandle.DONE;
    }

    private JobHandle resume() {
        advance();
        return largeOptions == null ? JobHandle.DONE : scheduleLargeStep();
    }

    private boolean begin(boolean callerStays) {
        blocking = callerStays;
        nextStep = 0;
        moreSteps = true;
        largeOptions = null;
        boolean due = stage.begin();
        if (!due) {
            report(0);
        }
        return due;
    }

    /** Runs steps up to a large one, or else to the end. */
    private void advance() {
        while (moreSteps && largeOptions == null) {
            moreSteps = stage.step(this, nextStep++);
        }
        if (largeOptions == null) {
            report(stage.end());
        }
    }

    /** A loop of one index stays on this thread, and yet is a job: it waits, is traced and is restricted as a large step is. */
    private void advanceHere() {
        if (jobs == null) {
            advance();
            return;
        }
        try {
            jobs.parallelFor(stage.options, 1, inline);
        } catch (JobFailedException failed) {
            Throwable cause = failed.getCause();
            if (cause instanceof Error error) {
                throw error;
            }
            throw cause instanceof RuntimeException thrown ? thrown : failed;
        }
    }

    private JobHandle scheduleLargeStep() {
        JobOptions options = Objects.requireNonNull(largeOptions);
        largeOptions = null;
        JobHandle step = query != null
                ? query.schedule(jobs(), options, Objects.requireNonNull(visitor), JobHandle.DONE)
                : jobs().scheduleParallel(options, length, Objects.requireNonNull(job), JobHandle.DONE);
        return jobs().scheduleContinuing(stage.options, resume, step);
    }

    void share(JobOptions options, int indices, ParallelJob work) {
        if (blocking) {
            jobs().parallelFor(options, indices, work);
        } else {
            largeOptions = options;
            query = null;
            job = work;
            length = indices;
        }
    }

    void visit(JobOptions options, Query selection, ChunkVisitor work) {
        if (blocking) {
            selection.forEach(jobs(), options, work);
        } else {
            largeOptions = options;
            query = selection;
            visitor = work;
        }
    }

    private void report(int count) {
        if (system != null && system.lastCount != count) {
            system.lastCount = count;
        }
    }

    private Jobs jobs() {
        return Objects.requireNonNull(jobs);
    }
}
