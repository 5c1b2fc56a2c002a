package dev.orrery.jobs;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** Makes the very first waits of a JVM while its heap is full, and prints what each handle was as its wait ended. */
final class WaitOnFullHeap {
    private static final int WAITS = 3;
    private static final Duration LONG = Duration.ofDays(1);
    private static final JobOptions BACKGROUND = JobOptions.DEFAULT.withLane(Lane.BACKGROUND);
    private static final JobOptions MAIN = JobOptions.DEFAULT.withLane(Lane.MAIN);

    private static volatile int currentWait = -1;

    private WaitOnFullHeap() {}

    /** Returns once the waiter has parked in this wait, or has given it up. */
    @SuppressWarnings("ThreadPriorityCheck") // A latch would allocate.
    private static void outlast(Thread waiter, int wait) {
        while (currentWait < wait || (currentWait == wait && LockSupport.getBlocker(waiter) == null)) {
            Thread.yield();
        }
    }

    public static void main(String[] arguments) throws InterruptedException {
        Thread main = Thread.currentThread();
        JobScheduler jobs =
                JobScheduler.builder().workers(0).backgroundThreads(WAITS).build();
        JobScope scope = jobs.newScope();
        // This gives the main lane its memory, and each wait a job to search from.
        jobs.schedule(MAIN, () -> {});
        CountDownLatch started = new CountDownLatch(WAITS);
        JobHandle[] ends = new JobHandle[WAITS];
        for (int i = 0; i < WAITS; i++) {
            int wait = i;
            JobHandle last = jobs.schedule(BACKGROUND, () -> {
                started.countDown();
                outlast(main, wait);
            });
            last = jobs.schedule(() -> {}, last);
            last = jobs.schedule(MAIN, () -> {}, last);
            last = jobs.scheduleParallel(2, (from, to) -> {}, last);
            ends[i] = scope.schedule(() -> {}, last);
        }
        started.await();
        // This program's own calls need memory too, the first time.
        JobStatus[] found = new JobStatus[WAITS];
        JobHandle.DONE.status();
        LockSupport.getBlocker(main);
        try {
            FullHeap.fill();
        } catch (OutOfMemoryError expected) {
            // The heap stays full.
        }
        for (int i = 0; i < WAITS; i++) {
            currentWait = i;
            try {
                switch (i) {
                    case 0 -> ends[i].complete();
                    case 1 -> ends[i].tryComplete(LONG);
                    default -> scope.completeAll();
                }
            } catch (OutOfMemoryError cutShort) {
                // The status tells.
            }
            found[i] = ends[i].status();
        }
        FullHeap.free();
        System.out.println("complete " + found[0] + ", tryComplete " + found[1] + ", completeAll " + found[2]);
    }
}
