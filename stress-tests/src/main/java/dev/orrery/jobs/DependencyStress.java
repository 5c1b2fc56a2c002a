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

    @JCStressTest
    @Outcome(id = "1, SUCCEEDED", expect = ACCEPTABLE, desc = "The dependent ran once, after its dependency.")
    @State
    public static class EdgeAgainstFinish {
        private final Rig rig = new Rig();
        private int written;
        private int seen;
        private final JobHandle dependency = rig.jobs.schedule(() -> written = 1);
        private JobHandle dependent = JobHandle.DONE;

        @Actor
        public void finisher() {
            rig.meet();
            rig.run(dependency);
        }

        @Actor
        public void scheduler() {
            rig.meet();
            dependent = rig.jobs.schedule(() -> seen += written, dependency);
            rig.run(dependent);
        }

        @Arbiter
        public void check(LL_Result result) {
            rig.drain();
            result.r1 = seen;
            result.r2 = dependent.status();
        }
    }

    /** The dependency ends without success, and the new edge must carry that whichever side wins. */
    @JCStressTest
    @Outcome(id = "0, CANCELLED", expect = ACCEPTABLE, desc = "The dependent was skipped.")
    @State
    public static class EdgeAgainstFailure {
        private final Rig rig = new Rig();
        private final JobHandle gate = rig.jobs.schedule(() -> {});
        private final JobHandle dependency = rig.jobs.schedule(() -> {}, gate);
        private JobHandle dependent = JobHandle.DONE;
        private int runs;

        @Actor
        public void finisher() {
            dependency.cancel();
            rig.meet();
            rig.run(gate);
        }

        @Actor
        public void scheduler() {
            rig.meet();
            dependent = rig.jobs.schedule(() -> runs++, dependency);
        }

        @Arbiter
        public void check(LL_Result result) {
            rig.drain();
            result.r1 = runs;
            result.r2 = dependent.status();
        }
    }

    @JCStressTest
    @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "Both dependents ran once.")
    @State
    public static class EdgeAgainstEdge {
        private final Rig rig = new Rig();
        private final JobHandle dependency = rig.jobs.schedule(() -> {});

        @Actor
        public void first(II_Result result) {
            rig.meet();
            rig.jobs.schedule(() -> result.r1++, dependency);
        }

        @Actor
        public void second(II_Result result) {
            rig.meet();
            rig.jobs.schedule(() -> result.r2++, dependency);
        }

        @Arbiter
        public void check() {
            rig.drain();
        }
    }

    @JCStressTest
    @Outcome(id = "false, true", expect = ACCEPTABLE, desc = "The combination waited for the second job too.")
    @State
    public static class SecondEdgeAgainstFirstFinish {
        private final Rig rig = new Rig();
        private final JobHandle first = rig.jobs.schedule(() -> {});
        private final JobHandle second = rig.jobs.schedule(() -> {});
        private JobHandle both = JobHandle.DONE;

        @Actor
        public void finisher() {
            rig.meet();
            rig.run(first);
        }

        @Actor
        public void combiner() {
            rig.meet();
            both = rig.jobs.combine(first, second);
        }

        @Arbiter
        public void check(ZZ_Result result) {
            result.r1 = both.isDone();
            rig.run(second);
            result.r2 = both.isDone();
        }
    }

    @JCStressTest
    @Outcome(id = "1, 1, 1", expect = ACCEPTABLE, desc = "The dependent ran once, and saw what both wrote.")
    @State
    public static class TwoDependenciesFinish {
        private final Rig rig = new Rig();
        private int left;
        private int right;
        private int seenLeft;
        private int seenRight;
        private final AtomicInteger runs = new AtomicInteger();
        private final JobHandle first = rig.jobs.schedule(() -> left = 1);
        private final JobHandle second = rig.jobs.schedule(() -> right = 1);
        private final JobHandle dependent = rig.jobs.schedule(
                () -> {
                    seenLeft = left;
                    seenRight = right;
                    runs.incrementAndGet();
                },
                rig.jobs.combine(first, second));

        @Actor
        public void first() {
            rig.meet();
            rig.run(first);
            rig.run(dependent);
        }

        @Actor
        public void second() {
            rig.meet();
            rig.run(second);
            rig.run(dependent);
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
        private final Rig rig = new Rig();
        private int byScheduler;
        private int byDependency;
        private volatile boolean released;

        @Actor
        public void writer(II_Result result) {
            rig.meet();
            JobHandle dependency = rig.jobs.schedule(() -> byDependency = 1);
            byScheduler = 1;
            rig.jobs.schedule(
                    () -> {
                        result.r1 += byScheduler;
                        result.r2 += byDependency;
                    },
                    dependency);
            rig.run(dependency);
            released = true;
        }

        @Actor
        public void reader() {
            rig.meet();
            StartLine.await(() -> {
                boolean last = released;
                rig.drain();
                return last;
            });
        }
    }

    @JCStressTest
    @Outcome(id = "1, 1, true", expect = ACCEPTABLE, desc = "The waiter saw all that the job wrote.")
    @State
    public static class WritesSeenAfterComplete {
        private final Rig rig = new Rig();
        private final WakeWatch watch = new WakeWatch();
        private int first;
        private int second;
        private final JobHandle job = rig.jobs.schedule(() -> {
            first++;
            second++;
        });

        @Actor
        public void waiter(IIZ_Result result) {
            watch.sleepIn(() -> {
                rig.meet();
                job.complete();
                result.r2 = second;
                result.r1 = first;
            });
        }

        @Actor
        public void worker(IIZ_Result result) {
            rig.meet();
            rig.run(job);
            result.r3 = watch.returnsUnaided();
        }
    }

    @JCStressTest
    @Outcome(id = "2, SUCCEEDED", expect = ACCEPTABLE, desc = "The group ended after its member and that one's child.")
    @State
    public static class SealAgainstLastMember {
        private final Rig rig = new Rig();
        private final JobGroup group = rig.jobs.newScope().newGroup("owner");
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
            rig.meet();
            after = rig.jobs.schedule(() -> seen += ended.get(), group.seal());
            rig.run(after);
        }

        @Actor
        public void worker() {
            rig.meet();
            rig.run(member);
            rig.drain();
        }

        @Arbiter
        public void check(LL_Result result) {
            rig.drain();
            result.r1 = seen;
            result.r2 = after.status();
        }
    }

    @JCStressTest
    @Outcome(id = "FAILED, FAILED", expect = ACCEPTABLE, desc = "At least one saw the cycle, and both failed.")
    @State
    public static class ContinuationsOnEachOther {
        /** Shared, since a scheduler's first failure starts a thread. */
        private static final Rig RIG = new Rig();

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
                    failure.report.markSeen();
                }
            }
        }
    }
}
