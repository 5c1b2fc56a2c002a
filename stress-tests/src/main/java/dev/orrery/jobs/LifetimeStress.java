package dev.orrery.jobs;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.orrery.stress.StartLine;
import dev.orrery.stress.WakeWatch;
import java.util.concurrent.RejectedExecutionException;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IIZ_Result;
import org.openjdk.jcstress.infra.results.IZ_Result;
import org.openjdk.jcstress.infra.results.LLLL_Result;
import org.openjdk.jcstress.infra.results.ZIZ_Result;

/** Races with the closing of a scheduler and the recycling of a scope. Unlisted outcomes are forbidden. */
public final class LifetimeStress {
    private static final JobOptions ONE_BY_ONE = JobOptions.DEFAULT.withBatchSize(1);

    private LifetimeStress() {}

    /**
     * A scheduling thread turns busy before it reads {@code closing}; the closer does the reverse. It fails if
     * {@code Admission.submit} reads first.
     */
    @JCStressTest
    @Outcome(id = "true, 1, true", expect = ACCEPTABLE, desc = "The job was accepted, and ran before close returned.")
    @Outcome(id = "false, 0, true", expect = ACCEPTABLE, desc = "The job was refused.")
    @State
    public static class ScheduleAgainstClose {
        private final BareScheduler bare = new BareScheduler();
        private final WakeWatch watch = new WakeWatch();
        private int runs;

        @Actor
        public void scheduler(ZIZ_Result result) {
            bare.meet();
            try {
                bare.jobs.schedule(() -> runs++);
                result.r1 = true;
            } catch (RejectedExecutionException refused) {
                result.r1 = false;
            }
            result.r3 = watch.returnsUnaided();
        }

        @Actor
        public void closer(ZIZ_Result result) {
            watch.sleepIn(() -> {
                bare.meet();
                bare.jobs.close();
                result.r2 = runs;
            });
        }
    }

    /**
     * The closer runs the dependency, so the new edge may come before its end, or find it final and closing over. It
     * fails if {@code Admission.submit} does not read {@code closing} again for a job that has a dependency.
     */
    @JCStressTest
    @Outcome(id = "true, 1, true", expect = ACCEPTABLE, desc = "The job was accepted, and ran before close returned.")
    @Outcome(id = "false, 0, true", expect = ACCEPTABLE, desc = "The job was refused, and its scope completed.")
    @State
    public static class DependentAgainstClose {
        private final BareScheduler bare = new BareScheduler();
        private final WakeWatch watch = new WakeWatch();
        private final JobScope scope = bare.jobs.newScope();
        private final JobHandle dependency = bare.jobs.schedule(() -> {});
        private int runs;

        @Actor
        public void scheduler(ZIZ_Result result) {
            bare.meet();
            try {
                scope.schedule(() -> runs++, dependency);
                result.r1 = true;
            } catch (RejectedExecutionException refused) {
                result.r1 = false;
            }
            result.r3 = watch.returnsUnaided();
        }

        @Actor
        public void closer(ZIZ_Result result) {
            watch.sleepIn(() -> {
                bare.meet();
                bare.jobs.close();
                result.r2 = runs;
            });
        }

        /** A refused job that was left unfinished would hang this. */
        @Arbiter
        public void check(ZIZ_Result result) {
            scope.completeAll();
        }
    }

    /** Closing waits for a running job's children, and is woken. */
    @JCStressTest
    @Outcome(id = "1, true", expect = ACCEPTABLE, desc = "Closing waited for the running job and for its child.")
    @State
    public static class RunningJobAgainstClose {
        private final BareScheduler bare = new BareScheduler();
        private final WakeWatch watch = new WakeWatch();
        private int childRuns;
        private final JobHandle parent = bare.jobs.schedule(() -> {
            bare.meet();
            bare.jobs.schedule(() -> childRuns++);
        });

        @Actor
        public void worker(IZ_Result result) {
            bare.run(parent);
            result.r2 = watch.returnsUnaided();
        }

        @Actor
        public void closer(IZ_Result result) {
            watch.sleepIn(() -> {
                bare.meet();
                bare.jobs.close();
                result.r1 = childRuns;
            });
        }
    }

    /** A scope with one parallel job, whose node is then reused for a job that waits behind a gate. */
    abstract static class Recycling {
        final BareScheduler bare = new BareScheduler();

        private final JobScope scope = bare.jobs.newScope();
        private final Tally oldRuns = new Tally(2);
        private final Tally newRuns = new Tally(3);
        private boolean open;
        private final JobHandle gate = bare.jobs.schedule(() -> open = true);
        private JobHandle reused = JobHandle.DONE;

        final JobHandle old = scope.scheduleParallel(ONE_BY_ONE, 2, oldRuns, JobHandle.DONE);

        final void reuse() {
            scope.completeAll();
            // Rounds of the bare ring bring the node round again soon enough for the other actor to be still at work.
            NodeRing ring = scope.nodes;
            for (int round = 1; round < ring.capacity(); round++) {
                ring.take();
                ring.lock(1);
                ring.endRound();
            }
            reused = scope.scheduleParallel(ONE_BY_ONE, 3, (from, to) -> newRuns.run(from, open ? to : from), gate);
        }

        final void runReused() {
            bare.run(gate);
            bare.run(reused);
        }

        final void report(LLLL_Result result) {
            result.r1 = reused == old;
            result.r2 = oldRuns.toString();
            result.r3 = newRuns.toString();
            result.r4 = reused.status();
        }
    }

    /**
     * An old queue entry cannot start a reused node early or twice. It fails if {@code ParallelNode.join} admits a
     * thread after the last has left.
     */
    @JCStressTest
    @Outcome(id = "true, 11, 111, SUCCEEDED", expect = ACCEPTABLE, desc = "Each job ran once, and none too early.")
    @State
    public static class RecyclingAgainstStaleEntry extends Recycling {
        private static final int STALE_ENTRIES = 64;

        @Actor
        public void owner() {
            bare.run(old);
            bare.meet();
            reuse();
            runReused();
        }

        @Actor
        public void latecomer() {
            bare.meet();
            for (int i = 0; i < STALE_ENTRIES; i++) {
                bare.run(old);
            }
        }

        @Arbiter
        public void check(LLLL_Result result) {
            report(result);
        }
    }

    /**
     * The finishing thread has dependents to release after the handle is final, and must not touch the new job. It
     * fails if a scope recycles a node that is final but not yet let go.
     */
    @JCStressTest
    @Outcome(id = "true, 11, 111, SUCCEEDED", expect = ACCEPTABLE, desc = "Each job ran once, and none too early.")
    @State
    public static class RecyclingAgainstFinisher extends Recycling {
        private static final int DEPENDENTS = 64;

        @Actor
        public void owner() {
            bare.meet();
            StartLine.await(old::isDone);
            reuse();
        }

        @Actor
        public void finisher() {
            for (int i = 0; i < DEPENDENTS; i++) {
                bare.jobs.schedule(() -> {}, old);
            }
            bare.meet();
            bare.run(old);
        }

        @Arbiter
        public void check(LLLL_Result result) {
            runReused();
            report(result);
        }
    }

    /** The new job belongs to this round of the scope or to the next, and is not recycled before it has run. */
    @JCStressTest
    @Outcome(id = "[01], 1, true", expect = ACCEPTABLE, desc = "The job ran once, in one round or the other.")
    @State
    public static class ScheduleAgainstCompleteAll {
        private final BareScheduler bare = new BareScheduler();
        private final WakeWatch watch = new WakeWatch();
        private final JobScope scope = bare.jobs.newScope();
        private int runs;

        @Actor
        public void owner(IIZ_Result result) {
            bare.run(scope.schedule(() -> {}));
            watch.sleepIn(() -> {
                bare.meet();
                scope.completeAll();
                result.r1 = runs;
            });
        }

        @Actor
        public void scheduler(IIZ_Result result) {
            bare.meet();
            scope.schedule(() -> runs++);
            result.r3 = watch.returnsUnaided();
        }

        @Arbiter
        public void check(IIZ_Result result) {
            scope.completeAll();
            result.r2 = runs;
        }
    }
}
