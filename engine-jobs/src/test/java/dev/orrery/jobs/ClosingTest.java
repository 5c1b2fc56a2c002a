package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.BACKGROUND;
import static dev.orrery.jobs.Fixtures.MAIN;
import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.assertCancelled;
import static dev.orrery.jobs.Fixtures.collectUntil;
import static dev.orrery.jobs.Fixtures.recordingThreads;
import static dev.orrery.jobs.Fixtures.throwing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClosingTest {
    private final AtomicInteger ran = new AtomicInteger();

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void closingFinishesWhatIsScheduledAndWhatThatSchedulesAndEndsTheThreads(int workers) {
        List<Thread> threads = new CopyOnWriteArrayList<>();
        try (JobScheduler jobs = recordingThreads(threads).workers(workers).build()) {
            JobHandle last = JobHandle.DONE;
            for (int i = 0; i < 300; i++) {
                JobOptions options =
                        List.of(MAIN, BACKGROUND, JobOptions.DEFAULT).get(i % 3);
                last = jobs.schedule(options, () -> jobs.schedule(options, ran::incrementAndGet, JobHandle.DONE), last);
            }
        }
        assertThat(ran).hasValue(300);
        assertThat(threads).isNotEmpty().noneMatch(Thread::isAlive);
    }

    @Test
    void outsideWorkIsRefusedFromTheStartOfClosing() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(1);
                BlockingJob blocker = new BlockingJob()) {
            JobHandle running = blocker.occupy(jobs);
            JobScope scope = jobs.newScope();
            List<Job> calls = List.of(
                    () -> jobs.schedule(NOTHING),
                    () -> scope.schedule(NOTHING),
                    () -> jobs.schedule(NOTHING, running),
                    () -> scope.schedule(NOTHING, running, running),
                    () -> jobs.execute(() -> {}),
                    () -> jobs.parallelFor(1, (from, to) -> {}),
                    () -> jobs.combine(running, running),
                    () -> jobs.fromCompletionStage(new CompletableFuture<>()));
            Outsider closer = Outsider.start(jobs::close).parked();
            calls.forEach(call -> assertThatThrownBy(call::run).isInstanceOf(RejectedExecutionException.class));
            blocker.open();
            closer.join();
            calls.forEach(call -> assertThatThrownBy(call::run).hasMessage("Scheduler 'orrery' is closed."));
            running.complete();
            scope.completeAll();
        }
    }

    @Test
    void whatCannotFinishIsCancelledAndItsWaitersWake() throws Exception {
        try (JobScheduler jobs = JobScheduler.create(1)) {
            CompletableFuture<Void> never = new CompletableFuture<>();
            JobHandle afterStage = jobs.schedule(ran::incrementAndGet, jobs.fromCompletionStage(never));
            JobHandle onMain = jobs.schedule(MAIN, ran::incrementAndGet, JobHandle.DONE);
            Outsider waiter = Outsider.start(() -> assertCancelled(afterStage)).parked();
            Outsider.start(jobs::close).join();
            waiter.join();
            assertCancelled(onMain);
            assertThat(never.complete(null)).isTrue();
            assertThat(ran).hasValue(0);
        }
    }

    @Test
    void aStageThatAScheduledJobCompletesIsNotCancelled() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            CompletableFuture<Void> stage = new CompletableFuture<>();
            jobs.schedule(ran::incrementAndGet, jobs.fromCompletionStage(stage));
            jobs.schedule(BACKGROUND, () -> stage.complete(null), jobs.schedule(NOTHING));
        }
        assertThat(ran).hasValue(1);
    }

    @Test
    void aJobScheduledWhileClosingBeginsEitherRunsOrIsRefused() throws Exception {
        AtomicInteger accepted = new AtomicInteger();
        for (int round = 0; round < 100; round++) {
            JobScheduler jobs = JobScheduler.create(round % 3);
            Semaphore started = new Semaphore(0);
            Outsider outsider = Outsider.start(() -> {
                started.release();
                Throwable thrown = catchThrowable(() -> {
                    for (int i = 0; i < 2_000; i++) {
                        jobs.schedule(
                                i % 8 == 0 ? BACKGROUND : JobOptions.DEFAULT, ran::incrementAndGet, JobHandle.DONE);
                        accepted.incrementAndGet();
                    }
                });
                assertThat(thrown == null || thrown instanceof RejectedExecutionException)
                        .as("%s", thrown)
                        .isTrue();
            });
            started.acquire();
            jobs.close();
            int ranByClose = ran.get();
            outsider.join();
            assertThat(accepted).hasValue(ranByClose);
        }
    }

    @Test
    void anInterruptedThreadClosesAndKeepsItsFlag() {
        JobHandle interruptible;
        try (JobScheduler jobs = JobScheduler.create(0)) {
            jobs.schedule(BACKGROUND, NOTHING, JobHandle.DONE);
            interruptible = jobs.schedule(() -> new CountDownLatch(0).await());
            Thread.currentThread().interrupt();
        }
        assertThat(Thread.interrupted()).isTrue();
        assertThat(interruptible.status()).isEqualTo(JobStatus.SUCCEEDED);
    }

    @Test
    void aClosedSchedulerIsGarbageThoughItsHandlerHoldsAFailedHandle() {
        WeakReference<Graph> graph = useAndClose();
        collectUntil(() -> graph.get() == null);
        assertThat(ran).hasValue(1);
    }

    private WeakReference<Graph> useAndClose() {
        List<JobHandle> handles = new ArrayList<>();
        try (JobScheduler jobs = JobScheduler.builder()
                .workers(1)
                .failureHandler(failure -> ran.addAndGet(handles.size()))
                .build()) {
            handles.add(jobs.schedule(throwing(new IOException("unseen"))));
            return new WeakReference<>(jobs.graph);
        }
    }
}
