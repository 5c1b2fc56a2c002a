package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.BACKGROUND;
import static dev.orrery.jobs.Fixtures.MAIN;
import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.throwing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TimeLimitTest {
    private static final Duration SHORT = Duration.ofMillis(2);
    private static final Duration LONG = Duration.ofDays(1);

    @Test
    void aWaitGivesUpNoEarlierThanItsLimitAndLeavesTheJobAsItIs() {
        try (JobScheduler jobs = JobScheduler.create(1);
                BlockingJob blocker = new BlockingJob()) {
            JobHandle job = blocker.occupy(jobs);
            assertThat(job.tryComplete(Duration.ZERO)).isFalse();
            long start = System.nanoTime();
            Thread.currentThread().interrupt();
            assertThat(job.tryComplete(SHORT)).isFalse();
            assertThat(Thread.interrupted()).isTrue();
            assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(SHORT.toNanos());
            blocker.open();
            assertThat(job.tryComplete(LONG)).isTrue();
            assertThat(job.status()).isEqualTo(JobStatus.SUCCEEDED);
        }
    }

    @Test
    void aLimitedWaitLeavesToTheWorkersAJobThatMightOutlastIt() {
        try (JobScheduler jobs = JobScheduler.create(1);
                BlockingJob blocker = new BlockingJob()) {
            blocker.occupy(jobs);
            assertThat(jobs.schedule(blocker).tryComplete(SHORT)).isFalse();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"FRAME", "MAIN"})
    void pollingWithNoTimeRunsWhatNoOtherThreadWouldOneJobAtATime(Lane lane) {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobOptions options = JobOptions.DEFAULT.withLane(lane);
            JobHandle last = jobs.schedule(options, NOTHING, jobs.schedule(options, NOTHING));
            assertThat(last.tryComplete(Duration.ZERO)).isFalse();
            assertThat(last.tryComplete(Duration.ZERO)).isTrue();
        }
    }

    @Test
    void aFailureWithinTheLimitIsThrown() {
        IOException cause = new IOException("disk");
        try (JobScheduler jobs = JobScheduler.create(1)) {
            JobHandle job = jobs.schedule(BACKGROUND, throwing(cause));
            assertThatThrownBy(() -> job.tryComplete(LONG)).hasCause(cause);
            assertThatThrownBy(jobs.schedule(() -> job.tryComplete(SHORT))::complete)
                    .hasMessageContaining("inside a job");
        }
    }

    @Test
    void aNegativeOrNullLimitIsRefusedAtTheCall() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            List<Consumer<Duration>> calls = List.of(
                    JobHandle.DONE::tryComplete, jobs.schedule(MAIN, NOTHING)::tryComplete, jobs::drainMainLane);
            for (Consumer<Duration> call : calls) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> call.accept(Duration.ofNanos(-1)))
                        .withMessageContaining("negative");
                assertThatNullPointerException()
                        .isThrownBy(() -> call.accept(null))
                        .withMessageContaining("limit");
            }
            assertThat(jobs.counters().jobsRun()).isZero();
        }
    }
}
