package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.awaitParked;
import static dev.orrery.jobs.Fixtures.settings;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When an idle worker spins on instead of parking. */
class WatchTest {
    /** The bound is a lower one, so a slow machine cannot fail it. */
    @Test
    void theOnlyWorkerSpinsASecondTimeAfterAJobHasPassedAndThenParks() {
        long spinNanos = 50_000_000;
        try (JobScheduler jobs = new JobScheduler(settings(1, spinNanos))) {
            CompletableFuture<Thread> worker = new CompletableFuture<>();
            long start = System.nanoTime();
            jobs.schedule(() -> worker.complete(Thread.currentThread()));
            awaitParked(worker.join());
            assertThat(System.nanoTime() - start).isGreaterThan(2 * spinNanos);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 1, true", "4, 3, 1, true", "4, 2, 1, false", "4, 0, 1, false", "1, 0, 0, false"})
    void onlyTheLastWorkerAwakeKeepsWatchAndOnlyWhileJobsPass(
            int workers, int asleep, long spinNanos, boolean watches) {
        // No worker is started, so nothing changes between the calls.
        Graph graph = new Graph(settings(workers, spinNanos));
        FrameLane lane = graph.frameLane;
        for (int i = 0; i < asleep; i++) {
            Runner sleeper = new Runner(graph, ActivationStack.current());
            sleeper.isWorker = true;
            lane.searchers.aboutToPark(sleeper);
        }
        Worker worker = new Worker(graph, new WorkDeque<>(2), 0);

        for (int round = 0; round < 2; round++) {
            assertThat(worker.keepsWatch()).as("no job passed").isFalse();
            if (round == 1) {
                lane.lendDeque(graph.runners.current());
            }
            lane.add(graph.runners.current(), new Node(graph), true);
            assertThat(worker.keepsWatch()).as("a job passed").isEqualTo(watches);
        }
    }
}
