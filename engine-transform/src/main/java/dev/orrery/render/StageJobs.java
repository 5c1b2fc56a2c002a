package dev.orrery.render;

import dev.orrery.jobs.ContinuingJob;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.Jobs;
import dev.orrery.jobs.ParallelJob;

/** Runs one world's {@link Work} for one system, on one {@link Jobs}, without allocating. */
final class StageJobs {
    final StageSystem system;
    final Jobs jobs;

    private final Work work;
    private final ContinuingJob start = this::start;
    private final ContinuingJob resume = this::resume;
    private final ParallelJob whole;
    private int nextStep;

    StageJobs(StageSystem system, Jobs jobs, Work work) {
        this.system = system;
        this.jobs = jobs;
        this.work = work;
        whole = (from, to) -> system.runSteps(work);
    }

    /** Runs prepared work as a job on the calling thread, so that the trace shows it. */
    void runHere() {
        jobs.parallelFor(work.options, 1, whole);
    }

    JobHandle schedule(JobHandle dependency) {
        return jobs.scheduleContinuing(work.options, start, dependency);
    }

    private JobHandle start() {
        nextStep = 0;
        return system.prepare(work) ? resume() : JobHandle.DONE;
    }

    private JobHandle resume() {
        JobHandle step;
        do {
            step = work.step(nextStep++, jobs);
        } while (step == JobHandle.DONE);
        if (step != null) {
            return jobs.scheduleContinuing(work.options, resume, step);
        }
        system.count = work.finish();
        return JobHandle.DONE;
    }
}
