package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.MAIN;
import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.ONE_BY_ONE;
import static dev.orrery.jobs.Fixtures.assertEachIs;
import static dev.orrery.jobs.Fixtures.assertFailsWith;
import static dev.orrery.jobs.Fixtures.throwing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScopeTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void completeAllWaitsForWhatTheScopesJobsScheduleInIt(int workers) {
        try (JobScheduler jobs = JobScheduler.create(workers)) {
            JobScope scope = jobs.newScope();
            AtomicIntegerArray counts = new AtomicIntegerArray(100);
            for (int round = 1; round <= 50; round++) {
                scope.scheduleParallel(
                        ONE_BY_ONE,
                        100,
                        (i, end) -> scope.schedule(() -> scope.schedule(() -> counts.incrementAndGet(i))),
                        JobHandle.DONE);
                scope.completeAll();
                assertEachIs(round, counts);
            }
        }
    }

    @Test
    void noJobIsLostWhenAnotherThreadSchedulesDuringCompleteAll() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(1)) {
            JobScope scope = jobs.newScope();
            AtomicIntegerArray counts = new AtomicIntegerArray(50_000);
            Outsider outsider = Outsider.start(() ->
                    IntStream.range(0, counts.length()).forEach(i -> scope.schedule(() -> counts.incrementAndGet(i))));
            while (!outsider.task().isDone()) {
                scope.completeAll();
            }
            outsider.join();
            scope.completeAll();
            assertEachIs(1, counts);
        }
    }

    @ParameterizedTest
    @EnumSource(Lane.class)
    void staleQueueEntriesStartNothingEarlyOrTwiceInTheNextRound(Lane nextLane) {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobScope scope = jobs.newScope();
            AtomicIntegerArray counts = new AtomicIntegerArray(200);
            for (int i = 0; i < counts.length(); i++) {
                scope.schedule(i % 2 == 0 ? MAIN : JobOptions.DEFAULT, () -> counts.addAndGet(0, 100), JobHandle.DONE)
                        .cancel();
            }
            scope.completeAll();
            assertThat(jobs.graph.frameLane.hasWork() && jobs.graph.mainLane.hasWork())
                    .isTrue();

            CompletableFuture<Void> start = new CompletableFuture<>();
            JobHandle later = jobs.fromCompletionStage(start);
            Thread main = Thread.currentThread();
            for (int i = 0; i < counts.length(); i++) {
                int index = i;
                boolean waits = i % 4 < 2;
                scope.schedule(
                        JobOptions.DEFAULT.withLane(nextLane),
                        () -> {
                            assertThat(!waits || start.isDone()).isTrue();
                            assertThat(Thread.currentThread() == main).isEqualTo(nextLane != Lane.BACKGROUND);
                            counts.incrementAndGet(index);
                        },
                        waits ? later : JobHandle.DONE);
            }
            jobs.schedule(NOTHING).complete();
            jobs.drainMainLane();
            start.complete(null);
            scope.completeAll();
            assertEachIs(1, counts);
        }
    }

    @Test
    void completeAllThrowsTheEarliestFailureAndLeavesTheScopeReady() {
        List<JobFailedException> unseen = new CopyOnWriteArrayList<>();
        try (JobScheduler jobs =
                JobScheduler.builder().workers(2).failureHandler(unseen::add).build()) {
            JobScope scope = jobs.newScope();
            IOException first = new IOException("first");
            IOException second = new IOException("second");
            scope.schedule(MAIN, NOTHING, JobHandle.DONE).cancel();
            scope.schedule(NOTHING, scope.schedule(throwing(first)));
            scope.schedule(throwing(second));
            Throwable thrown = catchThrowable(scope::completeAll);
            assertThat(thrown.getCause()).isSameAs(first);
            assertThat(thrown.getSuppressed()).extracting(Throwable::getCause).containsExactly(second);

            AtomicInteger ran = new AtomicInteger();
            IntStream.range(0, 4).forEach(i -> scope.schedule(ran::incrementAndGet));
            scope.completeAll();
            assertThat(ran).hasValue(4);
        }
        assertThat(unseen).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKeptHandleOutlivesItsScope(boolean debug) {
        try (JobScheduler jobs = JobScheduler.builder().workers(0).debug(debug).build()) {
            JobScope scope = jobs.newScope();
            IOException cause = new IOException("kept");
            JobHandle succeeded = scope.schedule(NOTHING).keep();
            JobHandle failed = scope.schedule(throwing(cause)).keep();
            assertThatThrownBy(scope::completeAll).hasCause(cause);

            assertThat(List.of(scope.schedule(NOTHING), scope.schedule(NOTHING)))
                    .doesNotContain(succeeded, failed);
            assertThat(succeeded.status()).isEqualTo(JobStatus.SUCCEEDED);
            scope.completeAll();
            assertFailsWith(jobs.schedule(NOTHING, failed), cause);
        }
    }

    @Test
    void debugModeReportsEveryUseOfAnExpiredHandle() {
        try (JobScheduler jobs = JobScheduler.builder().workers(0).debug(true).build()) {
            JobScope scope = jobs.newScope();
            JobHandle old = scope.schedule(JobOptions.named("cull"), NOTHING, JobHandle.DONE);
            scope.completeAll();
            for (int round = 0; round < NodeRing.ROUNDS_OF_GRACE; round++) {
                scope.schedule(NOTHING);
                scope.completeAll();
            }
            assertThat(Stream.generate(() -> scope.schedule(NOTHING)).limit(100))
                    .doesNotContain(old);
            List<Job> uses = List.of(
                    old::isDone,
                    old::status,
                    old::complete,
                    old::cancel,
                    old::keep,
                    old::toCompletionStage,
                    () -> scope.schedule(NOTHING, old),
                    () -> jobs.combine(old, JobHandle.DONE),
                    () -> scope.newGroup("owner").open(old));
            for (Job use : uses) {
                assertThatIllegalStateException()
                        .isThrownBy(use::run)
                        .withMessageContainingAll("'cull'", "expired", "keep()");
            }
        }
    }

    @Test
    void aSecondThreadInCompleteAllIsRefused() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(1);
                BlockingJob blocker = new BlockingJob()) {
            JobScope scope = jobs.newScope();
            blocker.occupy(scope);
            Outsider first = Outsider.start(scope::completeAll).parked();
            assertThatIllegalStateException().isThrownBy(scope::completeAll).withMessageContaining("Two threads");
            blocker.open();
            first.join();
        }
    }
}
