package dev.orrery.soak;

import dev.orrery.jobs.JobFailedException;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.JobScope;
import dev.orrery.jobs.JobStatus;
import dev.orrery.jobs.Lane;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/** Closes a scheduler in the middle of a random backlog, while another thread adds to it and a third waits. */
final class ClosingBacklog {
    private static final int MOST_JOBS = 300;
    private static final List<Lane> LANES = List.of(Lane.values());

    private final SplittableRandom random;
    private final Tally tally;
    final JobScheduler scheduler;
    private final List<JobHandle> handles = new ArrayList<>();
    private final int[] priorities = new int[MOST_JOBS];
    private final AtomicIntegerArray runs = new AtomicIntegerArray(2 * MOST_JOBS);

    /** Written by the one background thread. */
    private int lastStarted = -1;

    ClosingBacklog(SplittableRandom random, Tally tally) {
        this.random = random;
        this.tally = tally;
        scheduler = JobScheduler.builder()
                .workers(random.nextInt(3))
                .backgroundThreads(1)
                .name("soak")
                .failureHandler(failure -> tally.fault("A job failed unplanned: " + failure))
                .build();
    }

    void run() {
        scheduler.bindMainThread();
        CompletableFuture<@Nullable Void> start = new CompletableFuture<>();
        JobHandle started = scheduler.fromCompletionStage(start);
        int count = 1 + random.nextInt(MOST_JOBS);
        for (int i = 0; i < count; i++) {
            handles.add(schedule(i, started));
        }
        JobHandle all = scheduler.combine(handles.toArray(JobHandle[]::new));
        CompletableFuture<List<JobHandle>> late =
                CompletableFuture.supplyAsync(this::scheduleUntilRefused, ClosingBacklog::startThread);
        CompletableFuture<Void> waiter = CompletableFuture.runAsync(() -> poll(all), ClosingBacklog::startThread);
        start.complete(null);
        for (long end = System.nanoTime() + random.nextLong(300_000); System.nanoTime() - end < 0; ) {
            Thread.onSpinWait();
        }
        boolean now = random.nextInt(4) > 0;
        if (now) {
            scheduler.closeNow();
        } else {
            scheduler.close();
        }
        waiter.join();
        check(handles, 0, now);
        check(late.join(), MOST_JOBS, now);
    }

    private static void startThread(Runnable body) {
        new Thread(body, "soak-outsider").start();
    }

    private JobHandle schedule(int index, JobHandle dependency) {
        Lane lane = LANES.get(random.nextInt(LANES.size()));
        priorities[index] = lane == Lane.FRAME ? 0 : random.nextInt(4);
        return scheduler.schedule(
                JobOptions.DEFAULT.withLane(lane).withPriority(priorities[index]),
                () -> {
                    runs.incrementAndGet(index);
                    if (lane == Lane.BACKGROUND) {
                        checkOrder(index);
                    }
                },
                dependency);
    }

    private void checkOrder(int index) {
        if (lastStarted >= 0
                && (priorities[index] == priorities[lastStarted]
                        ? index < lastStarted
                        : priorities[index] > priorities[lastStarted])) {
            tally.fault("Background job " + index + " started after " + lastStarted + ", which it outranks.");
        }
        lastStarted = index;
    }

    private List<JobHandle> scheduleUntilRefused() {
        JobScope scope = scheduler.newScope();
        List<JobHandle> accepted = new ArrayList<>();
        try {
            while (accepted.size() < MOST_JOBS) {
                int index = MOST_JOBS + accepted.size();
                accepted.add(scope.schedule(() -> runs.incrementAndGet(index)));
            }
        } catch (RejectedExecutionException closed) {
            if (runs.get(MOST_JOBS + accepted.size()) != 0) {
                tally.fault("A job ran although it was refused.");
            }
        }
        return accepted;
    }

    private void poll(JobHandle handle) {
        try {
            while (!handle.tryComplete(Duration.ofNanos(80_000))) {
                tally.timedOut.increment();
            }
        } catch (JobFailedException failure) {
            tally.expectPlanned(failure);
        }
    }

    private void check(List<JobHandle> jobs, int firstIndex, boolean mayBeCancelled) {
        for (int i = 0; i < jobs.size(); i++) {
            JobStatus status = jobs.get(i).status();
            int count = runs.get(firstIndex + i);
            if (status == JobStatus.SUCCEEDED
                    ? count != 1
                    : count != 0 || status != JobStatus.CANCELLED || !mayBeCancelled) {
                tally.fault("After closing, a job is " + status + " and ran " + count + " times.");
            }
            (count > 0 ? tally.ran : tally.skipped).increment();
        }
    }
}
