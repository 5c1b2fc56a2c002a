package dev.orrery.jobs;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.orrery.stress.Backlog;
import dev.orrery.stress.StartLine;
import dev.orrery.stress.WakeWatch;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZI_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;
import org.openjdk.jcstress.infra.results.Z_Result;

/** Races between a thread that is about to park and the event that it waits for. Unlisted outcomes are forbidden. */
public final class WakeStress {
    private static final JobOptions MAIN = JobOptions.DEFAULT.withLane(Lane.MAIN);
    private static final JobOptions BACKGROUND = JobOptions.DEFAULT.withLane(Lane.BACKGROUND);
    private static final JobOptions ONE_BY_ONE = JobOptions.DEFAULT.withBatchSize(1);

    private WakeStress() {}

    /** Returns whether the scheduler's own thread runs a new job unaided, and then lets that thread go. */
    private static boolean runsNewJob(BareScheduler bare, WakeWatch watch, JobOptions options) {
        bare.meet();
        JobHandle job = bare.jobs.schedule(options, () -> {}, JobHandle.DONE);
        boolean unaided = watch.reachesUnaided(job::isDone);
        bare.jobs.close();
        watch.wake();
        return unaided;
    }

    /**
     * The actor runs the worker's own loop, which goes idle after its first job. It fails if a worker parks without
     * looking for work again after registering.
     */
    @JCStressTest
    @Outcome(id = "true", expect = ACCEPTABLE, desc = "The worker found the job, or was woken for it.")
    @State
    public static class ScheduleAgainstWorkerParking {
        private final BareScheduler bare = new BareScheduler(1);
        private final WakeWatch watch = new WakeWatch();

        @Actor
        public void worker() {
            bare.jobs.schedule(bare::meet);
            watch.sleepIn(bare::beItsThread);
        }

        @Actor
        public void scheduler(Z_Result result) {
            result.r1 = runsNewJob(bare, watch, JobOptions.DEFAULT);
        }
    }

    /** The background thread's own loop looks for work again after registering. */
    @JCStressTest
    @Outcome(id = "true", expect = ACCEPTABLE, desc = "The background thread found the job, or was woken for it.")
    @State
    public static class ScheduleAgainstBackgroundParking {
        private final BareScheduler bare = new BareScheduler();
        private final WakeWatch watch = new WakeWatch();

        @Actor
        public void background() {
            bare.jobs.schedule(BACKGROUND, bare::meet, JobHandle.DONE);
            watch.sleepIn(bare::beItsThread);
        }

        @Actor
        public void scheduler(Z_Result result) {
            result.r1 = runsNewJob(bare, watch, BACKGROUND);
        }
    }

    /**
     * A push, unlike an offer to the shared queue, has no CAS that would do the work of the waker's fence. It fails if
     * {@code Sleepers.anyAfterFence} has no fence. No test on x86 guards the fence in {@code Sleepers.register}: that
     * hardware already orders the accesses around it.
     */
    @JCStressTest
    @Outcome(id = "true, false", expect = ACCEPTABLE, desc = "The pusher saw the sleeper.")
    @Outcome(id = "false, true", expect = ACCEPTABLE, desc = "The sleeper saw the item.")
    @Outcome(id = "true, true", expect = ACCEPTABLE, desc = "Each saw the other.")
    @State
    public static class PushAgainstRegistering {
        private static final BareScheduler BARE = new BareScheduler();

        private final WorkDeque<String> deque = new WorkDeque<>(2);
        private final Sleepers sleepers = new Sleepers();
        private final StartLine line = new StartLine();
        private final Backlog backlog = new Backlog();

        @Actor
        public void pusher(ZZ_Result result) {
            line.meet();
            backlog.delayNextStores();
            deque.push("job");
            result.r1 = sleepers.wakeOne();
        }

        @Actor
        public void sleeper(ZZ_Result result) {
            Sleeper sleeper = new Sleeper(BARE.jobs.graph.runners.current());
            backlog.takeLines();
            line.meet();
            sleepers.register(sleeper);
            result.r2 = !deque.isEmpty();
        }
    }

    /** A waiter, and a job that the other actor is already running when they meet. */
    abstract static class WaiterBehindGate {
        final BareScheduler bare = new BareScheduler();
        final WakeWatch watch = new WakeWatch();
        final JobHandle gate = bare.jobs.schedule(bare::meet);

        final void await(JobHandle target) {
            watch.sleepIn(() -> {
                bare.jobs.bindMainThread();
                bare.meet();
                target.complete();
            });
        }

        final boolean openGate() {
            bare.drain();
            return watch.returnsUnaided();
        }
    }

    /**
     * A waiter marks the job as awaited and looks again; the finisher does the reverse. It fails if the waiter parks
     * without that second look.
     */
    @JCStressTest
    @Outcome(id = "true", expect = ACCEPTABLE, desc = "The waiter saw the end, or was woken by it.")
    @State
    public static class FinishAgainstWaiterParking extends WaiterBehindGate {
        @Actor
        public void waiter() {
            await(gate);
        }

        @Actor
        public void finisher(Z_Result result) {
            result.r1 = openGate();
        }
    }

    /** The other thread readies the job and leaves, so the waiter must run it. */
    @JCStressTest
    @Outcome(id = "true", expect = ACCEPTABLE, desc = "The waiter found the job, or was woken for it.")
    @State
    public static class HandOnAgainstWaiterParking extends WaiterBehindGate {
        private final JobHandle job = bare.jobs.schedule(() -> {}, gate);

        @Actor
        public void waiter() {
            await(job);
        }

        @Actor
        public void leaver(Z_Result result) {
            gate.complete();
            result.r1 = watch.returnsUnaided();
        }
    }

    /** The main thread is woken for a main-lane job that it needs. */
    @JCStressTest
    @Outcome(id = "true", expect = ACCEPTABLE, desc = "The main thread found the job, or was woken for it.")
    @State
    public static class MainJobAgainstWaiterParking extends WaiterBehindGate {
        private final JobHandle job = bare.jobs.schedule(MAIN, () -> {}, gate);

        @Actor
        public void mainThread() {
            await(job);
        }

        @Actor
        public void finisher(Z_Result result) {
            result.r1 = openGate();
        }
    }

    /** The two batches meet, so each actor runs one. The last one must wake the caller of {@code parallelFor}. */
    @JCStressTest
    @Outcome(id = "true, 2", expect = ACCEPTABLE, desc = "The caller returned, and saw both batches' writes.")
    @State
    public static class LastBatchAgainstCallerParking {
        private final BareScheduler bare = new BareScheduler(1);
        private final WakeWatch watch = new WakeWatch();
        private final int[] runs = new int[2];
        private volatile boolean opened;

        @Actor
        public void caller(ZI_Result result) {
            watch.sleepIn(() -> bare.jobs.parallelFor(ONE_BY_ONE, 2, (from, to) -> {
                opened = true;
                bare.meet();
                runs[from]++;
            }));
            result.r2 = runs[0] + runs[1];
        }

        @Actor
        public void helper(ZI_Result result) {
            StartLine.await(() -> opened);
            bare.drain();
            result.r1 = watch.returnsUnaided();
        }
    }
}
