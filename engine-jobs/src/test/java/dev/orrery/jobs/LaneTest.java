package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.BACKGROUND;
import static dev.orrery.jobs.Fixtures.MAIN;
import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.await;
import static dev.orrery.jobs.Fixtures.awaitParked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LaneTest {
    private final List<String> ran = new CopyOnWriteArrayList<>();

    private JobHandle onMain(Jobs jobs, String name, JobHandle dependency) {
        return jobs.schedule(MAIN, () -> ran.add(jobs.scheduler().isMainThread() ? name : "wrong thread"), dependency);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aWaitRunsOnlyTheMainJobsThatItNeedsAndADrainRunsTheRest(int workers) {
        try (JobScheduler jobs = JobScheduler.create(workers)) {
            onMain(jobs, "unrelated", JobHandle.DONE);
            JobHandle needed = onMain(jobs, "needed", JobHandle.DONE);
            onMain(jobs, "later", needed);
            jobs.schedule(NOTHING).complete();
            jobs.parallelFor(100, (from, to) -> {});
            assertThat(ran).isEmpty();

            jobs.combine(jobs.schedule(NOTHING), jobs.schedule(NOTHING, needed)).complete();
            assertThat(ran).containsExactly("needed");
            jobs.drainMainLane();
            assertThat(ran).containsExactly("needed", "unrelated", "later");
        }
    }

    @Test
    void aWaitReachesAMainJobThroughABackgroundJobWithZeroWorkers() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobHandle decode =
                    jobs.schedule(BACKGROUND, () -> ran.add("background"), onMain(jobs, "main", JobHandle.DONE));
            jobs.schedule(() -> ran.add("frame"), decode).complete();
            assertThat(ran).containsExactly("main", "background", "frame");
        }
    }

    @Test
    void aParkedMainThreadWakesWhenAContinuationMakesAHeldJobNeeded() {
        Thread main = Thread.currentThread();
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobHandle held = onMain(jobs, "held", JobHandle.DONE);
            jobs.scheduleContinuing(
                            BACKGROUND,
                            () -> {
                                awaitParked(main);
                                ran.add("continuing");
                                return held;
                            },
                            JobHandle.DONE)
                    .complete();
            assertThat(ran).containsExactly("continuing", "held");
        }
    }

    @Test
    void aWaitReachesAMainJobThroughABridge() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            onMain(jobs, "unrelated", JobHandle.DONE);
            jobs.fromCompletionStage(onMain(jobs, "bridged", JobHandle.DONE).toCompletionStage())
                    .complete();
            assertThat(ran).containsExactly("bridged");
        }
    }

    @Test
    void anotherThreadsWaitLastsUntilTheMainThreadDrains() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(1)) {
            Outsider waiter = Outsider.start(onMain(jobs, "upload", JobHandle.DONE)::complete)
                    .parked();
            assertThat(ran).isEmpty();
            jobs.drainMainLane();
            waiter.join();
            assertThat(ran).containsExactly("upload");
        }
    }

    @Test
    void completeAllRunsItsScopesMainJobsInOrderAndNoOthers() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobScope scope = jobs.newScope();
            onMain(jobs.newScope(), "of another scope", JobHandle.DONE);
            List<String> names =
                    IntStream.range(0, 100).mapToObj(Integer::toString).toList();
            names.forEach(name -> onMain(scope, name, JobHandle.DONE));
            scope.completeAll();
            assertThat(ran).isEqualTo(names);
        }
    }

    @Test
    void aJobThatAnEarlierWaitNeededIsNotRunByALaterOne() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobScope scope = jobs.newScope();
            JobHandle[] second = new JobHandle[1];
            scope.schedule(MAIN, () -> second[0].cancel(), JobHandle.DONE);
            second[0] = onMain(scope, "cancelled", JobHandle.DONE);
            scope.completeAll();

            scope.schedule(NOTHING);
            onMain(scope, "in the same node", JobHandle.DONE);
            jobs.schedule(NOTHING).complete();
            assertThat(ran).isEmpty();
        }
    }

    /** A search of the whole chain for each link would take hours. */
    @Test
    void aLongChainOfMainJobsRunsInLinearTime() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobHandle last = JobHandle.DONE;
            for (int i = 0; i < 500_000; i++) {
                last = jobs.schedule(MAIN, NOTHING, last);
            }
            last.complete();
            assertThat(jobs.counters().jobsRun()).isEqualTo(500_000);
        }
    }

    @Test
    void onlyTheBoundThreadMayDrainAndNotInsideAJob() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            assertThatThrownBy(jobs.schedule(jobs::drainMainLane)::complete).hasMessageContaining("inside a job");
            onMain(jobs, "upload", JobHandle.DONE);
            Outsider.start(() -> {
                        jobs.bindMainThread();
                        jobs.drainMainLane();
                    })
                    .join();
            assertThat(ran).containsExactly("upload");
            assertThatIllegalStateException().isThrownBy(jobs::drainMainLane).withMessageContaining("bindMainThread()");
        }
    }

    @Test
    void anEarlierMainThreadThatStillWaitsDoesNotTakeTheNewOnesWakeUp() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            CompletableFuture<Void> start = new CompletableFuture<>();
            JobHandle upload = onMain(jobs, "upload", jobs.fromCompletionStage(start));
            Job bindAndWait = () -> {
                jobs.bindMainThread();
                upload.complete();
            };
            Outsider earlier = Outsider.start(bindAndWait).parked();
            Outsider current = Outsider.start(bindAndWait).parked();
            // Makes the earlier thread the latest sleeper.
            long parks = jobs.counters().parks();
            LockSupport.unpark(earlier.thread());
            await(() -> jobs.counters().parks() > parks);
            start.complete(null);
            current.join();
            earlier.join();
            assertThat(ran).containsExactly("upload");
        }
    }

    @Test
    void noFrameWaitsForBackgroundJobsOrRunsOne() {
        try (JobScheduler jobs =
                        JobScheduler.builder().workers(1).backgroundThreads(1).build();
                BlockingJob blocker = new BlockingJob()) {
            JobHandle running = blocker.occupy(jobs, BACKGROUND);
            JobHandle queued = jobs.schedule(BACKGROUND, NOTHING, JobHandle.DONE);
            JobScope frame = jobs.newScope();
            CyclicBarrier withTheWorker = new CyclicBarrier(2);
            for (int tick = 0; tick < 120; tick++) {
                frame.scheduleParallel(2, (from, to) -> withTheWorker.await());
                frame.completeAll();
            }
            assertThat(List.of(running.status(), queued.status())).containsOnly(JobStatus.PENDING);
        }
    }

    @Test
    void aLoopInsideABackgroundJobIsSharedAmongBackgroundThreads() {
        try (JobScheduler jobs = JobScheduler.builder()
                .workers(2)
                .backgroundThreads(3)
                .name("game")
                .build()) {
            jobs.parallelFor(100, (from, to) -> {});
            CyclicBarrier all = new CyclicBarrier(3);
            jobs.schedule(
                            BACKGROUND,
                            () -> jobs.parallelFor(3, (from, to) -> {
                                ran.add(Thread.currentThread().getName());
                                all.await();
                            }),
                            JobHandle.DONE)
                    .complete();
            assertThat(ran).containsExactlyInAnyOrder("game-background-1", "game-background-2", "game-background-3");
        }
    }
}
