package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.assertCancelled;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The deques of threads that own a scope, and who is woken for a job. */
class StealingTest {
    @Test
    void aWorkerStealsTheJobsOfAThreadThatOwnsAScope() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(1)) {
            // There are more of these threads than deques, so each takes over that of one that has ended.
            for (int thread = 1; thread <= 20; thread++) {
                Outsider.start(() -> {
                            JobScope scope = jobs.newScope();
                            CountDownLatch done = new CountDownLatch(100);
                            IntStream.range(0, 100).forEach(i -> scope.schedule(done::countDown));
                            done.await();
                        })
                        .join();
                assertThat(jobs.counters().steals()).isEqualTo(100L * thread);
            }
        }
    }

    @Test
    void theOwnerRunsItsOwnJobsInOrderAndTheirChildrenFirst() {
        List<String> ran = new ArrayList<>();
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobScope scope = jobs.newScope();
            for (String name : List.of("a", "b")) {
                scope.schedule(() -> {
                    ran.add(name);
                    scope.schedule(() -> ran.add(name + "'s child"));
                });
            }
            scope.completeAll();
        }
        assertThat(ran).containsExactly("a", "a's child", "b", "b's child");
    }

    @ParameterizedTest
    @CsvSource({"0, true", "0, false", "1, true", "1, false"})
    void aJobThatKeepsSchedulingItselfStarvesNoOther(int workers, boolean inScope) {
        AtomicBoolean otherRan = new AtomicBoolean();
        try (JobScheduler scheduler = JobScheduler.create(workers)) {
            Jobs jobs = inScope ? scheduler.newScope() : scheduler;
            jobs.schedule(new Job() {
                @Override
                public void run() {
                    if (!otherRan.get()) {
                        scheduler.schedule(this);
                    }
                }
            });
            JobHandle other = jobs.schedule(() -> otherRan.set(true));
            assertThat(other.tryComplete(Duration.ofDays(1))).isTrue();
        }
    }

    @Test
    void aBurstWakesOneSleeperWhichWakesTheNextOnlyIfWorkIsLeft() {
        // No worker is started, so nothing changes between the calls.
        Graph graph = new Graph(Fixtures.settings(4, 0));
        Searchers searchers = graph.frameLane.searchers;
        List<Runner> workers = Stream.generate(() -> new Runner(graph, new ActivationStack()))
                .limit(4)
                .toList();
        for (Runner worker : workers) {
            worker.isWorker = true;
            searchers.aboutToPark(worker);
        }
        Runner caller = graph.runners.current();
        graph.frameLane.publish(caller, new Node(graph));
        graph.frameLane.publish(caller, new Node(graph));
        assertThat(searchers.awakeWorkers()).isEqualTo(1);
        graph.frameLane.runOne(workers.get(3));
        assertThat(searchers.awakeWorkers()).isEqualTo(2);
        graph.frameLane.runOne(workers.get(2));
        assertThat(searchers.awakeWorkers()).isEqualTo(2);
    }

    @Test
    void everyWorkerIsWokenForJobsThatBlockHoweverFewTheCores() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(15)) {
            JobScope scope = jobs.newScope();
            CyclicBarrier all = new CyclicBarrier(16);
            for (int round = 0; round < 5; round++) {
                IntStream.range(0, 15).forEach(i -> scope.schedule(all::await));
                all.await();
                scope.completeAll();
            }
            assertThat(jobs.counters().jobsRun()).isEqualTo(75);
        }
    }

    /** A list that is searched for each sleeper would take hours. */
    @Test
    void aSleeperLeavesItsListInConstantTime() {
        Runner runner = new Runner(new Graph(Fixtures.settings(0, 0)), new ActivationStack());
        Sleepers sleepers = new Sleepers();
        List<Sleeper> all = new ArrayList<>(
                Stream.generate(() -> new Sleeper(runner)).limit(1_000_000).toList());
        all.forEach(sleepers::register);
        IntStream.range(0, all.size()).forEach(i -> sleepers.remove(all.get((int) (i * 7_919L % all.size()))));
        assertThat(sleepers.count()).isZero();
        assertThat(sleepers.takeLatest()).isNull();
    }

    @Test
    void aHandleWakesItsOwnWaitersAlone() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            List<JobHandle> handles = Stream.generate(() -> jobs.fromCompletionStage(new CompletableFuture<>()))
                    .limit(4)
                    .toList();
            List<Outsider> waiters = IntStream.range(0, 20)
                    .mapToObj(i -> Outsider.start(() -> assertCancelled(handles.get(i % 4)))
                            .parked())
                    .toList();
            long parks = jobs.counters().parks();
            for (int handle = 0; handle < 4; handle++) {
                handles.get(handle).cancel();
                for (int i = handle; i < 20; i += 4) {
                    waiters.get(i).join();
                }
            }
            assertThat(jobs.counters().parks() - parks).isLessThan(10);
        }
    }
}
