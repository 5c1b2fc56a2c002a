package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.assertEachIs;
import static dev.orrery.jobs.Fixtures.assertFailsWith;
import static dev.orrery.jobs.Fixtures.throwing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Exchanger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContinuationTest {
    @Test
    void aJobIsDoneOnlyWhenItsContinuationIs() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            CompletableFuture<Void> stage = new CompletableFuture<>();
            JobHandle job = jobs.scheduleContinuing(() -> jobs.fromCompletionStage(stage), JobHandle.DONE);
            jobs.schedule(NOTHING).complete();
            assertThat(jobs.counters().jobsRun()).isEqualTo(2);
            assertThat(job.cancel()).isFalse();
            assertThat(job.isDone()).isFalse();
            stage.complete(null);
            assertThat(job.status()).isEqualTo(JobStatus.SUCCEEDED);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void workFansOutWithoutBlocking(int workers) {
        AtomicIntegerArray leaves = new AtomicIntegerArray(20_000);
        try (JobScheduler jobs = JobScheduler.create(workers)) {
            split(jobs, leaves, 0, leaves.length()).complete();
            assertEachIs(1, leaves);
        }
    }

    private static JobHandle split(Jobs jobs, AtomicIntegerArray leaves, int from, int to) {
        return jobs.scheduleContinuing(
                () -> {
                    if (to - from == 1) {
                        leaves.incrementAndGet(from);
                        return JobHandle.DONE;
                    }
                    int middle = (from + to) / 2;
                    return jobs.combine(split(jobs, leaves, from, middle), split(jobs, leaves, middle, to));
                },
                JobHandle.DONE);
    }

    @Test
    void aFailureComesBackUpAVeryLongChainOfContinuations() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            IOException cause = new IOException("bottom");
            assertFailsWith(descend(jobs, 200_000, throwing(cause)), cause);
        }
    }

    private static JobHandle descend(Jobs jobs, int depth, Job bottom) {
        return depth == 0
                ? jobs.schedule(bottom)
                : jobs.scheduleContinuing(() -> descend(jobs, depth - 1, bottom), JobHandle.DONE);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 200, 200_000})
    void aContinuationThatWaitsForItsOwnJobFails(int distance) {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobHandle[] end = new JobHandle[1];
            JobHandle job = jobs.scheduleContinuing(() -> end[0], JobHandle.DONE);
            end[0] = job;
            for (int i = 0; i < distance; i++) {
                end[0] = jobs.schedule(NOTHING, end[0]);
            }
            assertRefusedAsCycle(end[0]);
        }
    }

    @Test
    void aLadderOfDiamondsIsSearchedInLinearTimeAndIsNoCycle() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobHandle job = jobs.scheduleContinuing(
                    () -> {
                        JobHandle rung = jobs.schedule(NOTHING);
                        for (int i = 0; i < 200; i++) {
                            rung = jobs.combine(jobs.schedule(NOTHING, rung), jobs.schedule(NOTHING, rung));
                        }
                        return rung;
                    },
                    JobHandle.DONE);
            job.complete();
            assertThat(jobs.counters().jobsRun()).isEqualTo(402);
        }
    }

    @Test
    void twoJobsThatContinueWithEachOtherAtOnceFail() {
        try (JobScheduler jobs =
                JobScheduler.builder().workers(2).failureHandler(second -> {}).build()) {
            for (int i = 0; i < 300; i++) {
                Exchanger<CompletableFuture<JobHandle>> exchange = new Exchanger<>();
                CompletableFuture<JobHandle> a = new CompletableFuture<>();
                CompletableFuture<JobHandle> b = new CompletableFuture<>();
                a.complete(jobs.scheduleContinuing(() -> exchange.exchange(a).join(), JobHandle.DONE));
                b.complete(jobs.scheduleContinuing(() -> exchange.exchange(b).join(), JobHandle.DONE));
                assertRefusedAsCycle(a.join());
                assertRefusedAsCycle(b.join());
            }
        }
    }

    @Test
    void aMemberThatContinuesWithItsGroupFails() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobGroup group = jobs.newScope().newGroup("system");
            JobHandle[] round = new JobHandle[1];
            group.open(JobHandle.DONE);
            group.scheduleContinuing(() -> round[0], JobHandle.DONE);
            round[0] = group.seal();
            assertRefusedAsCycle(round[0]);
        }
    }

    @Test
    void aJobThatContinuesWithAGroupWhoseMemberWaitsForItFails() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobGroup group = jobs.newScope().newGroup("system");
            JobHandle[] round = new JobHandle[1];
            JobHandle job = jobs.scheduleContinuing(() -> round[0], JobHandle.DONE);
            group.open(JobHandle.DONE);
            group.schedule(NOTHING, job);
            round[0] = group.seal();
            assertRefusedAsCycle(round[0]);
        }
    }

    @Test
    void aContinuationThatIsNullOrForeignFailsTheJob() {
        try (JobScheduler jobs = JobScheduler.create(0);
                JobScheduler other = JobScheduler.create(0)) {
            assertThatThrownBy(jobs.scheduleContinuing(() -> null, JobHandle.DONE)::complete)
                    .hasMessageContaining("JobHandle.DONE");
            assertThatThrownBy(jobs.scheduleContinuing(() -> other.schedule(NOTHING), JobHandle.DONE)::complete)
                    .hasMessageContaining("another scheduler");
        }
    }

    private static void assertRefusedAsCycle(JobHandle handle) {
        assertThatThrownBy(handle::complete)
                .cause()
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("waits for that same job");
    }
}
