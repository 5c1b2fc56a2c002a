package dev.orrery.jobs;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.orrery.stress.StartLine;
import java.util.Arrays;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;
import org.openjdk.jcstress.infra.results.L_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;
import org.openjdk.jcstress.infra.results.Z_Result;

/** Races around priorities, cancelling a running job, and a scope's ring. Unlisted outcomes are forbidden. */
public final class OrderStress {
    private static final JobOptions MAIN = JobOptions.DEFAULT.withLane(Lane.MAIN);

    private OrderStress() {}

    /** It fails if {@code Graph.release} queues each job by itself, since dependents are released newest first. */
    @JCStressTest
    @Outcome(id = "cab", expect = ACCEPTABLE, desc = "By priority, and then in the order of scheduling.")
    @State
    public static class ReleaseAgainstDrain {
        private final BareScheduler bare = new BareScheduler();
        private final JobHandle dependency = bare.jobs.schedule(() -> {});
        private final StringBuilder ran = new StringBuilder();

        public ReleaseAgainstDrain() {
            bare.jobs.schedule(MAIN.withPriority(1), () -> ran.append('c'), dependency);
            bare.jobs.schedule(MAIN, () -> ran.append('a'), dependency);
            bare.jobs.schedule(MAIN, () -> ran.append('b'), dependency);
        }

        @Actor
        public void finisher() {
            bare.meet();
            bare.run(dependency);
        }

        @Actor
        public void mainThread(L_Result result) {
            bare.jobs.bindMainThread();
            bare.meet();
            StartLine.await(() -> {
                bare.jobs.drainMainLane();
                return ran.length() == 3;
            });
            result.r1 = ran.toString();
        }
    }

    /**
     * A dependency finishes during the walk, and its node is recycled for a main job that the wait does not need. It
     * fails if {@code NearSearch.visit} does not look at an edge again.
     */
    @JCStressTest
    @Outcome(id = "true, false", expect = ACCEPTABLE, desc = "The walk saw all, and found no main job.")
    @Outcome(
            id = {"false, false", "false, true"},
            expect = ACCEPTABLE,
            desc = "The walk gave up.")
    @State
    public static class NearSearchAgainstRecycling {
        private final BareScheduler bare = new BareScheduler();
        private final NearSearch search = new NearSearch();
        private final Node dependency = (Node) bare.jobs.schedule(() -> {});
        private final Node target;

        public NearSearchAgainstRecycling() {
            JobHandle detour = bare.jobs.schedule(() -> {});
            for (int i = 0; i < 50; i++) {
                detour = bare.jobs.schedule(() -> {}, detour);
            }
            target = (Node) bare.jobs.combine(detour, dependency);
        }

        @Actor
        public void mainThread(ZZ_Result result) {
            bare.meet();
            result.r1 = search.seesAllBehind(target);
            result.r2 = search.takeFound() != null;
        }

        @Actor
        public void recycler() {
            bare.meet();
            bare.run(dependency);
            dependency.prepare(Node.SINGLE, MAIN, null, null, 0);
            dependency.setStateRelease(Node.inLane(Node.READY, Lane.MAIN));
        }
    }

    /**
     * A job that was told to stop must not succeed. It fails if {@code Cancellation.tellCaller} leaves the status
     * alone.
     */
    @JCStressTest
    @Outcome(id = "true, skipped, CANCELLED", expect = ACCEPTABLE, desc = "The job never started.")
    @Outcome(id = "false, told, CANCELLED", expect = ACCEPTABLE, desc = "The job learnt of it.")
    @Outcome(id = "false, not told, SUCCEEDED", expect = ACCEPTABLE, desc = "The job had asked already.")
    @State
    public static class CancelAgainstAsking {
        private final BareScheduler bare = new BareScheduler();
        private String fate = "skipped";
        private final JobHandle job = bare.jobs.schedule(() -> fate = Job.isCancelled() ? "told" : "not told");

        @Actor
        public void worker() {
            bare.meet();
            bare.run(job);
        }

        @Actor
        public void canceller(LLL_Result result) {
            bare.meet();
            result.r1 = job.cancel();
        }

        @Arbiter
        public void check(LLL_Result result) {
            result.r2 = fate;
            result.r3 = job.status();
        }
    }

    /**
     * A taker reads its node before its CAS, and a round may end in between with the count back where it was. It fails
     * if {@code NodeRing.unlock} leaves the version as it is.
     */
    @JCStressTest
    @Outcome(id = "true", expect = ACCEPTABLE, desc = "No node was given out twice, or before it had expired.")
    @State
    public static class TakeAgainstGrowingAndEndingRounds {
        /** Enough for the ring to grow, and too few for a node to come round again. */
        private static final int TAKES = 3;

        private final NodeRing ring = new BareScheduler().jobs.newScope().nodes;
        private final StartLine line = new StartLine();
        private final Node[] taken = new Node[2 * TAKES];

        public TakeAgainstGrowingAndEndingRounds() {
            for (int i = 0; i < 13; i++) {
                ring.take();
            }
            endRound();
        }

        private void endRound() {
            if (ring.lock(ring.taken())) {
                ring.endRound();
            }
        }

        @Actor
        public void owner() {
            line.meet();
            for (int i = 0; i < TAKES; i++) {
                taken[i] = ring.take();
                endRound();
            }
        }

        @Actor
        public void other() {
            line.meet();
            for (int i = TAKES; i < taken.length; i++) {
                taken[i] = ring.take();
            }
        }

        @Arbiter
        public void check(Z_Result result) {
            result.r1 = Arrays.stream(taken).distinct().count() == taken.length;
        }
    }
}
