package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.assertFailsWith;
import static dev.orrery.jobs.Fixtures.throwing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FailureTest {
    private final IOException cause = new IOException("disk");
    private final BlockingQueue<JobFailedException> unseen = new LinkedBlockingQueue<>();

    private JobScheduler create(int workers) {
        return Fixtures.withoutFailureTimer()
                .workers(workers)
                .failureHandler(unseen::add)
                .build();
    }

    @Test
    void theFirstCauseOutlastsManyLaterJobsAndNoDependentRuns() {
        try (JobScheduler jobs = create(1)) {
            AtomicInteger ran = new AtomicInteger();
            CompletableFuture<Thread> worker = new CompletableFuture<>();
            JobHandle failed = jobs.schedule(
                    JobOptions.named("load"),
                    () -> {
                        worker.complete(Thread.currentThread());
                        throw cause;
                    },
                    JobHandle.DONE);
            JobHandle last = failed;
            for (int i = 0; i < 10_000; i++) {
                last = jobs.schedule(ran::incrementAndGet, i % 2 == 0 ? failed : last);
            }
            worker.join();
            JobScope scope = jobs.newScope();
            for (int frame = 0; frame < 60 * 60; frame++) {
                for (int i = 0; i < 100; i++) {
                    scope.schedule(NOTHING);
                }
                scope.completeAll();
            }
            System.gc();

            assertFailsWith(last, cause);
            assertThatThrownBy(last::complete).hasMessageContainingAll("'load'", "disk");
            assertThat(ran).hasValue(0);
            assertThat(worker.join().isAlive()).isTrue();
        }
        assertThat(unseen).isEmpty();
    }

    private record Load(IOException cause) implements Job {
        @Override
        public void run() throws IOException {
            throw cause;
        }
    }

    @Test
    void aJobWithoutANameGoesByItsClass() {
        String lambda = "'lambda in dev.orrery.jobs.FailureTest'";
        try (JobScheduler jobs = create(0)) {
            ParallelJob batch = (from, to) -> {
                throw cause;
            };
            assertThatThrownBy(jobs.scheduleParallel(1, batch)::complete)
                    .hasMessage("Job " + lambda + " failed: java.io.IOException: disk");
            assertThatThrownBy(() -> jobs.parallelFor(JobOptions.DEFAULT.withBatchSize(2), 1, batch))
                    .hasMessage("Job " + lambda + " failed: java.io.IOException: disk");
            assertThatThrownBy(jobs.schedule(NOTHING, jobs.schedule(new Load(cause)))::complete)
                    .hasMessage("Job 'dev.orrery.jobs.FailureTest$Load' failed: java.io.IOException: disk");

            JobHandle cancelled = jobs.schedule(() -> {});
            assertThat(jobs.dump()).contains(lambda);
            cancelled.cancel();
            assertThatThrownBy(cancelled::complete).hasMessage("Job " + lambda + " was cancelled.");
        }
    }

    @Test
    void aCombinationWithAFailureIsNotFinalUntilTheRunningJobIs() {
        try (JobScheduler jobs = create(1);
                BlockingJob blocker = new BlockingJob()) {
            JobHandle running = blocker.occupy(jobs);
            JobHandle failed = jobs.schedule(throwing(cause));
            assertFailsWith(failed, cause);
            JobHandle both = jobs.combine(failed, running);
            assertThat(both.status()).isEqualTo(JobStatus.PENDING);
            blocker.open();
            assertFailsWith(both, cause);
        }
    }

    @Test
    void aFailureOutranksACancellationInEitherOrder() {
        try (JobScheduler jobs = create(0)) {
            JobHandle cancelled = jobs.schedule(NOTHING);
            JobHandle failed = jobs.schedule(throwing(cause));
            cancelled.cancel();
            assertFailsWith(jobs.combine(cancelled, failed), cause);
            assertFailsWith(jobs.combine(failed, cancelled), cause);
        }
    }

    @Test
    void anErrorWhoseTextThrowsIsAFailureLikeAnyOther() {
        Error broken = new Error() {
            private static final long serialVersionUID = 1L;

            @Override
            public String getMessage() {
                throw new AssertionError("no text");
            }
        };
        try (JobScheduler jobs = create(0)) {
            JobHandle job = jobs.schedule(() -> {
                throw broken;
            });
            assertThat(catchThrowable(job::complete).getCause() == broken).isTrue();
        }
    }

    @Test
    void endlessRecursionThroughLoopsFailsTheJobAndLeavesTheThreadUsable() {
        try (JobScheduler jobs = create(0)) {
            // A class that is first loaded on a full stack stays broken, so the path of a failure is taken once before.
            assertThatThrownBy(() -> jobs.parallelFor(
                            1,
                            (a, b) -> jobs.parallelFor(
                                    1, (c, d) -> throwing(cause).run())))
                    .hasCause(cause);
            assertThatThrownBy(jobs.schedule(() -> recurse(jobs))::complete)
                    .hasCauseInstanceOf(StackOverflowError.class);
            jobs.schedule(NOTHING).complete();
        }
    }

    private static void recurse(Jobs jobs) {
        jobs.parallelFor(1, (from, to) -> recurse(jobs));
    }

    @Test
    void aFailureThatNobodySawReachesTheHandlerOnceAtClose() {
        JobHandle failed;
        try (JobScheduler jobs = create(0)) {
            failed = jobs.schedule(throwing(cause));
            jobs.schedule(NOTHING, failed);
            jobs.schedule(NOTHING).cancel();
        }
        assertThat(unseen).extracting(Throwable::getCause).containsExactly(cause);
        assertFailsWith(failed, cause);
    }

    @Test
    void theFailureThatACombinationHidesIsStillReported() {
        try (JobScheduler jobs = create(0)) {
            IOException hidden = new IOException("second");
            JobHandle first = jobs.schedule(throwing(cause));
            JobHandle second = jobs.schedule(throwing(hidden));
            assertFailsWith(jobs.combine(first, second), cause);
            assertThat(unseen).isEmpty();
            assertThat(second.status()).isEqualTo(JobStatus.FAILED);
            jobs.reportUnseenFailures();
            assertThat(unseen).extracting(Throwable::getCause).containsExactly(hidden);
            assertFailsWith(second, hidden);
        }
        assertThat(unseen).hasSize(1);
    }

    @Test
    void aHandlerThatThrowsFallsBackToTheThreadsOwnAndTheThreadLives() throws Exception {
        BlockingQueue<Throwable> uncaught = new LinkedBlockingQueue<>();
        RuntimeException broken = new IllegalStateException("handler");
        try (JobScheduler jobs = JobScheduler.builder()
                .backgroundThreads(1)
                .threadFactory(body -> {
                    Thread thread = new Thread(body);
                    thread.setUncaughtExceptionHandler((unused, thrown) -> uncaught.add(thrown));
                    return thread;
                })
                .failureHandler(failure -> {
                    throw broken;
                })
                .build()) {
            for (int i = 0; i < 2; i++) {
                jobs.execute(() -> Integer.parseInt("many"));
                assertThat(uncaught.take())
                        .hasCauseInstanceOf(NumberFormatException.class)
                        .hasSuppressedException(broken);
            }
        }
    }

    @Test
    void withoutAHandlerAFailureGoesToTheUncaughtExceptionHandler() throws Exception {
        List<Throwable> uncaught = new ArrayList<>();
        Outsider.start(() -> {
                    Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> uncaught.add(thrown));
                    JobHandle failed;
                    try (JobScheduler jobs =
                            Fixtures.withoutFailureTimer().workers(0).build()) {
                        failed = jobs.schedule(throwing(cause));
                    }
                    assertThat(failed.status()).isEqualTo(JobStatus.FAILED);
                })
                .join();
        assertThat(uncaught).extracting(Throwable::getCause).containsExactly(cause);
    }
}
