package dev.orrery.jobs;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.orrery.stress.Backlog;
import dev.orrery.stress.StartLine;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;
import org.openjdk.jcstress.infra.results.ZI_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;
import org.openjdk.jcstress.infra.results.Z_Result;

/**
 * Races around the threads that search for frame work, and the deque of a scope's owner. Unlisted outcomes are
 * forbidden.
 */
public final class SearchStress {
    private SearchStress() {}

    /**
     * A publisher that sees a searcher wakes nobody, so the last searcher must see the job as it stops. It fails
     * without the look at the queues in {@code Searchers.end}, and without the fence in {@code Searchers.workAdded}.
     */
    @JCStressTest
    @Outcome(id = "true", expect = ACCEPTABLE, desc = "One of the two woke the sleeper.")
    @State
    public static class PublishAgainstLastSearcherStopping {
        private final BareScheduler bare = new BareScheduler();
        private final Graph graph = bare.jobs.graph;
        private final Searchers searchers = graph.frameLane.searchers;
        // No thread stands behind these, so the test can see whether the sleeper was woken.
        private final Runner sleeper = new Runner(graph, new ActivationStack());
        private final Runner searcher = new Runner(graph, new ActivationStack());
        private final Runner publisher = new Runner(graph, new ActivationStack());
        private final Node job = new Node(graph);
        private final StartLine line = new StartLine();
        private final Backlog backlog = new Backlog();

        public PublishAgainstLastSearcherStopping() {
            graph.frameLane.lendDeque(publisher);
            searchers.aboutToPark(sleeper);
            searchers.begin(searcher);
        }

        @Actor
        public void publisher() {
            line.meet();
            backlog.delayNextStores();
            graph.frameLane.publish(publisher, job);
        }

        @Actor
        public void searcher() {
            backlog.takeLines();
            line.meet();
            searchers.end(searcher);
        }

        @Arbiter
        public void check(Z_Result result) {
            result.r1 = sleeper.isReleasable();
        }
    }

    /**
     * A scope's owner fences before its push and not after, so a thread that parks must count the announcement as work.
     * It fails if {@code FrameLane.hasWork} looks at the items alone, and if the announcement is a release store.
     */
    @JCStressTest
    @Outcome(id = "true, false", expect = ACCEPTABLE, desc = "The owner woke the sleeper.")
    @Outcome(id = "false, true", expect = ACCEPTABLE, desc = "The sleeper saw the job, or its announcement.")
    @Outcome(id = "true, true", expect = ACCEPTABLE, desc = "Each saw the other.")
    @State
    public static class AnnouncedJobAgainstParking extends Announcing {
        private final Runner sleeper = new Runner(graph, new ActivationStack());

        @Actor
        public void owner() {
            submit();
        }

        @Actor
        public void sleeper(ZZ_Result result) {
            backlog.takeLines();
            line.meet();
            graph.frameLane.searchers.aboutToPark(sleeper);
            result.r2 = graph.frameLane.hasWork();
        }

        @Arbiter
        public void check(ZZ_Result result) {
            result.r1 = sleeper.isReleasable();
        }
    }

    /**
     * The owner does not turn busy, so only its announcement holds off the closer. It fails if {@code
     * Admission.pushAnnounced} does not ask about closing once it has announced.
     */
    @JCStressTest
    @Outcome(id = "true, 1", expect = ACCEPTABLE, desc = "The job was accepted, and ran before close returned.")
    @Outcome(id = "false, 0", expect = ACCEPTABLE, desc = "The job was refused.")
    @State
    public static class AnnouncedJobAgainstClose extends Announcing {
        @Actor
        public void owner(ZI_Result result) {
            try {
                submit();
                result.r1 = true;
            } catch (RejectedExecutionException refused) {
                result.r1 = false;
            }
        }

        @Actor
        public void closer(ZI_Result result) {
            graph.runners.current();
            backlog.takeLines();
            line.meet();
            bare.jobs.close();
            result.r2 = runs;
        }
    }

    /** A thread with a deque, about to submit a job. */
    abstract static class Announcing {
        final BareScheduler bare = new BareScheduler();
        final Graph graph = bare.jobs.graph;
        final StartLine line = new StartLine();
        final Backlog backlog = new Backlog();
        int runs;

        final void submit() {
            Runner runner = graph.runners.current();
            graph.frameLane.lendDeque(runner);
            Node node = new Node(graph);
            node.prepare(Node.SINGLE, JobOptions.DEFAULT, (Job) () -> runs++, null, 0);
            line.meet();
            backlog.delayNextStores();
            graph.admission.submit(runner, node, null, null);
        }
    }

    /**
     * The owner takes from the top without a fence, where thieves do. It fails if {@code WorkDeque.take} stores the top
     * rather than compare and set it.
     */
    @JCStressTest
    @Outcome(
            id = {"ab, c", "ac, b", "bc, a", "abc, null"},
            expect = ACCEPTABLE,
            desc = "Each item went to one thread.")
    @State
    public static class TakeInOrderAgainstSteal {
        private final WorkDeque<String> deque = new WorkDeque<>(2);
        private final StartLine line = new StartLine();

        @Actor
        public void owner(LL_Result result) {
            List.of("a", "b", "c").forEach(deque::pushInOrder);
            line.meet();
            String taken = "";
            for (String item = deque.take(); item != null; item = deque.take()) {
                taken += item;
            }
            result.r1 = taken;
        }

        @Actor
        public void thief(LL_Result result) {
            line.meet();
            result.r2 = deque.steal();
        }
    }
}
