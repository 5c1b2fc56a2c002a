package dev.orrery.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionResult;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.Validate;
import org.jetbrains.lincheck.datastructures.verifier.Verifier;
import org.junit.jupiter.api.Test;

/**
 * Model-checks the dependency protocol: three threads link, finish and cancel the jobs of a real scheduler. It does not
 * switch inside the queues, or the code that parks and wakes. It fails if {@code Node.becomeFinal} reads and then
 * writes, or if {@code Node.arrive} decrements without an atomic.
 */
class DependencyModelCheck {
    /** A job that counts its runs, and notes whether one came before those of the jobs that it must follow. */
    static final class Probe implements Job {
        private final AtomicInteger runs = new AtomicInteger();
        private final Probe[] earlier;
        private boolean tooEarly;
        JobHandle handle;
        /** The node of a job that a scenario may add. */
        Node unlinked;

        Probe(Probe... earlier) {
            this.earlier = earlier;
        }

        @Override
        public void run() {
            for (Probe other : earlier) {
                tooEarly |= other.runs.get() == 0;
            }
            runs.incrementAndGet();
        }

        void verify(boolean skipped) {
            if (handle != null) {
                assertThat(tooEarly).as("ran before a dependency").isFalse();
                assertThat(runs.get()).as("runs").isEqualTo(skipped ? 0 : 1);
                assertThat(handle.status()).isEqualTo(skipped ? JobStatus.CANCELLED : JobStatus.SUCCEEDED);
            }
        }
    }

    /** Ready jobs a and b, c after a, a parent that continues with a, and a loop of two batches with a dependent. */
    public static class Model {
        private final BareScheduler bare = new BareScheduler();
        private final Graph graph = bare.jobs.graph;
        private final Probe a = new Probe();
        private final Probe b = new Probe();
        private final Probe c = new Probe(a);
        private final Probe parent = new Probe();
        private final Probe[] batches = {new Probe(), new Probe()};
        private final Probe afterLoop = new Probe(batches);
        private final Probe afterA = new Probe(a);
        private final Probe alsoAfterA = new Probe(a);
        private final Probe afterBoth = new Probe(a, b);
        private final Probe afterC = new Probe(c);
        private final Probe afterParent = new Probe(parent, a);
        private boolean cancelled;

        public Model() {
            for (Probe probe : List.of(c, afterA, alsoAfterA, afterBoth, afterC, afterParent)) {
                probe.unlinked = new Node(graph);
            }
            a.handle = bare.jobs.schedule(a);
            b.handle = bare.jobs.schedule(b);
            parent.handle = bare.jobs.scheduleContinuing(
                    () -> {
                        parent.run();
                        return a.handle;
                    },
                    JobHandle.DONE);
            JobHandle loop = bare.jobs.scheduleParallel(
                    JobOptions.DEFAULT.withBatchSize(1), 2, (from, to) -> batches[from].run(), JobHandle.DONE);
            batches[0].handle = loop;
            batches[1].handle = loop;
            afterLoop.handle = bare.jobs.schedule(afterLoop, loop);
        }

        public void runA() {
            finish(start(a));
        }

        public void runB() {
            finish(start(b));
        }

        public void runC() {
            bare.run(c.handle);
        }

        public void runParent() {
            bare.run(parent.handle);
        }

        public void joinLoop() {
            bare.run(batches[0].handle);
            runIfReady(afterLoop);
        }

        public void cancelC() {
            cancelled = c.handle.cancel();
        }

        public void addC() {
            add(c, a, null);
        }

        public void addAfterA() {
            add(afterA, a, null);
        }

        public void addAlsoAfterA() {
            add(alsoAfterA, a, null);
        }

        public void addAfterBoth() {
            add(afterBoth, a, b);
        }

        public void addAfterC() {
            add(afterC, c, null);
        }

        public void addAfterParent() {
            add(afterParent, parent, null);
        }

        /** Tries the job at once, so that one that is ready too early also runs too early. */
        private void add(Probe probe, Probe first, Probe second) {
            graph.admission.submit(graph.runners.current(), prepare(probe), nodeOf(first), nodeOf(second));
            runIfReady(probe);
        }

        private void finish(Node node) {
            graph.finish(graph.runners.current(), node);
        }

        /** The checks are here because Lincheck discards a validation that is given with a scenario. */
        @Validate
        public void validate() {
            drainAndVerify();
        }

        // The methods from here on are single steps to the model checker, which leaves its switches for the protocol.

        Node nodeOf(Probe probe) {
            return probe == null ? null : (Node) probe.handle;
        }

        Node prepare(Probe probe) {
            probe.handle = probe.unlinked;
            probe.unlinked.prepare(Node.SINGLE, JobOptions.DEFAULT, probe, null, 0);
            return probe.unlinked;
        }

        Node start(Probe probe) {
            assertThat(nodeOf(probe).claim(Lane.FRAME, Node.CLAIMED)).isTrue();
            probe.run();
            return nodeOf(probe);
        }

        void runIfReady(Probe probe) {
            bare.run(probe.handle);
        }

        void drainAndVerify() {
            bare.drain();
            for (Probe probe : List.of(
                    a, b, parent, batches[0], batches[1], afterLoop, afterA, alsoAfterA, afterBoth, afterParent)) {
                probe.verify(false);
            }
            c.verify(cancelled);
            afterC.verify(cancelled);
        }
    }

    /** The operations return nothing, so all that there is to check of their results is that none threw. */
    public static class NothingThrown implements Verifier {
        /** Lincheck passes the sequential specification, which is not needed. */
        public NothingThrown(Class<?> unused) {}

        @Override
        public boolean verifyResults(ExecutionScenario scenario, ExecutionResult results) {
            return Stream.concat(
                            results.getInitResults().stream(),
                            results.getParallelResultsWithClock().stream()
                                    .flatMap(List::stream)
                                    .map(timed -> timed.getResult()))
                    .allMatch(result -> result.toString().equals("void"));
        }
    }

    @Test
    void everyJobRunsOnceAfterItsDependenciesOrIsSkippedOnce() {
        // Switches inside these would use up the interleavings: they hold a thread's own state, queues or sleepers.
        String[] apart = Stream.of(
                        Runners.class,
                        Runner.class,
                        ActivationStack.class,
                        Activation.class,
                        Sleepers.class,
                        Shutdown.class,
                        MainLane.class,
                        FrameLane.class,
                        ArrayDeque.class,
                        Probe.class,
                        Failure.class)
                .map(Class::getCanonicalName)
                .toArray(String[]::new);
        ModelChecking.options(
                        Model.class,
                        250,
                        "     | runA      | runB      | addAfterBoth   |",
                        "     | runA      | addAfterA | addAlsoAfterA  |",
                        "addC | runA runC | cancelC   | addAfterC      |",
                        "     | runParent | runA      | addAfterParent |",
                        "     | joinLoop  | joinLoop  | joinLoop       |")
                .verifier(NothingThrown.class)
                .addGuarantee(forClasses(apart).allMethods().ignore())
                .addGuarantee(forClasses(Model.class.getCanonicalName())
                        .methods("nodeOf", "prepare", "start", "runIfReady", "drainAndVerify")
                        .ignore())
                .check(Model.class);
    }
}
