package dev.orrery.jobs;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.orrery.stress.Backlog;
import dev.orrery.stress.StartLine;
import dev.orrery.stress.WakeWatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;
import org.openjdk.jcstress.infra.results.IIZ_Result;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.LL_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/**
 * Races on the edges of the graph. Jobs share plain fields, so only the scheduler orders them. Unlisted outcomes are
 * forbidden.
 */
public final class DependencyStress {
    private DependencyStress() {}

    /**
     * A new edge is in the stack that the finisher takes, or finds it closed. It fails if {@code Node.becomeFinal}
     * reads and then writes.
     */
    @JCStressTest
    @Outcome(id = "1, SUCCEEDED", expect = ACCEPTABLE, desc = "The dependent ran once, after its dependency.")
    @State
    public static class EdgeAgainstFinish {
        private final BareScheduler bare = new BareScheduler();
        private int written;
        private int seen;
        private final JobHandle dependency = bare.jobs.schedule(() -> written = 1);
        private JobHandle dependent = JobHandle.DONE;

        @Actor
        public void finisher() {
            bare.meet();
            bare.run(dependency);
        }

        @Actor
        public void scheduler() {
            bare.meet();
            dependent = bare.jobs.schedule(() -> seen += written, dependency);
            bare.run(dependent);
        }

        @Arbiter
        public void check(LL_Result result) {
            bare.drain();
            result.r1 = seen;
            result.r2 = dependent.status();
        }
    }

    /** The dependency ends without success, and the new edge must carry that whichever side wins. */
    @JCStressTest
    @Outcome(id = "0, CANCELLED", expect = ACCEPTABLE, desc = "The dependent was skipped.")
    @State
    public static class EdgeAgainstFailure {
        private final BareScheduler bare = new BareScheduler();
        private final JobHandle gate = bare.jobs.schedule(() -> {});
        private final JobHandle dependency = bare.jobs.schedule(() -> {}, gate);
        private JobHandle dependent = JobHandle.DONE;
        private int runs;

        @Actor
        public void finisher() {
            dependency.cancel();
            bare.meet();
            bare.run(gate);
        }

        @Actor
        public void scheduler() {
            bare.meet();
            dependent = bare.jobs.schedule(() -> runs++, dependency);
        }

        @Arbiter
        public void check(LL_Result result) {
            bare.drain();
            result.r1 = runs;
            result.r2 = dependent.status();
        }
    }

    /** Guards the CAS that pushes an edge. */
    @JCStressTest
    @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "Both dependents ran once.")
    @State
    public static class EdgeAgainstEdge {
        private final BareScheduler bare = new BareScheduler();
        private final JobHandle dependency = bare.jobs.schedule(() -> {});

        @Actor
        public void first(II_Result result) {
            bare.meet();
            bare.jobs.schedule(() -> result.r1++, dependency);
        }

        @Actor
        public void second(II_Result result) {
            bare.meet();
            bare.jobs.schedule(() -> result.r2++, dependency);
        }

        @Arbiter
        public void check() {
            bare.drain();
        }
    }

    /** The pending count is whole before the first edge exists. */
    @JCStressTest
    @Outcome(id = "false, true", expect = ACCEPTABLE, desc = "The combination waited for the second job too.")
    @State
    public static class SecondEdgeAgainstFirstFinish {
        private final BareScheduler bare = new BareScheduler();
        private final JobHandle first = bare.jobs.schedule(() -> {});
        private final JobHandle second = bare.jobs.schedule(() -> {});
        private JobHandle both = JobHandle.DONE;

        @Actor
        public void finisher() {
            bare.meet();
            bare.run(first);
        }

        @Actor
        public void combiner() {
            bare.meet();
            both = bare.jobs.combine(first, second);
        }

        @Arbiter
        public void check(ZZ_Result result) {
            result.r1 = both.isDone();
            bare.run(second);
            result.r2 = both.isDone();
        }
    }

    /**
     * One arrival is the last, and sees what the other wrote. It fails if {@code Node.arrive} decrements without an
     * atomic.
     */
    @JCStressTest
    @Outcome(id = "1, 1, 1", expect = ACCEPTABLE, desc = "The dependent ran once, and saw what both wrote.")
    @State
    public static class TwoDependenciesFinish {
        private final BareScheduler bare = new BareScheduler();
        private int left;
        private int right;
        private int seenLeft;
        private int seenRight;
        private final AtomicInteger runs = new AtomicInteger();
        private final JobHandle first = bare.jobs.schedule(() -> left = 1);
        private final JobHandle second = bare.jobs.schedule(() -> right = 1);
        private final JobHandle dependent = bare.jobs.schedule(
                () -> {
                    seenLeft = left;
                    seenRight = right;
                    runs.incrementAndGet();
                },
                bare.jobs.combine(first, second));

        @Actor
        public void first() {
            bare.meet();
            bare.run(first);
            bare.run(dependent);
        }

        @Actor
        public void second() {
            bare.meet();
            bare.run(second);
            bare.run(dependent);
        }

        @Arbiter
        public void check(III_Result result) {
            result.r1 = runs.get();
            result.r2 = seenLeft;
            result.r3 = seenRight;
        }
    }

    /** One thread writes, schedules and runs the dependency, while the other keeps looking for the dependent. */
    @JCStressTest
    @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "It saw the writes of its scheduler and of its dependency.")
    @State
    public static class WritesSeenByDependent {
        private final BareScheduler bare = new BareScheduler();
        private int byScheduler;
        private int byDependency;
        private volatile boolean released;

        @Actor
        public void writer(II_Result result) {
            bare.meet();
            JobHandle dependency = bare.jobs.schedule(() -> byDependency = 1);
            byScheduler = 1;
            bare.jobs.schedule(
                    () -> {
                        result.r1 += byScheduler;
                        result.r2 += byDependency;
                    },
                    dependency);
            bare.run(dependency);
            released = true;
        }

        @Actor
        public void reader() {
            bare.meet();
            StartLine.await(() -> {
                boolean last = released;
                bare.drain();
                return last;
            });
        }
    }

    /** Becoming final publishes the job's writes. */
    @JCStressTest
    @Outcome(id = "1, 1, true", expect = ACCEPTABLE, desc = "The waiter saw all that the job wrote.")
    @State
    public static class WritesSeenAfterComplete {
        private final BareScheduler bare = new BareScheduler();
        private final WakeWatch watch = new WakeWatch();
        private int first;
        private int second;
        private final JobHandle job = bare.jobs.schedule(() -> {
            first++;
            second++;
        });

        @Actor
        public void waiter(IIZ_Result result) {
            watch.sleepIn(() -> {
                bare.meet();
                job.complete();
                result.r2 = second;
                result.r1 = first;
            });
        }

        @Actor
        public void worker(IIZ_Result result) {
            bare.meet();
            bare.run(job);
            result.r3 = watch.returnsUnaided();
        }
    }

    /** A group's count holds its handle until the seal, the members and their children are done. */
    @JCStressTest
    @Outcome(id = "2, SUCCEEDED", expect = ACCEPTABLE, desc = "The group ended after its member and that one's child.")
    @State
    public static class SealAgainstLastMember {
        private final BareScheduler bare = new BareScheduler();
        private final JobGroup group = bare.jobs.newScope().newGroup("owner");
        private final AtomicInteger ended = new AtomicInteger();
        private volatile JobHandle member = JobHandle.DONE;
        private JobHandle after = JobHandle.DONE;
        private int seen;

        @Actor
        public void opener() {
            group.open(JobHandle.DONE);
            member = group.schedule(() -> {
                group.schedule(ended::incrementAndGet);
                ended.incrementAndGet();
            });
            bare.meet();
            after = bare.jobs.schedule(() -> seen += ended.get(), group.seal());
            bare.run(after);
        }

        @Actor
        public void worker() {
            bare.meet();
            bare.run(member);
            bare.drain();
        }

        @Arbiter
        public void check(LL_Result result) {
            bare.drain();
            result.r1 = seen;
            result.r2 = after.status();
        }
    }

    /**
     * Each thread names a continuation and then searches for a cycle. It fails if {@code Execution.continueWith} has no
     * fence between the two.
     */
    @JCStressTest
    @Outcome(id = "FAILED, FAILED", expect = ACCEPTABLE, desc = "At least one saw the cycle, and both failed.")
    @State
    public static class ContinuationsOnEachOther {
        /** Shared, since a scheduler's first failure starts a thread. */
        private static final BareScheduler RIG = new BareScheduler();

        private final StartLine line = new StartLine();
        private final Backlog backlog = new Backlog();
        private final Node[] jobs = {continuingWith(1), continuingWith(0)};

        /** Returns a ready job that is in no queue, where the other samples would find it. */
        private Node continuingWith(int other) {
            ContinuingJob job = () -> {
                line.meet();
                if (other == 1) {
                    backlog.delayNextStores();
                }
                return jobs[other];
            };
            Node node = new Node(RIG.jobs.graph);
            node.prepare(Node.CONTINUING, JobOptions.DEFAULT, job, null, 0);
            node.setStateRelease(Node.inLane(Node.READY, Lane.FRAME));
            return node;
        }

        @Actor
        public void first() {
            RIG.run(jobs[0]);
        }

        @Actor
        public void second() {
            backlog.takeLines();
            RIG.run(jobs[1]);
        }

        @Arbiter
        public void check(LL_Result result) {
            result.r1 = jobs[0].status();
            result.r2 = jobs[1].status();
            for (Node job : jobs) {
                Failure failure = job.failure();
                if (failure != null) {
                    failure.see();
                }
            }
        }
    }
}
