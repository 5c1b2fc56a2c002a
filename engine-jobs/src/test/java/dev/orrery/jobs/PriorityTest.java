package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.BACKGROUND;
import static dev.orrery.jobs.Fixtures.MAIN;
import static dev.orrery.jobs.Fixtures.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The order of the main and background lanes, and the limits of a drain. */
class PriorityTest {
    private final List<Integer> ran = new CopyOnWriteArrayList<>();

    private static JobScheduler create() {
        return JobScheduler.builder().workers(0).backgroundThreads(1).build();
    }

    private JobHandle log(Jobs jobs, JobOptions options, int number, JobHandle dependency) {
        return jobs.schedule(options, () -> ran.add(number), dependency);
    }

    @ParameterizedTest
    @EnumSource(names = {"MAIN", "BACKGROUND"})
    void jobsThatOneDependencyReleasesStartByPriorityAndThenInTheOrderOfScheduling(Lane lane) {
        int[] choices = {Integer.MIN_VALUE, -1, 0, 0, 0, 7, Integer.MAX_VALUE};
        SplittableRandom random = new SplittableRandom(5);
        int[] priorities =
                random.ints(500, 0, choices.length).map(i -> choices[i]).toArray();
        try (JobScheduler jobs = create()) {
            // The numbers that keep the order wrap in the middle.
            jobs.graph.sequences.set(Integer.MAX_VALUE - 250);
            CompletableFuture<Void> start = new CompletableFuture<>();
            JobHandle dependency = jobs.fromCompletionStage(start);
            JobHandle[] handles = new JobHandle[priorities.length];
            for (int i = 0; i < priorities.length; i++) {
                JobOptions options =
                        JobOptions.DEFAULT.withPriority(priorities[i]).withLane(lane);
                handles[i] = log(jobs, options, i, i % 3 == 0 ? jobs.combine(dependency, JobHandle.DONE) : dependency);
            }
            start.complete(null);
            jobs.combine(handles).complete();
        }
        assertThat(ran)
                .isEqualTo(IntStream.range(0, priorities.length)
                        .boxed()
                        .sorted(Comparator.<Integer>comparingInt(i -> priorities[i])
                                .reversed())
                        .toList());
    }

    @Test
    void anUrgentJobOvertakesTheBacklogAndOneThatWasReadiedLateKeepsItsPlace() {
        try (JobScheduler jobs = create();
                BlockingJob blocker = new BlockingJob()) {
            JobHandle running = blocker.occupy(jobs, BACKGROUND);
            log(jobs, BACKGROUND, 1, running);
            log(jobs, BACKGROUND, 2, JobHandle.DONE);
            jobs.execute(() -> ran.add(3));
            log(jobs, BACKGROUND.withPriority(1), 0, JobHandle.DONE);
        }
        assertThat(ran).containsExactly(0, 1, 2, 3);
    }

    @Test
    void aRecycledNodeDoesNotInheritTheTurnOfItsCancelledJob() {
        try (JobScheduler jobs = create()) {
            JobScope scope = jobs.newScope();
            JobHandle cancelled = scope.schedule(MAIN.withPriority(9), NOTHING);
            cancelled.cancel();
            scope.completeAll();
            while (scope.nodes.get(0) != cancelled || ((Node) cancelled).state() != Node.EXPIRED) {
                scope.combine();
                scope.completeAll();
            }
            log(jobs, MAIN, 0, JobHandle.DONE);
            assertThat(log(scope, MAIN, 1, JobHandle.DONE)).isSameAs(cancelled);
            jobs.drainMainLane();
            assertThat(ran).containsExactly(0, 1);
        }
    }

    @Test
    void cancelledJobsWhoseTurnNeverComesDoNotPileUp() {
        try (JobScheduler jobs = create();
                BlockingJob blocker = new BlockingJob()) {
            blocker.occupy(jobs, BACKGROUND);
            for (int i = 0; i < 2_000; i++) {
                jobs.schedule(BACKGROUND, NOTHING).cancel();
            }
            List<Node> entries = new ArrayList<>();
            jobs.graph.backgroundLane.peekAll(entries::add);
            assertThat(entries).hasSizeLessThan(50);
        }
    }

    @Test
    void aMainJobThatSchedulesItselfRunsOnceInEachDrain() {
        try (JobScheduler jobs = create()) {
            jobs.schedule(MAIN, new Job() {
                @Override
                public void run() {
                    if (ran.add(0) && ran.size() < 100) {
                        // Nor does a higher priority bring it into this drain, or end the drain early.
                        jobs.schedule(MAIN.withPriority(1), this);
                    }
                }
            });
            log(jobs, MAIN, 1, JobHandle.DONE);
            jobs.drainMainLane();
            assertThat(ran).containsExactly(0, 1);
            jobs.drainMainLane(Duration.ofDays(1));
            assertThat(ran).containsExactly(0, 1, 0);
        }
    }

    @Test
    void aDrainWithNoBudgetLeftRunsOneJobThatWasNotCancelled() {
        try (JobScheduler jobs = create()) {
            log(jobs, MAIN, 0, JobHandle.DONE).cancel();
            IntStream.rangeClosed(1, 4).forEach(i -> log(jobs, MAIN, i, JobHandle.DONE));
            jobs.drainMainLane(Duration.ZERO);
            assertThat(ran).containsExactly(1);
            log(jobs, MAIN.withPriority(1), 5, JobHandle.DONE);
            jobs.drainMainLane(Duration.ZERO);
            assertThat(ran).containsExactly(1, 5);
            jobs.drainMainLane(Duration.ofSeconds(Long.MAX_VALUE));
            assertThat(ran).containsExactly(1, 5, 2, 3, 4);
        }
    }

    @Test
    void aWaitFindsTheMainJobThatItNeedsBehindABacklog() {
        try (JobScheduler jobs = create()) {
            IntStream.range(0, 5_000).forEach(i -> jobs.schedule(MAIN.withPriority(1), NOTHING));
            jobs.schedule(NOTHING, log(jobs, MAIN, 0, JobHandle.DONE)).complete();
            assertThat(jobs.counters().jobsRun()).isEqualTo(2);
        }
    }

    /** A small graph is searched from its end and a large one from the lane, and both must find the same. */
    @ParameterizedTest
    @ValueSource(ints = {3, 200})
    void behindABacklogAWaitRunsAllTheMainJobsThatItNeedsInOrderAndNoOther(int count) {
        try (JobScheduler jobs = create()) {
            IntStream.range(0, 100).forEach(i -> log(jobs, MAIN.withPriority(2), -1, JobHandle.DONE));
            JobHandle[] needed = new JobHandle[count];
            Arrays.setAll(needed, i -> log(jobs, MAIN.withPriority(i == count - 1 ? 1 : 0), i, JobHandle.DONE));
            jobs.scheduleContinuing(() -> log(jobs, MAIN, count, JobHandle.DONE), jobs.combine(needed))
                    .complete();
            List<Integer> expected = new ArrayList<>(List.of(count - 1));
            IntStream.range(0, count - 1).forEach(expected::add);
            expected.add(count);
            assertThat(ran).isEqualTo(expected);

            JobScope scope = jobs.newScope();
            JobGroup group = scope.newGroup("group");
            group.open(JobHandle.DONE);
            log(group, MAIN, 1_000, JobHandle.DONE);
            group.seal().complete();
            log(scope, MAIN, 1_001, JobHandle.DONE);
            log(scope, MAIN, 1_002, JobHandle.DONE);
            scope.completeAll();
            expected.addAll(List.of(1_000, 1_001, 1_002));
            assertThat(ran).isEqualTo(expected);
        }
    }

    @Test
    void aWaitForOneOfManyMainJobsDoesNotVisitTheOthers() {
        try (JobScheduler jobs = create()) {
            List<JobHandle> backlog = IntStream.range(0, 1_000)
                    .mapToObj(i -> jobs.schedule(MAIN, NOTHING))
                    .toList();
            backlog.get(500).complete();
            assertThat(jobs.schedule(NOTHING, backlog.get(600)).tryComplete(Duration.ofDays(1)))
                    .isTrue();
            assertThat(backlog).filteredOn(JobHandle::isDone).containsExactly(backlog.get(500), backlog.get(600));
            assertThat(backlog).allMatch(job -> ((Node) job).searchMark == 0);
        }
    }

    @Test
    void noThreadCanBecomeTheMainOneWhileAnotherRunsTheLane() {
        try (JobScheduler jobs = create()) {
            JobHandle upload = jobs.schedule(
                    MAIN, () -> Outsider.start(jobs::bindMainThread).join());
            assertThatThrownBy(upload::complete).rootCause().hasMessageContaining("is running main-lane jobs");
            assertThat(jobs.isMainThread()).isTrue();
        }
    }

    @Test
    void aPriorityOnAFrameJobIsRefusedAtTheCall() {
        JobOptions urgent = JobOptions.named("urgent").withPriority(1);
        try (JobScheduler jobs = create()) {
            JobScope scope = jobs.newScope();
            List<Job> calls = List.of(
                    () -> jobs.schedule(urgent, NOTHING),
                    () -> scope.scheduleParallel(urgent, 1, (from, to) -> {}, JobHandle.DONE),
                    () -> scope.scheduleContinuing(urgent, () -> JobHandle.DONE, JobHandle.DONE),
                    () -> jobs.parallelFor(urgent, 1, (from, to) -> {}),
                    () -> jobs.parallelReduce(urgent, 1, 0, (from, to) -> 1, Integer::sum));
            calls.forEach(call -> assertThatIllegalArgumentException()
                    .isThrownBy(call::run)
                    .withMessageContainingAll("'urgent'", "priority", "Lane.BACKGROUND"));
            scope.completeAll();
            assertThat(jobs.counters().jobsRun()).isZero();
        }
    }
}
