package dev.orrery.bench;

import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.ParallelJob;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;

/** A compute-bound loop of a few milliseconds, whose items cost the same, or more and more. The total is the same. */
final class ComputeLoops {
    static final List<String> CASES =
            List.of("threads", "even/Orrery", "uneven/Orrery", "even/streams", "uneven/streams");

    private static final int ITEMS = 4096;
    private static final int ROUNDS = 1024;

    private final long[] results = new long[ITEMS];

    private ComputeLoops() {}

    static void setUp(Lineup lineup) {
        ComputeLoops loops = new ComputeLoops();
        JobScheduler scheduler = JobScheduler.create(1);
        ForkJoinPool pool = new ForkJoinPool(2);
        lineup.onClose(scheduler::close);
        lineup.onClose(pool::shutdown);
        for (String kind : List.of("even", "uneven")) {
            boolean even = kind.equals("even");
            ParallelJob job = (from, to) -> loops.compute(from, to, even);
            lineup.add(kind + "/Orrery", () -> scheduler.parallelFor(ITEMS, job));
            lineup.add(
                    kind + "/streams",
                    () -> pool.submit(() ->
                                    IntStream.range(0, ITEMS).parallel().forEach(i -> loops.compute(i, i + 1, even)))
                            .join());
        }

        CyclicBarrier barrier = new CyclicBarrier(2);
        Thread partner = new Thread(() -> {
            while (meet(barrier)) {
                loops.compute(ITEMS / 2, ITEMS, true);
                meet(barrier);
            }
        });
        partner.start();
        lineup.onClose(partner::interrupt);
        lineup.add("threads", () -> {
            meet(barrier);
            loops.compute(0, ITEMS / 2, true);
            meet(barrier);
        });
    }

    private static boolean meet(CyclicBarrier barrier) {
        try {
            barrier.await();
            return true;
        } catch (InterruptedException | BrokenBarrierException closed) {
            return false;
        }
    }

    private void compute(int from, int to, boolean even) {
        for (int item = from; item < to; item++) {
            long state = item + 1L;
            for (int round = even ? ROUNDS : 2 * ROUNDS * item / ITEMS; round > 0; round--) {
                state = (state ^ (state >>> 29)) * 0x9E3779B97F4A7C15L;
            }
            results[item] = state;
        }
    }
}
