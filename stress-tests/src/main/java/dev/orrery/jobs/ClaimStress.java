package dev.orrery.jobs;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.orrery.stress.StartLine;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;
import org.openjdk.jcstress.infra.results.LL_Result;
import org.openjdk.jcstress.infra.results.L_Result;

/** Races for the right to run a job or a batch. Unlisted outcomes are forbidden. */
public final class ClaimStress {
    private static final JobOptions IN_PAIRS = JobOptions.DEFAULT.withBatchSize(2);

    private ClaimStress() {}

    /**
     * Guards the batch cursor, and the count of participants. It fails if {@code ParallelNode.claimBatch} adds without
     * an atomic.
     */
    @JCStressTest
    @Outcome(id = "11111, SUCCEEDED", expect = ACCEPTABLE, desc = "Each index ran once, before the dependent.")
    @State
    public static class ClaimingBatches {
        private final BareScheduler bare = new BareScheduler();
        private final Tally tally = new Tally(5);
        private String seen = "";
        private final JobHandle job = bare.jobs.scheduleParallel(IN_PAIRS, 5, tally, JobHandle.DONE);
        private final JobHandle dependent = bare.jobs.schedule(() -> seen += tally, job);

        @Actor
        public void first() {
            takePart();
        }

        @Actor
        public void second() {
            takePart();
        }

        /** The first entry may come between the other's claiming and opening, and then does nothing. */
        private void takePart() {
            bare.meet();
            bare.run(job);
            bare.run(job);
            bare.run(dependent);
        }

        @Arbiter
        public void check(LL_Result result) {
            result.r1 = seen;
            result.r2 = job.status();
        }
    }

    /**
     * Cancelling may come while the job waits, as it becomes ready, or as it is claimed. It fails if {@code Node.claim}
     * checks and then writes.
     */
    @JCStressTest
    @Outcome(id = "true, 0, CANCELLED", expect = ACCEPTABLE, desc = "It was cancelled, and did not run.")
    @Outcome(id = "false, 1, SUCCEEDED", expect = ACCEPTABLE, desc = "It ran, and cancelling said so.")
    @State
    public static class CancelAgainstStart {
        private final BareScheduler bare = new BareScheduler();
        private int runs;
        private final JobHandle gate = bare.jobs.schedule(() -> {});
        private final JobHandle job = bare.jobs.schedule(() -> runs++, gate);

        @Actor
        public void canceller(LLL_Result result) {
            bare.meet();
            result.r1 = job.cancel();
        }

        @Actor
        public void worker() {
            bare.meet();
            bare.run(gate);
            bare.run(job);
        }

        @Arbiter
        public void check(LLL_Result result) {
            result.r2 = runs;
            result.r3 = job.status();
        }
    }

    /**
     * The waiter readies the job to run it next, but leaves instead. Nobody starts it, so cancelling must succeed. It
     * fails if a canceller does not wait for a job that another thread holds.
     */
    @JCStressTest
    @Outcome(id = "true, 0, CANCELLED", expect = ACCEPTABLE, desc = "It was cancelled, and did not run.")
    @State
    public static class CancelAgainstHandOn {
        private final BareScheduler bare = new BareScheduler();
        private int runs;
        private final JobHandle gate = bare.jobs.schedule(bare::meet);
        private final JobHandle job = bare.jobs.schedule(() -> runs++, gate);

        @Actor
        public void canceller(LLL_Result result) {
            bare.meet();
            result.r1 = job.cancel();
        }

        @Actor
        public void leaver() {
            gate.complete();
        }

        @Arbiter
        public void check(LLL_Result result) {
            bare.drain();
            result.r2 = runs;
            result.r3 = job.status();
        }
    }

    /** Each batch runs or is skipped, and {@code cancel()} says whether any was skipped. */
    @JCStressTest
    @Outcome(id = "true, (0000|1100), CANCELLED", expect = ACCEPTABLE, desc = "Whole batches were skipped.")
    @Outcome(id = "false, 1111, SUCCEEDED", expect = ACCEPTABLE, desc = "All ran, and cancelling said so.")
    @State
    public static class CancelAgainstBatches {
        private final BareScheduler bare = new BareScheduler();
        private final Tally tally = new Tally(4);
        private final JobHandle job = bare.jobs.scheduleParallel(IN_PAIRS, 4, tally, JobHandle.DONE);

        @Actor
        public void canceller(LLL_Result result) {
            bare.meet();
            result.r1 = job.cancel();
        }

        @Actor
        public void worker() {
            bare.meet();
            bare.run(job);
        }

        @Arbiter
        public void check(LLL_Result result) {
            result.r2 = tally.toString();
            result.r3 = job.status();
        }
    }

    /**
     * The first batch waits for the answer, so cancelling must succeed, at whatever step of opening it comes. It fails
     * if a canceller does not wait for a job that another thread holds, or if {@code ParallelNode.readDeferredLength}
     * checks for a cancellation and then writes.
     */
    @JCStressTest
    @Outcome(id = "true, (0000|1100), CANCELLED", expect = ACCEPTABLE, desc = "The unstarted batches were skipped.")
    @State
    public static class CancelAgainstOpening {
        private final BareScheduler bare = new BareScheduler();
        private final Tally tally = new Tally(4);
        private volatile boolean answered;
        private final JobHandle job = bare.jobs.scheduleParallel(IN_PAIRS, () -> 4, this::runBatch, JobHandle.DONE);

        private void runBatch(int from, int to) {
            StartLine.await(() -> answered);
            tally.run(from, to);
        }

        @Actor
        public void canceller(LLL_Result result) {
            bare.meet();
            result.r1 = job.cancel();
            answered = true;
        }

        @Actor
        public void worker() {
            bare.meet();
            bare.run(job);
        }

        @Arbiter
        public void check(LLL_Result result) {
            result.r2 = tally.toString();
            result.r3 = job.status();
        }
    }

    /** The ring holds two entries, so the rest pass through the overflow list while both threads add and take. */
    @JCStressTest
    @Outcome(id = "11111111", expect = ACCEPTABLE, desc = "Each job ran once.")
    @State
    public static class OverflowAgainstDraining {
        private final BareScheduler bare = new BareScheduler();
        private final Tally tally = new Tally(8);

        @Actor
        public void first() {
            scheduleFour(0);
        }

        @Actor
        public void second() {
            scheduleFour(4);
        }

        private void scheduleFour(int start) {
            bare.meet();
            for (int i = start; i < start + 4; i++) {
                int index = i;
                bare.jobs.schedule(() -> tally.run(index, index + 1));
            }
            bare.drain();
        }

        @Arbiter
        public void check(L_Result result) {
            bare.drain();
            result.r1 = tally.toString();
        }
    }
}
