package dev.orrery.soak;

import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.JobScope;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs random job graphs from several threads at 0, 1, 2 and 16 workers, then single jobs against parking workers, and
 * then closes schedulers that have a backlog. The seed fixes each thread's graphs, but not how the threads interleave.
 * A fault or a hang ends the run with an exception. It checks each handle against its plan, the counters against the
 * jobs that ran, and that the live heap stays flat.
 */
public final class Soak {
    private static final List<Integer> WORKER_COUNTS = List.of(0, 1, 2, 16);
    private static final int OUTSIDE_THREADS = 3;
    private static final int HEAP_SAMPLES = 4;
    private static final int JOBS_PER_WAKE_UP = 100;
    private static final int JOBS_PER_CLOSING = 3_000;

    /** More than the queues and pools grow by, and less than a leak of one byte a job over a few million jobs. */
    private static final long HEAP_SLACK = 2 << 20;

    /** Twice as long as an idle worker spins, so that the jobs arrive before, as and after it parks. */
    private static final long LONGEST_GAP_NANOS = 100_000;

    private final Watchdog watchdog = new Watchdog(Duration.ofSeconds(60));
    private final SplittableRandom seeds;
    private final Consumer<String> out;

    Soak(long seed, Consumer<String> out) {
        this.out = out;
        seeds = new SplittableRandom(seed);
    }

    /** Takes a seed and a number of jobs. */
    public static void main(String[] arguments) throws InterruptedException {
        if (arguments.length != 2 || !arguments[0].matches("-?\\d{1,18}") || !arguments[1].matches("[1-9]\\d{0,17}")) {
            System.err.println(
                    "Usage: Soak SEED JOBS, two whole numbers, of which JOBS is positive. For example: 1 100000000");
            System.exit(2);
        }
        new Soak(Long.parseLong(arguments[0]), System.out::println).run(Long.parseLong(arguments[1]));
    }

    /** Returns the number of jobs in the graphs, which is at least the number asked for. */
    long run(long jobs) throws InterruptedException {
        long total = 0;
        for (int workers : WORKER_COUNTS) {
            total += runGraphs(workers, jobs / WORKER_COUNTS.size() + 1);
        }
        wakeParkingWorkers(jobs / JOBS_PER_WAKE_UP);
        closeWithBacklogs(jobs / JOBS_PER_CLOSING);
        out.accept(format("Passed: %,d jobs in graphs, each run or skipped once.", total));
        return total;
    }

    private long runGraphs(int workers, long jobs) throws InterruptedException {
        long start = System.nanoTime();
        Tally tally = new Tally();
        JobScheduler scheduler = JobScheduler.builder()
                .workers(workers)
                .name("soak")
                .failureHandler(tally::expectPlanned)
                .build();
        List<JobScope> scopes =
                Stream.generate(scheduler::newScope).limit(OUTSIDE_THREADS).toList();
        AtomicReference<@Nullable Plan> shared = new AtomicReference<>();
        long[] heap = new long[HEAP_SAMPLES];
        for (int sample = 0; sample < HEAP_SAMPLES; sample++) {
            long goal = jobs * (sample + 1) / HEAP_SAMPLES;
            List<Runnable> bodies = new ArrayList<>();
            for (JobScope scope : scopes) {
                SplittableRandom random = seeds.split();
                boolean main = bodies.isEmpty();
                bodies.add(() -> {
                    if (main) {
                        scheduler.bindMainThread();
                    }
                    while (tally.jobs() < goal) {
                        new RandomGraph(scope, tally, random.nextInt(8) == 0).run(random, shared);
                        tally.throwIfFaulty();
                    }
                });
            }
            watchdog.run(scheduler, tally::jobs, bodies);
            checkAtRest(scheduler, tally);
            heap[sample] = liveHeap();
            require(heap[sample] - heap[0] < HEAP_SLACK, "The live heap grew: " + Arrays.toString(heap) + " bytes.");
        }
        watchdog.run(scheduler, tally::jobs, List.of(scheduler::close));
        checkAtRest(scheduler, tally);
        out.accept(format(
                "%2d workers: %,d ran, %,d skipped, %,d threw, %,d cancelled; %,d steals, %,d parks; live heap %s KiB; %.0f s",
                workers,
                tally.ran.sum(),
                tally.skipped.sum(),
                tally.failed.sum(),
                tally.cancelled.sum(),
                scheduler.counters().steals(),
                scheduler.counters().parks(),
                Arrays.toString(Arrays.stream(heap).map(bytes -> bytes >> 10).toArray()),
                secondsSince(start)));
        return tally.jobs();
    }

    private static void checkAtRest(JobScheduler scheduler, Tally tally) {
        scheduler.reportUnseenFailures();
        tally.throwIfFaulty();
        String dump = scheduler.dump();
        require(dump.contains(": 0 unfinished"), "Jobs are left over.\n" + dump);
        require(
                scheduler.counters().jobsRun() == tally.ran.sum(),
                tally.ran + " jobs ran, but the counters differ.\n" + dump);
    }

    /** Nobody completes these jobs, so one lost wake-up is a hang. */
    private void wakeParkingWorkers(long rounds) throws InterruptedException {
        long start = System.nanoTime();
        JobScheduler scheduler = JobScheduler.builder().workers(1).name("soak").build();
        AtomicLong ran = new AtomicLong();
        SplittableRandom random = seeds.split();
        Runnable body = () -> {
            Semaphore done = new Semaphore(0);
            for (long round = 0; round < rounds; round++) {
                AtomicLong end = new AtomicLong();
                scheduler.schedule(() -> {
                    ran.incrementAndGet();
                    end.set(System.nanoTime());
                    done.release();
                });
                done.acquireUninterruptibly();
                long next = end.get() + random.nextLong(LONGEST_GAP_NANOS);
                while (System.nanoTime() - next < 0) {
                    Thread.onSpinWait();
                }
            }
            scheduler.close();
        };
        watchdog.run(scheduler, ran::get, List.of(body));
        require(ran.get() == rounds, ran + " of " + rounds + " single jobs ran.");
        out.accept(format(
                "Wake-ups: %,d of %,d jobs ran with nobody completing them; %,d parks; %.0f s",
                ran.get(), rounds, scheduler.counters().parks(), secondsSince(start)));
    }

    private void closeWithBacklogs(long rounds) throws InterruptedException {
        long start = System.nanoTime();
        Tally tally = new Tally();
        for (long round = 0; round < rounds; round++) {
            ClosingBacklog backlog = new ClosingBacklog(seeds.split(), tally);
            watchdog.run(backlog.scheduler, tally::jobs, List.of(backlog::run));
            tally.throwIfFaulty();
        }
        out.accept(format(
                "Closings: %,d with a backlog; %,d ran, %,d skipped; %,d waits timed out; %.0f s",
                rounds, tally.ran.sum(), tally.skipped.sum(), tally.timedOut.sum(), secondsSince(start)));
    }

    /** The serial collector leaves some garbage in place in three full collections out of four. */
    private static long liveHeap() {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 4; i++) {
            System.gc();
            least = Math.min(
                    least,
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
        }
        return least;
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    private static void require(boolean condition, String fault) {
        if (!condition) {
            throw new IllegalStateException(fault);
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be this module's only use of its library.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
