package dev.orrery.bench;

import dev.orrery.jobs.Job;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.JobScope;
import dev.orrery.jobs.JobTracer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/** The line-ups that measure the scheduler. Orrery has one worker and its caller; the JDK has a pool of two. */
final class SchedulerComparisons {
    static final List<String> SHAPES = List.of("burst", "chain", "layers");
    static final int JOBS = 1000;

    static final int WIDTH = 20;
    private static final Job EMPTY = () -> {};

    private SchedulerComparisons() {}

    static List<Comparison> all() {
        List<String> cases =
                new ArrayList<>(List.of("one/Orrery", "one/ForkJoinPool", "layers/combined", "tracer test"));
        for (String shape : SHAPES) {
            cases.add(shape + "/Orrery");
            for (String peer : JdkShapes.PEERS) {
                cases.addAll(List.of(shape + "/" + peer, shape + "/" + peer + JdkShapes.INSIDE));
            }
        }
        return List.of(
                new Comparison("empty-jobs", cases, false, SchedulerComparisons::emptyJobs),
                new Comparison("fan-out", Quicksort.CASES, true, Quicksort::setUp),
                new Comparison("loops", ComputeLoops.CASES, false, ComputeLoops::setUp));
    }

    private static void emptyJobs(Lineup lineup) {
        JobScheduler scheduler = JobScheduler.create(1);
        ForkJoinPool pool = new ForkJoinPool(2);
        lineup.onClose(scheduler::close);
        lineup.onClose(pool::shutdown);
        JobScope scope = scheduler.newScope();
        JobHandle[] handles = new JobHandle[JOBS];
        JdkShapes.addAll(lineup, pool);

        lineup.add("one/Orrery", () -> {
            scope.schedule(EMPTY);
            scope.completeAll();
        });
        lineup.add("one/ForkJoinPool", () -> pool.submit(Lineup.NOTHING).join());
        lineup.add("tracer test", new TracerTest());

        lineup.add("burst/Orrery", () -> {
            for (int i = 0; i < JOBS; i++) {
                scope.schedule(EMPTY);
            }
            scope.completeAll();
        });

        lineup.add("chain/Orrery", () -> {
            JobHandle last = JobHandle.DONE;
            for (int i = 0; i < JOBS; i++) {
                last = scope.schedule(EMPTY, last);
            }
            scope.completeAll();
        });

        lineup.add("layers/Orrery", () -> {
            for (int i = 0; i < JOBS; i++) {
                handles[i] = i < WIDTH
                        ? scope.schedule(EMPTY)
                        : scope.schedule(EMPTY, handles[i - WIDTH], handles[beside(i - WIDTH, 1)]);
            }
            scope.completeAll();
        });
        lineup.add("layers/combined", () -> {
            for (int i = 0; i < JOBS; i++) {
                handles[i] = scope.schedule(
                        EMPTY,
                        i < WIDTH ? JobHandle.DONE : scope.combine(handles[i - WIDTH], handles[beside(i - WIDTH, 1)]));
            }
            scope.completeAll();
        });
    }

    /** Returns the job that is some places further along the same layer. */
    static int beside(int job, int places) {
        return job - job % WIDTH + (job + places) % WIDTH;
    }

    /** All that tracing adds to a job while it is off: one volatile read, and a branch on it. */
    private static final class TracerTest implements Runnable {
        private volatile @Nullable JobTracer tracer;

        @Override
        public void run() {
            for (int i = 0; i < JOBS; i++) {
                JobTracer tracing = tracer;
                if (tracing != null) {
                    tracer = null;
                }
            }
        }
    }
}
