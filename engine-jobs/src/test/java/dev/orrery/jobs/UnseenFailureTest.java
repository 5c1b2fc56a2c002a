package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.BACKGROUND;
import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.assertFailsWith;
import static dev.orrery.jobs.Fixtures.await;
import static dev.orrery.jobs.Fixtures.throwing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Failures that reach the handler by time, with no call and no garbage collection. */
class UnseenFailureTest {
    private final IOException cause = new IOException("disk");
    private final BlockingQueue<JobFailedException> unseen = new LinkedBlockingQueue<>();

    private JobScheduler create() {
        return JobScheduler.builder()
                .workers(1)
                .name("timed")
                .unseenFor(Duration.ofMillis(5))
                .failureHandler(unseen::add)
                .build();
    }

    @Test
    void aFailureThatNobodyWaitsForIsReportedOnceAndStillThrownLater() throws Exception {
        try (JobScheduler jobs = create()) {
            List<Supplier<JobHandle>> kinds = List.of(
                    () -> jobs.schedule(BACKGROUND, throwing(cause)),
                    () -> jobs.newScope().schedule(throwing(cause)),
                    () -> jobs.fromCompletionStage(CompletableFuture.failedFuture(cause)));
            for (Supplier<JobHandle> kind : kinds) {
                JobHandle dependent = jobs.schedule(NOTHING, kind.get());
                assertThat(unseen.take()).hasCause(cause);
                assertFailsWith(dependent, cause);
            }
        }
        assertThat(unseen).isEmpty();
        await(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("timed-")));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFailureOnItsWayToAWaiterIsLeftToThatWaiterHoweverLongItTakes(boolean wholeScope) throws Exception {
        try (JobScheduler jobs = create();
                BlockingJob blocker = new BlockingJob()) {
            JobScope scope = jobs.newScope();
            CompletableFuture<Void> start = new CompletableFuture<>();
            JobHandle slow = blocker.occupy(jobs, BACKGROUND);
            JobHandle failed = scope.schedule(throwing(cause), jobs.fromCompletionStage(start));
            JobHandle all = scope.combine(failed, slow, slow);
            Outsider waiter = Outsider.start(() -> assertThatThrownBy(wholeScope ? scope::completeAll : all::complete)
                            .hasCause(cause))
                    .parked();
            start.complete(null);
            await(failed::isDone);

            // Failures are reported in order, so this one shows that the first one's time has passed.
            IOException later = new IOException("later");
            jobs.schedule(throwing(later));
            assertThat(unseen.take()).hasCause(later);
            blocker.open();
            waiter.join();
        }
        assertThat(unseen).isEmpty();
    }
}
