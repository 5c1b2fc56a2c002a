package dev.orrery.bench;

import dev.orrery.jobs.Job;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.JobScope;
import dev.orrery.jobs.JobTracer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RecursiveAction;
import org.jspecify.annotations.Nullable;

/** The line-ups that measure the scheduler. Orrery has one worker and its caller; the JDK has a pool of two. */
final class SchedulerComparisons {
    static final List<String> SHAPES = List.of("burst", "chain", "layers");
    static final int JOBS = 1000;

    private static final int WIDTH = 20;
    private static final Job EMPTY = () -> {};

    private SchedulerComparisons() {}

    static List<Comparison> all() {
        List<String> cases = new ArrayList<>(List.of("one/Orrery", "one/ForkJoinPool", "tracer test"));
        for (String shape : SHAPES) {
            cases.addAll(List.of(shape + "/Orrery", shape + "/ForkJoinPool", shape + "/CompletableFuture"));
        }
        return List.of(
                new Comparison("empty-jobs", cases, false, SchedulerComparisons::emptyJobs),
                new Comparison("loops", ComputeLoops.CASES, false, ComputeLoops::setUp));
    }

    private static void emptyJobs(Lineup lineup) {
        JobScheduler scheduler = JobScheduler.create(1);
        ForkJoinPool pool = new ForkJoinPool(2);
        lineup.onClose(scheduler::close);
        lineup.onClose(pool::shutdown);
        JobScope scope = scheduler.newScope();
        JobHandle[] handles = new JobHandle[JOBS];
        CompletableFuture<?>[] futures = new CompletableFuture<?>[JOBS];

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
        lineup.add("burst/ForkJoinPool", () -> pool.invoke(ForkJoinTask.adapt(SchedulerComparisons::forkBurst)));
        lineup.add("burst/CompletableFuture", () -> {
            Arrays.setAll(futures, i -> CompletableFuture.runAsync(Lineup.NOTHING, pool));
            CompletableFuture.allOf(futures).join();
        });

        lineup.add("chain/Orrery", () -> {
            JobHandle last = JobHandle.DONE;
            for (int i = 0; i < JOBS; i++) {
                last = scope.schedule(EMPTY, last);
            }
            scope.completeAll();
        });
        lineup.add("chain/ForkJoinPool", () -> pool.invoke(new CountedGraph(1)));
        lineup.add("chain/CompletableFuture", () -> {
            CompletableFuture<?> last = CompletableFuture.runAsync(Lineup.NOTHING, pool);
            for (int i = 1; i < JOBS; i++) {
                last = last.thenRunAsync(Lineup.NOTHING, pool);
            }
            last.join();
        });

        lineup.add("layers/Orrery", () -> {
            for (int i = 0; i < JOBS; i++) {
                handles[i] = scope.schedule(
                        EMPTY,
                        i < WIDTH ? JobHandle.DONE : scope.combine(handles[i - WIDTH], handles[beside(i - WIDTH, 1)]));
            }
            scope.completeAll();
        });
        lineup.add("layers/ForkJoinPool", () -> pool.invoke(new CountedGraph(WIDTH)));
        lineup.add("layers/CompletableFuture", () -> {
            for (int i = 0; i < JOBS; i++) {
                futures[i] = i < WIDTH
                        ? CompletableFuture.runAsync(Lineup.NOTHING, pool)
                        : futures[i - WIDTH].runAfterBothAsync(futures[beside(i - WIDTH, 1)], Lineup.NOTHING, pool);
            }
            CompletableFuture.allOf(Arrays.copyOfRange(futures, JOBS - WIDTH, JOBS))
                    .join();
        });
    }

    /** Returns the job that is some places further along the same layer. */
    private static int beside(int job, int places) {
        return job - job % WIDTH + (job + places) % WIDTH;
    }

    private static void forkBurst() {
        ForkJoinTask<?>[] tasks = new ForkJoinTask<?>[JOBS];
        Arrays.setAll(tasks, i -> ForkJoinTask.adapt(Lineup.NOTHING));
        ForkJoinTask.invokeAll(tasks);
    }

    /** Layers of tasks whose dependencies are counted by hand, since ForkJoinPool has no graph of its own. */
    @SuppressWarnings("serial") // Never serialised.
    private static final class CountedGraph extends CountedCompleter<Void> {
        private final int width;
        private final Step[] steps = new Step[JOBS];

        CountedGraph(int width) {
            this.width = width;
            Arrays.setAll(steps, Step::new);
        }

        @Override
        public void compute() {
            setPendingCount(width - 1);
            for (int i = 0; i < width; i++) {
                steps[i].fork();
            }
        }

        private final class Step extends RecursiveAction {
            private final int index;

            Step(int index) {
                this.index = index;
            }

            @Override
            protected void compute() {
                if (index + width >= JOBS) {
                    tryComplete();
                } else if (width == 1) {
                    steps[index + 1].fork();
                } else {
                    steps[index + width].arrive();
                    steps[beside(index + width, width - 1)].arrive();
                }
            }

            /** The second of two arrivals starts the task. */
            void arrive() {
                if (!compareAndSetForkJoinTaskTag((short) 0, (short) 1)) {
                    fork();
                }
            }
        }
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
