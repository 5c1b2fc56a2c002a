package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.ONE_BY_ONE;
import static dev.orrery.jobs.Fixtures.assertCancelled;
import static dev.orrery.jobs.Fixtures.assertFailsWith;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CancellationTest {
    private final AtomicInteger ran = new AtomicInteger();

    @Test
    void aReadyJobAndItsDependentsAreSkipped() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobHandle job = jobs.schedule(ran::incrementAndGet);
            JobHandle dependent = jobs.schedule(ran::incrementAndGet, job);
            assertThat(job.cancel()).isTrue();
            assertThat(job.cancel()).isFalse();
            assertCancelled(dependent);
            assertCancelled(jobs.schedule(ran::incrementAndGet, job));
        }
        assertThat(ran).hasValue(0);
    }

    @Test
    void aCancelledJobIsFinalOnlyWhenItsDependencyIs() {
        try (JobScheduler jobs = JobScheduler.create(1);
                BlockingJob blocker = new BlockingJob()) {
            JobHandle running = blocker.occupy(jobs);
            JobHandle waiting = jobs.schedule(ran::incrementAndGet, running);
            assertThat(waiting.cancel()).isTrue();
            assertThat(waiting.isDone()).isFalse();
            blocker.open();
            assertCancelled(waiting);
            assertThat(running.status()).isEqualTo(JobStatus.SUCCEEDED);
        }
        assertThat(ran).hasValue(0);
    }

    @Test
    void aRunningOrFinishedJobCannotBeCancelled() {
        try (JobScheduler jobs = JobScheduler.create(1);
                BlockingJob blocker = new BlockingJob()) {
            JobHandle job = blocker.occupy(jobs);
            assertThat(job.cancel()).isFalse();
            blocker.open();
            job.complete();
            assertThat(job.cancel()).isFalse();
            assertThat(job.status()).isEqualTo(JobStatus.SUCCEEDED);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aParallelJobFinishesItsStartedBatchAndSkipsTheRest(boolean batchThrows) {
        IOException cause = new IOException("late");
        try (JobScheduler jobs = JobScheduler.create(1);
                BlockingJob blocker = new BlockingJob()) {
            JobHandle job = jobs.scheduleParallel(
                    ONE_BY_ONE,
                    100,
                    (from, to) -> {
                        ran.incrementAndGet();
                        blocker.run();
                        if (batchThrows) {
                            throw cause;
                        }
                    },
                    JobHandle.DONE);
            blocker.awaitEntered();
            assertThat(job.cancel()).isTrue();
            assertThat(job.isDone()).isFalse();
            blocker.open();
            if (batchThrows) {
                assertFailsWith(job, cause);
            } else {
                assertCancelled(job);
            }
        }
        assertThat(ran).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aParallelJobThatIsReadingItsLengthSkipsAllItsBatches(boolean supplierThrows) {
        IllegalStateException cause = new IllegalStateException("late");
        try (JobScheduler jobs = JobScheduler.create(1);
                BlockingJob blocker = new BlockingJob()) {
            JobHandle job = jobs.scheduleParallel(
                    ONE_BY_ONE,
                    () -> {
                        blocker.run();
                        if (supplierThrows) {
                            throw cause;
                        }
                        return 100;
                    },
                    (from, to) -> ran.incrementAndGet(),
                    JobHandle.DONE);
            JobHandle dependent = jobs.schedule(ran::incrementAndGet, job);
            blocker.awaitEntered();
            assertThat(job.cancel()).isTrue();
            assertThat(job.cancel()).isFalse();
            assertThat(job.isDone()).isFalse();
            blocker.open();
            if (supplierThrows) {
                assertFailsWith(dependent, cause);
            } else {
                assertCancelled(dependent);
            }
        }
        assertThat(ran).hasValue(0);
    }

    @Test
    void aLengthSupplierMayCancelItsOwnJob() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobHandle[] job = new JobHandle[1];
            job[0] = jobs.scheduleParallel(
                    ONE_BY_ONE,
                    () -> job[0].cancel() ? 100 : -1,
                    (from, to) -> ran.incrementAndGet(),
                    jobs.schedule(NOTHING));
            assertCancelled(job[0]);
        }
        assertThat(ran).hasValue(0);
    }

    @ParameterizedTest
    @EnumSource(Lane.class)
    void aJobEitherRunsOrIsCancelledNeverBoth(Lane lane) {
        int cancelled = 0;
        try (JobScheduler jobs = JobScheduler.create(2)) {
            JobOptions options = JobOptions.DEFAULT.withLane(lane);
            for (int i = 0; i < 10_000; i++) {
                cancelled += jobs.schedule(options, ran::incrementAndGet, jobs.schedule(NOTHING))
                                .cancel()
                        ? 1
                        : 0;
            }
        }
        assertThat(ran.get() + cancelled).isEqualTo(10_000);
    }
}
