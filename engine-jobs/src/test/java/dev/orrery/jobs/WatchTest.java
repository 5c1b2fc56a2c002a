package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.awaitParked;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When an idle worker spins on instead of parking. */
class WatchTest {
    private static Settings settings(int workers, long spinNanos) {
        return new Settings(workers, 1, "test", null, Failures::toUncaughtHandler, false, spinNanos, 16);
    }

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
            lane.sleepers.register(new Runner(graph, ActivationStack.current()));
        }
        IdleBackoff backoff = new IdleBackoff(() -> 0);

        for (int round = 0; round < 2; round++) {
            assertThat(lane.keepsWatch(backoff)).as("no job passed").isFalse();
            lane.add(graph.runners.current(), new Node(graph));
            assertThat(lane.keepsWatch(backoff)).as("a job passed").isEqualTo(watches);
        }
    }
}
