package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.BACKGROUND;
import static dev.orrery.jobs.Fixtures.MAIN;
import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.ONE_BY_ONE;
import static dev.orrery.jobs.Fixtures.assertFailsWith;
import static dev.orrery.jobs.Fixtures.throwing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobGroupTest {
    private final List<String> log = new CopyOnWriteArrayList<>();

    private Job logOwner(String name) {
        return () -> log.add(name + ":" + JobGroup.awaitOwner());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void theRoundWaitsForTheGateAndForDescendantsByEveryRoute(int workers) {
        try (JobScheduler jobs = JobScheduler.create(workers)) {
            JobScope scope = jobs.newScope();
            JobGroup group = scope.newGroup("wind");
            for (int round = 0; round < 200; round++) {
                log.clear();
                group.open(scope.schedule(MAIN, logOwner("gate"), JobHandle.DONE));
                group.schedule(() -> {
                    JobHandle a = jobs.schedule(logOwner("scheduler"));
                    JobHandle b = scope.schedule(logOwner("scope"));
                    jobs.schedule(MAIN, logOwner("main"), jobs.combine(a, b));
                    jobs.parallelFor(2, (from, to) -> {
                        if (to == 2) {
                            group.schedule(logOwner("loop"));
                        }
                    });
                });
                group.seal().complete();
                assertThat(log)
                        .startsWith("gate:null")
                        .containsExactlyInAnyOrder(
                                "gate:null", "scheduler:wind", "scope:wind", "main:wind", "loop:wind");
                scope.completeAll();
            }
        }
    }

    @Test
    void backgroundWorkAndWhatDependsOnOutsideWorkAreNotDescendants() {
        try (JobScheduler jobs = JobScheduler.create(0);
                BlockingJob blocker = new BlockingJob()) {
            JobGroup group = jobs.newScope().newGroup("wind");
            group.open(JobHandle.DONE);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> group.schedule(BACKGROUND, NOTHING, JobHandle.DONE))
                    .withMessageContaining("scheduler()");
            group.schedule(() -> jobs.schedule(logOwner("after"), jobs.schedule(BACKGROUND, blocker, JobHandle.DONE)));
            group.seal().complete();
            assertThat(log).isEmpty();
        }
        assertThat(log).containsExactly("after:null");
    }

    @Test
    void askingForTheOwnerFirstCompletesTheGateAndTheJobsSoFar() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobGroup group = jobs.newScope().newGroup("wind");
            group.open(jobs.schedule(logOwner("gate")));
            assertThat(JobGroup.awaitOwner()).isEqualTo("wind");
            assertThat(log).containsExactly("gate:null");
            group.schedule(logOwner("first"));
            assertThat(JobGroup.awaitOwner()).isEqualTo("wind");
            assertThat(log).endsWith("first:wind");
            group.schedule(logOwner("second"));
            group.parallelFor(1, (from, to) -> logOwner("loop").run());
            group.schedule(logOwner("third"));
            JobHandle round = group.seal();
            assertThat(JobGroup.awaitOwner()).isNull();
            round.complete();
            assertThat(log).endsWith("second:wind", "loop:wind", "third:wind");
        }
    }

    @Test
    void aLoopOnAnotherSchedulerWorksForItsCallersOwner() {
        try (JobScheduler jobs = JobScheduler.create(0);
                JobScheduler other = JobScheduler.create(1)) {
            JobGroup group = jobs.newScope().newGroup("wind");
            CyclicBarrier both = new CyclicBarrier(2);
            group.open(JobHandle.DONE);
            other.parallelFor(2, (from, to) -> {
                both.await();
                group.schedule(logOwner("job"));
            });
            group.seal().complete();
            assertThat(log).containsExactly("job:wind", "job:wind");
        }
    }

    @Test
    void aFailedDescendantFailsTheRoundButACancelledOneDoesNot() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            IOException cause = new IOException("child");
            JobGroup group = jobs.newScope().newGroup("wind");
            group.open(JobHandle.DONE);
            group.schedule(() -> jobs.schedule(throwing(cause)));
            JobHandle failed = group.seal();
            assertFailsWith(failed, cause);

            group.open(failed);
            group.schedule(logOwner("skipped"));
            assertThatThrownBy(JobGroup::awaitOwner).hasCause(cause);
            assertFailsWith(group.seal(), cause);

            group.open(JobHandle.DONE);
            group.schedule(logOwner("cancelled")).cancel();
            assertThat(group.seal().status()).isEqualTo(JobStatus.SUCCEEDED);
            assertThat(log).isEmpty();
        }
    }

    @Test
    void aRoundWithNoJobsReturnsItsGate() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobGroup group = jobs.newScope().newGroup("wind");
            JobHandle gate = jobs.schedule(NOTHING);
            group.open(gate);
            assertThat(group.isOpenedByCaller()).isTrue();
            assertThat(group.seal()).isSameAs(gate);
            assertThat(group.isOpenedByCaller()).isFalse();
        }
    }

    @Test
    void useOutOfTurnIsRefused() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobScope scope = jobs.newScope();
            JobGroup group = scope.newGroup("wind");
            Job intrude = () -> {
                for (Job call : List.<Job>of(
                        () -> group.schedule(NOTHING), () -> group.parallelFor(1, (from, to) -> {}), group::seal)) {
                    assertThatIllegalStateException().isThrownBy(call::run).withMessageContaining("'wind'");
                }
            };
            intrude.run();
            group.open(JobHandle.DONE);
            Outsider.start(intrude).join();
            assertThatIllegalStateException().isThrownBy(() -> group.open(JobHandle.DONE));
            group.schedule(NOTHING);
            group.seal();
            assertThatIllegalStateException()
                    .isThrownBy(() -> group.open(JobHandle.DONE))
                    .withMessageContaining("previous round");
            scope.completeAll();
        }
    }

    @Test
    void completeAllUnderAnOpenGroupIsRefusedRatherThanHanging() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobScope scope = jobs.newScope();
            JobGroup outer = scope.newGroup("outer");
            JobGroup inner = jobs.newScope().newGroup("inner");
            outer.open(JobHandle.DONE);
            assertThatIllegalStateException().isThrownBy(scope::completeAll).withMessageContaining("Seal it");
            outer.schedule(NOTHING);
            inner.open(JobHandle.DONE);
            assertThatIllegalStateException().isThrownBy(scope::completeAll).withMessageContaining("Seal it");
            inner.seal();
            outer.seal();
            scope.completeAll();
        }
    }

    @Test
    void aGroupOpenedInsideAJobCannotWaitForItsJobs() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobGroup group = jobs.newScope().newGroup("wind");
            jobs.scheduleContinuing(
                            () -> {
                                group.open(JobHandle.DONE);
                                group.schedule(logOwner("member"));
                                assertThatIllegalStateException()
                                        .isThrownBy(JobGroup::awaitOwner)
                                        .withMessageContaining("Open the group outside");
                                return group.seal();
                            },
                            JobHandle.DONE)
                    .complete();
            assertThat(log).containsExactly("member:wind");
        }
    }

    @Test
    void aTimedGroupCountsTheTimeInItsJobsOnce() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobGroup group = jobs.newScope().newGroup("wind");
            Map<String, Long> traced = new HashMap<>();
            jobs.setTracer((name, category, start, end, batches, longest) -> traced.put(name, end - start));
            for (boolean timed : new boolean[] {false, true}) {
                group.setTimed(timed);
                group.open(JobHandle.DONE);
                group.schedule(() -> jobs.parallelFor(ONE_BY_ONE, 1_000, (from, to) -> {}));
                group.seal().complete();
                assertThat(group.takeJobNanos()).isEqualTo(timed ? traced.get("job") : 0);
                assertThat(group.takeJobNanos()).isZero();
            }
        }
    }

    @Test
    void peekingGivesTheOpenersOwnerOnlyWhileItHasNothingToWaitFor() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobScope scope = jobs.newScope();
            JobGroup outer = scope.newGroup("outer");
            JobGroup inner = scope.newGroup("inner");
            outer.open(JobHandle.DONE);
            assertThat(outer.peekCallersOwner()).isEqualTo("outer");
            assertThat(CompletableFuture.supplyAsync(outer::peekCallersOwner).join())
                    .isNull();

            outer.schedule(() -> log.add("in its job: " + outer.peekCallersOwner()));
            assertThat(outer.peekCallersOwner()).isNull();
            JobGroup.awaitOwner();
            assertThat(outer.peekCallersOwner()).isEqualTo("outer");
            assertThat(log).containsExactly("in its job: outer");

            inner.open(JobHandle.DONE);
            assertThat(outer.peekCallersOwner()).isEqualTo("inner");
            inner.seal();
            outer.seal();
            assertThat(outer.peekCallersOwner()).isNull();
        }
    }

    @Test
    void aGroupIsSettledOnlyForItsOpenerAndOnlyWhileThatWorksForItDirectly() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobScope scope = jobs.newScope();
            JobGroup outer = scope.newGroup("outer");
            JobGroup inner = scope.newGroup("inner");
            JobHandle gate = scope.schedule(() -> log.add("in the gate: " + outer.isSettledForCaller()));
            JobHandle foreign = scope.schedule(() -> log.add("in another job: " + outer.isSettledForCaller()), gate);
            outer.open(gate);
            assertThat(outer.isSettledForCaller()).isFalse();
            JobGroup.awaitOwner();
            assertThat(outer.isSettledForCaller()).isTrue();
            assertThat(CompletableFuture.supplyAsync(outer::isSettledForCaller).join())
                    .isFalse();
            foreign.complete();
            assertThat(outer.isSettledForCaller()).isTrue();

            outer.schedule(() -> log.add("in its job: " + outer.isSettledForCaller()))
                    .complete();
            assertThat(outer.isSettledForCaller()).isFalse();
            JobGroup.awaitOwner();
            assertThat(log).containsExactly("in the gate: false", "in another job: false", "in its job: false");

            inner.open(JobHandle.DONE);
            assertThat(outer.isSettledForCaller()).isFalse();
            inner.seal();
            assertThat(inner.isSettledForCaller()).isFalse();
            assertThat(outer.isSettledForCaller()).isTrue();
            outer.seal();
            assertThat(outer.isSettledForCaller()).isFalse();
        }
    }
}
