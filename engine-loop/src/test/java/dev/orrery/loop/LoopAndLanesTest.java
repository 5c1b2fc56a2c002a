package dev.orrery.loop;

import static dev.orrery.loop.Fixtures.STEP;
import static dev.orrery.loop.Fixtures.builderOf;
import static dev.orrery.loop.Fixtures.job;
import static dev.orrery.loop.Fixtures.loop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.ecs.World;
import dev.orrery.jobs.JobFailedException;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.JobStatus;
import dev.orrery.jobs.Lane;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a loop does with the work that is not its systems': main-lane jobs, background jobs and tasks. */
class LoopAndLanesTest {
    private static final JobOptions UPLOAD = JobOptions.named("upload").withLane(Lane.MAIN);

    private final World world = new World();

    @Test
    void aTickRunsTheReadyMainJobsOrAsManyAsItsBudgetAllows() {
        List<Integer> ran = new ArrayList<>();
        try (EngineLoop all = builderOf(world).workers(0).build();
                EngineLoop thrifty = builderOf(world)
                        .workers(0)
                        .mainLaneBudget(Duration.ZERO)
                        .build()) {
            for (EngineLoop loop : List.of(all, thrifty)) {
                IntStream.range(0, 3).forEach(i -> loop.scheduler().schedule(UPLOAD.withPriority(i), () -> ran.add(i)));
            }
            all.tick(STEP);
            assertThat(ran).containsExactly(2, 1, 0);
            ran.clear();
            thrifty.tick(STEP);
            thrifty.tick(STEP);
            assertThat(ran).containsExactly(2, 1);
        }
        assertThatIllegalArgumentException().isThrownBy(() -> builderOf(world).mainLaneBudget(Duration.ofNanos(-1)));
        assertThatNullPointerException().isThrownBy(() -> builderOf(world).mainLaneBudget(null));
    }

    @Test
    void aBackgroundFailureThatNobodyWaitsForIsReportedOnceWhileTheLoopRuns() {
        List<JobFailedException> reported = new CopyOnWriteArrayList<>();
        IOException cause = new IOException("no such chunk");
        try (JobScheduler jobs =
                        JobScheduler.builder().failureHandler(reported::add).build();
                EngineLoop loop = builderOf(world).scheduler(jobs).build()) {
            JobHandle held = jobs.schedule(JobOptions.DEFAULT.withLane(Lane.BACKGROUND), () -> {
                throw cause;
            });
            loop.run(100, reported::isEmpty);
            assertThat(held.status()).isEqualTo(JobStatus.FAILED);
        }
        assertThat(reported).extracting(Throwable::getCause).containsExactly(cause);
    }

    @Test
    void tasksNeitherHoldUpATickNorEndARunByTheirInterrupt() {
        CompletableFuture<Void> release = new CompletableFuture<>();
        try (EngineLoop loop = loop(world, 0, job("Work", SystemAccess.NONE, () -> {}))) {
            for (int i = 0; i < 20; i++) {
                loop.scheduler().execute(() -> {
                    Thread.currentThread().interrupt();
                    release.join();
                });
            }
            loop.run(1e6, () -> loop.time().tickCount() < 50);
            release.complete(null);
            assertThat(loop.time().tickCount()).isEqualTo(50);
        }
    }

    @Test
    void whenOneThreadClosesALoopThatAnotherTicksEitherCallIsRefusedWhole() throws Exception {
        for (int round = 0; round < 200; round++) {
            AtomicInteger begun = new AtomicInteger();
            AtomicInteger ended = new AtomicInteger();
            EngineLoop loop = loop(
                    world,
                    round % 2,
                    job("First", SystemAccess.NONE, begun::incrementAndGet).in(Phase.INPUT),
                    job("Last", SystemAccess.NONE, ended::incrementAndGet).in(Phase.RENDER));
            FutureTask<Throwable> ticking = new FutureTask<>(() -> catchThrowable(() -> loop.run(20_000, () -> true)));
            new Thread(ticking).start();
            while (begun.get() == 0) {
                Thread.onSpinWait();
            }
            for (Throwable refusal = catchThrowable(loop::close);
                    refusal != null;
                    refusal = catchThrowable(loop::close)) {
                assertThat(refusal).hasMessageContaining("during a tick");
            }
            assertThat(ticking.get()).hasMessage("The loop is closed.");
            assertThat(ended).hasValue(begun.get());
        }
    }

    @Test
    void aTickIsRefusedWholeWhileAnotherThreadWaitsInClose() throws Exception {
        EngineLoop loop = loop(world, 0, job("Work", SystemAccess.NONE, () -> {}));
        CompletableFuture<Throwable> ofTick = new CompletableFuture<>();
        CountDownLatch closing = new CountDownLatch(1);
        loop.scheduler().schedule(() -> {
            closing.countDown();
            ofTick.join();
        });
        Thread closer = new Thread(loop::close);
        closer.start();
        closing.await();
        ofTick.complete(catchThrowable(() -> loop.tick(STEP)));
        closer.join();
        assertThat(ofTick.get()).hasMessage("The loop is closed.");
        assertThat(loop.time().tickCount()).isZero();
    }
}
