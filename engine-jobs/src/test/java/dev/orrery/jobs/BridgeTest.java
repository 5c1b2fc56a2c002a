package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.assertCancelled;
import static dev.orrery.jobs.Fixtures.assertFailsWith;
import static dev.orrery.jobs.Fixtures.throwing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BridgeTest {
    private final IOException cause = new IOException("socket");

    @Test
    void theSchedulerIsAnExecutor() {
        try (JobScheduler jobs = JobScheduler.create(1)) {
            assertThat(CompletableFuture.supplyAsync(() -> 20, jobs)
                            .thenApplyAsync(n -> n + Thread.currentThread().getName(), jobs)
                            .join())
                    .startsWith("20orrery-background-");
        }
    }

    @Test
    void aStagesOutcomeBecomesTheHandles() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            assertThat(jobs.fromCompletionStage(CompletableFuture.completedStage(1))
                            .status())
                    .isEqualTo(JobStatus.SUCCEEDED);
            assertFailsWith(
                    jobs.fromCompletionStage(
                            CompletableFuture.failedStage(cause).thenRun(() -> {})),
                    cause);
            CompletableFuture<Void> stage = new CompletableFuture<>();
            JobHandle dependent = jobs.schedule(NOTHING, jobs.fromCompletionStage(stage));
            stage.cancel(false);
            assertCancelled(dependent);
        }
    }

    @Test
    void cancellingOneSideOfABridgeDoesNotReachBackOverIt() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            CompletableFuture<Void> stage = new CompletableFuture<>();
            JobHandle handle = jobs.fromCompletionStage(stage);
            assertThat(handle.cancel()).isTrue();
            assertThat(stage.complete(null)).isTrue();
            assertCancelled(handle);

            JobHandle job = jobs.schedule(NOTHING);
            job.toCompletionStage().toCompletableFuture().cancel(true);
            job.complete();
        }
    }

    @Test
    void aHandlesOutcomeBecomesTheStagesBeforeAndAfterItIsFinal() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobHandle good = jobs.schedule(NOTHING);
            JobHandle bad = jobs.schedule(throwing(cause), good);
            CompletionStage<Void> earlyGood = good.toCompletionStage();
            CompletionStage<Void> earlyBad = bad.toCompletionStage();
            assertThat(earlyGood).isNotDone();
            assertFailsWith(bad, cause);
            assertThat(earlyGood).isCompleted();
            assertThat(good.toCompletionStage()).isCompleted();
            for (CompletionStage<Void> stage : List.of(earlyBad, bad.toCompletionStage())) {
                assertThatThrownBy(stage.toCompletableFuture()::join)
                        .cause()
                        .isInstanceOf(JobFailedException.class)
                        .hasCause(cause);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SUCCEEDED", "FAILED", "CANCELLED"})
    void anOutcomeCrossesALongChainOfBridgesBetweenTwoSchedulersUnchanged(JobStatus outcome) {
        try (JobScheduler a = JobScheduler.create(0);
                JobScheduler b = JobScheduler.create(0)) {
            CompletableFuture<Void> start = new CompletableFuture<>();
            JobHandle last = a.fromCompletionStage(start);
            for (int i = 0; i < 10_000; i++) {
                last = (i % 3 == 0 ? b : a).fromCompletionStage(last.toCompletionStage());
            }
            if (outcome == JobStatus.CANCELLED) {
                start.cancel(false);
                assertCancelled(last);
            } else if (outcome == JobStatus.FAILED) {
                start.completeExceptionally(cause);
                assertFailsWith(last, cause);
            } else {
                start.complete(null);
                assertThat(last.status()).isEqualTo(outcome);
            }
        }
    }

    @Test
    void aStagesActionCountsAsAJobAndDoesNotHoldUpTheHandlesDependents() {
        try (JobScheduler jobs = JobScheduler.create(2);
                BlockingJob blocker = new BlockingJob()) {
            JobHandle job = blocker.occupy(jobs);
            CompletableFuture<Void> dependentRan = new CompletableFuture<>();
            jobs.schedule(() -> dependentRan.complete(null), job);
            CompletableFuture<Void> action = job.toCompletionStage()
                    .thenRun(() -> {
                        dependentRan.join();
                        job.complete();
                    })
                    .toCompletableFuture();
            blocker.open();
            assertThatThrownBy(action::join).hasMessageContaining("inside a job");
        }
    }
}
