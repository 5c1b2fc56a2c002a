package dev.orrery.bench;

import dev.orrery.jobs.JobTracer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Works out, from the trace of one tick, how much work there was and how much of it no number of cores would shorten. It
 * takes the jobs as one chain, and all time outside jobs as serial, so it errs toward a longer path.
 */
final class CriticalPath implements JobTracer {
    private final ConcurrentLinkedQueue<Stretch> stretches = new ConcurrentLinkedQueue<>();

    /** Total work and critical path, in nanoseconds. */
    record Model(double work, double path) {
        /** Returns the speed-up if all but the critical path divides evenly. Memory bandwidth is left out. */
        static double speedUp(double pathShare, int cores) {
            return 1 / (pathShare + (1 - pathShare) / cores);
        }
    }

    private record Stretch(String name, String category, Thread thread, long start, long end, long longestBatch) {
        long length() {
            return end - start;
        }
    }

    @Override
    public void ran(String name, String category, long start, long end, int batches, long longestBatch) {
        stretches.add(new Stretch(name, category, Thread.currentThread(), start, end, longestBatch));
    }

    void clear() {
        stretches.clear();
    }

    /** Returns when the last stretch of a category ended. */
    long endOf(String category) {
        return stretches.stream()
                .filter(stretch -> stretch.category.equals(category))
                .mapToLong(Stretch::end)
                .max()
                .orElseThrow();
    }

    /** Models the stretches that lie between two moments. */
    Model between(long from, long to) {
        List<Stretch> inside = stretches.stream()
                .filter(stretch -> stretch.start >= from && stretch.end <= to)
                .sorted(Comparator.comparingLong(Stretch::start))
                .toList();
        long work = 0;
        long path = 0;
        long outside = 0;
        long covered = from;
        // For each name, the end and the longest batch of the job that is under way.
        Map<String, long[]> jobs = new HashMap<>();
        for (Stretch stretch : inside) {
            long nested = inside.stream()
                    .filter(other -> !other.equals(stretch)
                            && other.thread == stretch.thread
                            && other.start >= stretch.start
                            && other.end <= stretch.end)
                    .mapToLong(Stretch::length)
                    .sum();
            work += stretch.length() - nested;
            outside += Math.max(0, stretch.start - covered);
            covered = Math.max(covered, stretch.end);
            long[] job = jobs.computeIfAbsent(stretch.name, name -> new long[] {from, 0});
            if (stretch.start >= job[0]) {
                job[1] = 0;
            }
            long longest = Math.max(job[1], stretch.longestBatch - nested);
            path += longest - job[1];
            job[0] = Math.max(job[0], stretch.end);
            job[1] = longest;
        }
        outside += to - covered;
        return new Model((double) (work + outside), (double) (path + outside));
    }
}
