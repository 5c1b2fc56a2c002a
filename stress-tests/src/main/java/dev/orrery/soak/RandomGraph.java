package dev.orrery.soak;

import dev.orrery.jobs.Job;
import dev.orrery.jobs.JobFailedException;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.JobScope;
import dev.orrery.jobs.JobStatus;
import dev.orrery.jobs.Jobs;
import dev.orrery.jobs.Lane;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Builds one random graph on the calling thread, waits for it, and checks every handle against its plan. */
final class RandomGraph {
    private static final JobOptions FRAME = JobOptions.named("frame");
    private static final JobOptions SMALL_BATCHES =
            JobOptions.named("small batches").withBatchSize(2);
    private static final JobOptions MAIN = JobOptions.named("main").withLane(Lane.MAIN);
    private static final JobOptions BACKGROUND = JobOptions.named("background").withLane(Lane.BACKGROUND);
    private static final int MOST_HANDLES = 400;
    private static final int DEEPEST_NESTING = 2;

    private final JobScheduler scheduler;
    private final JobScope scope;
    private final Tally tally;
    private final boolean onMainThread;

    /** If so, the scope does the waiting, and the handles are checked after it has completed. */
    private final boolean keepsHandles;

    /** Jobs add their continuations, so it is whole only when all handles are final. */
    private final Queue<Plan> plans = new ConcurrentLinkedQueue<>();

    RandomGraph(JobScope scope, Tally tally, boolean keepsHandles) {
        this.keepsHandles = keepsHandles;
        this.scope = scope;
        this.tally = tally;
        scheduler = scope.scheduler();
        onMainThread = scheduler.isMainThread();
    }

    /** Threads leave jobs in {@code shared}, perhaps unfinished, for each other's graphs to depend on. */
    void run(SplittableRandom random, AtomicReference<@Nullable Plan> shared) {
        List<Plan> own = new ArrayList<>();
        int handles = 1 + random.nextInt(MOST_HANDLES);
        // A failure skips much of a graph, so most graphs have none.
        int mishapOneIn = random.nextInt(3) == 0 ? 40 : Integer.MAX_VALUE;
        own.add(exchangeWithOtherThreads(shared));
        for (int i = 0; i < handles; i++) {
            Jobs jobs = random.nextInt(4) == 0 ? scheduler : scope;
            own.add(add(jobs, random, own, mishapOneIn, 0));
            if (random.nextInt(mishapOneIn) == 0) {
                Plan victim = pick(random, own);
                // A cancelled bridge is final before its source is, which no plan describes.
                if (victim.runs.length > 0) {
                    victim.cancelled |= victim.handle.cancel();
                }
            }
            if (random.nextInt(400) == 0) {
                JobHandle handle = pick(random, own).handle;
                Duration limit = Duration.ofNanos(random.nextLong(100_000));
                complete(() -> tryComplete(handle, limit));
            }
            if (random.nextInt(200) == 0) {
                complete(pick(random, own).handle::complete);
            }
        }
        if (keepsHandles) {
            complete(scope::completeAll);
        }
        own.forEach(plan -> complete(plan.handle::complete));
        plans.forEach(this::check);
        complete(scope::completeAll);
    }

    /** Offers a job, and returns one that waits for the previous offer. Offers have no history, so none piles up. */
    private Plan exchangeWithOtherThreads(AtomicReference<@Nullable Plan> shared) {
        Plan offer = single(List.of());
        Plan previous = shared.getAndSet(offer);
        return single(previous == null ? List.of(offer) : List.of(offer, previous));
    }

    private Plan single(List<Plan> dependencies) {
        Plan plan = new Plan(dependencies, 1, false);
        JobHandle after =
                scheduler.combine(dependencies.stream().map(each -> each.handle).toArray(JobHandle[]::new));
        plan.handle = scheduler.schedule(FRAME, () -> work(plan, FRAME, 0, 1), after);
        plans.add(plan);
        return plan;
    }

    private Plan add(Jobs jobs, SplittableRandom random, List<Plan> earlier, int mishapOneIn, int depth) {
        boolean free = earlier.isEmpty() || random.nextInt(5) == 0;
        List<Plan> before = free ? List.of() : List.of(pick(random, earlier));
        JobHandle after = free ? JobHandle.DONE : before.get(0).handle;
        boolean throwing = random.nextInt(mishapOneIn) == 0;
        JobOptions options = pickOptions(random);
        long seed = random.nextLong();
        int kind = random.nextInt(100);
        Plan plan;
        if (kind < 15 && !free) {
            plan = new Plan(List.of(before.get(0), pick(random, earlier), pick(random, earlier)), 0, false);
            plan.handle = jobs.combine(after, plan.dependencies.get(1).handle, plan.dependencies.get(2).handle);
        } else if (kind < 17) {
            plan = new Plan(before, 0, false);
            plan.handle = scheduler.fromCompletionStage(after.toCompletionStage());
        } else if (kind < 30) {
            plan = new Plan(before, 1 + random.nextInt(24), throwing);
            plan.handle = jobs.scheduleParallel(
                    options, () -> lengthOf(plan), (from, to) -> work(plan, options, from, to), after);
        } else if (kind < 36 && depth < DEEPEST_NESTING) {
            plan = new Plan(before, 1, throwing);
            plan.handle = jobs.scheduleContinuing(
                    options,
                    () -> {
                        work(plan, options, 0, 1);
                        return fanOut(plan, jobs, new SplittableRandom(seed), mishapOneIn, depth + 1);
                    },
                    after);
        } else {
            boolean loops = kind < 40;
            boolean afterTwo = !free && random.nextInt(3) == 0;
            plan = new Plan(afterTwo ? List.of(before.get(0), pick(random, earlier)) : before, 1, throwing);
            Job job = () -> {
                work(plan, options, 0, 1);
                if (loops) {
                    nestLoops(seed, DEEPEST_NESTING);
                }
            };
            plan.handle = afterTwo
                    ? jobs.schedule(options, job, after, plan.dependencies.get(1).handle)
                    : jobs.schedule(options, job, after);
        }
        if (keepsHandles) {
            plan.handle.keep();
        }
        plans.add(plan);
        return plan;
    }

    private JobHandle fanOut(Plan parent, Jobs jobs, SplittableRandom random, int mishapOneIn, int depth) {
        List<Plan> children = new ArrayList<>();
        for (int i = random.nextInt(4); i >= 0; i--) {
            children.add(add(jobs, random, children, mishapOneIn, depth));
        }
        Plan all = new Plan(children, 0, false);
        all.handle =
                scheduler.combine(children.stream().map(child -> child.handle).toArray(JobHandle[]::new));
        plans.add(all);
        parent.continuation = all;
        return all.handle;
    }

    /** Only the main thread's graphs use its lane, since it may finish before the other threads do. */
    private JobOptions pickOptions(SplittableRandom random) {
        int choice = random.nextInt(100);
        if (choice < 1 || (choice < 4 && onMainThread)) {
            return (choice < 1 ? BACKGROUND : MAIN).withPriority(random.nextInt(-1, 2));
        }
        return choice < 50 ? SMALL_BATCHES : FRAME;
    }

    /** Prefers recent plans, which makes chains as well as fans. */
    private static Plan pick(SplittableRandom random, List<Plan> from) {
        int reach = random.nextBoolean() ? Math.min(4, from.size()) : from.size();
        return from.get(from.size() - 1 - random.nextInt(reach));
    }

    private static int lengthOf(Plan plan) {
        plan.opened = true;
        return plan.runs.length;
    }

    private void work(Plan plan, JobOptions options, int from, int to) {
        plan.started = true;
        for (Plan dependency : plan.dependencies) {
            if (!dependency.ranWhole() || dependency.handle.status() != JobStatus.SUCCEEDED) {
                tally.fault("A job started before its dependency " + dependency.handle + " had succeeded.");
            }
        }
        boolean inBackground = Thread.currentThread().getName().contains("-background-");
        String kind = options.toString();
        if (inBackground != kind.equals("background") || (kind.equals("main") && !scheduler.isMainThread())) {
            tally.fault(
                    "A '" + options + "' job ran on " + Thread.currentThread().getName() + ".");
        }
        for (int i = from; i < to; i++) {
            plan.runs[i]++;
        }
        if (plan.throwing) {
            throw new Plan.PlannedFailure();
        }
    }

    private void nestLoops(long seed, int depth) {
        int[] runs = new int[new SplittableRandom(seed).nextInt(6)];
        scheduler.parallelFor(runs.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                runs[i]++;
                if (depth > 0 && i < 2) {
                    nestLoops(31 * seed + i, depth - 1);
                }
            }
        });
        tally.ran.increment();
        if (Arrays.stream(runs).anyMatch(count -> count != 1)) {
            tally.fault("A blocking loop ran its indices " + Arrays.toString(runs) + " times.");
        }
    }

    private void tryComplete(JobHandle handle, Duration limit) {
        long start = System.nanoTime();
        if (handle.tryComplete(limit) ? !handle.isDone() : System.nanoTime() - start < limit.toNanos()) {
            tally.fault("A wait for " + handle + " ended before both its handle and its limit.");
        }
    }

    private void complete(Runnable wait) {
        try {
            wait.run();
        } catch (JobFailedException failure) {
            tally.expectPlanned(failure);
        }
    }

    private void check(Plan plan) {
        String fault = plan.fault();
        if (fault != null) {
            tally.fault("Job " + plan.handle + " " + fault + ".");
        }
        if (plan.runs.length > 0) {
            (plan.started || plan.opened ? tally.ran : tally.skipped).increment();
            tally.failed.add(plan.started && plan.throwing ? 1 : 0);
            tally.cancelled.add(plan.cancelled ? 1 : 0);
        }
    }
}
