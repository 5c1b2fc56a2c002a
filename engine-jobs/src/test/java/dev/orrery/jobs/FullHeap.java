package dev.orrery.jobs;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Lets the very first job of a JVM fill the heap with objects that stay reachable, and prints what becomes of it. */
final class FullHeap {
    private static volatile Object[] hoard;
    private static volatile boolean mayFill;

    private FullHeap() {}

    private static void fillWhenTold() {
        while (!mayFill) {
            Thread.onSpinWait();
        }
        fill();
    }

    static void free() {
        hoard = null;
    }

    /** Throws once not even the smallest array fits. */
    static void fill() {
        for (int size = 1 << 16; ; size /= 16) {
            try {
                while (true) {
                    Object[] more = new Object[size];
                    more[0] = hoard;
                    hoard = more;
                }
            } catch (OutOfMemoryError full) {
                if (size == 1) {
                    throw full;
                }
            }
        }
    }

    public static void main(String[] arguments) {
        AtomicInteger ran = new AtomicInteger();
        JobOptions options = JobOptions.DEFAULT.withLane(Lane.valueOf(arguments[1]));
        try (JobScheduler jobs = JobScheduler.builder()
                .workers(Integer.parseInt(arguments[0]))
                .failureHandler(failure -> {})
                .build()) {
            JobScope scope = jobs.newScope();
            JobHandle hog = arguments[2].equals("parallel")
                    ? scope.scheduleParallel(options, 1, (from, to) -> fillWhenTold(), JobHandle.DONE)
                    : scope.schedule(options, FullHeap::fillWhenTold);
            JobHandle last = hog;
            for (int i = 0; i < 100; i++) {
                last = jobs.combine(last, scope.schedule(ran::incrementAndGet, hog));
            }
            hog.isDone();
            mayFill = true;
            boolean threw = false;
            try {
                last.complete();
            } catch (JobFailedException | OutOfMemoryError expected) {
                threw = true;
            }
            free();
            System.out.println("threw " + threw + ", " + last.status() + ", " + ran + " ran");
            try {
                scope.completeAll();
            } catch (JobFailedException failure) {
                System.out.println(failure.getCause().getClass().getSimpleName());
            }
            // With a worker, this wait does not help, so it shows that the threads are alive.
            scope.schedule(options, ran::incrementAndGet).tryComplete(Duration.ofDays(1));
            scope.completeAll();
            System.out.println(ran + " ran");
        }
    }
}
