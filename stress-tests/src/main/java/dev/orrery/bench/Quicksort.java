package dev.orrery.bench;

import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.JobScope;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;

/**
 * A recursive fan-out: both contenders split an array in the same way, and leave short ranges to the same serial code.
 */
final class Quicksort {
    static final List<String> CASES = List.of("Orrery", "RecursiveAction");

    private static final int LENGTH = 10_000_000;
    /** The JDK's own parallel sort stops splitting at this length. */
    private static final int SERIAL_LENGTH = 1 << 12;

    private final int[] unsorted = new SplittableRandom(1).ints(LENGTH).toArray();
    private final int[] values = new int[LENGTH];

    private Quicksort() {}

    static void setUp(Lineup lineup) {
        JobScheduler scheduler = JobScheduler.create(1);
        ForkJoinPool pool = new ForkJoinPool(2);
        lineup.onClose(scheduler::close);
        lineup.onClose(pool::shutdown);
        JobScope scope = scheduler.newScope();
        Quicksort sort = new Quicksort();
        lineup.add("Orrery", sort::shuffle, () -> {
            sort.fanOut(scope, 0, LENGTH).complete();
            scope.completeAll();
        });
        lineup.add("RecursiveAction", sort::shuffle, () -> pool.invoke(sort.new Split(0, LENGTH)));

        int[] sorted = sort.unsorted.clone();
        Arrays.parallelSort(sorted);
        lineup.cases.forEach((name, each) -> {
            each.prepare().run();
            each.run().run();
            if (!Arrays.equals(sort.values, sorted)) {
                throw new IllegalStateException(name + " did not sort the array.");
            }
        });
    }

    private void shuffle() {
        System.arraycopy(unsorted, 0, values, 0, values.length);
    }

    /** Returns a handle that is final when the range is sorted. */
    private JobHandle fanOut(JobScope scope, int from, int to) {
        return scope.scheduleContinuing(
                () -> {
                    int middle = splitOrSort(from, to);
                    return middle < 0
                            ? JobHandle.DONE
                            : scope.combine(fanOut(scope, from, middle), fanOut(scope, middle, to));
                },
                JobHandle.DONE);
    }

    @SuppressWarnings("serial") // Never serialised.
    private final class Split extends RecursiveAction {
        private final int from;
        private final int to;

        Split(int from, int to) {
            this.from = from;
            this.to = to;
        }

        @Override
        protected void compute() {
            int middle = splitOrSort(from, to);
            if (middle >= 0) {
                invokeAll(new Split(from, middle), new Split(middle, to));
            }
        }
    }

    /** Sorts a short range and returns -1. Of a long one, returns where the values not below a pivot begin. */
    private int splitOrSort(int from, int to) {
        if (to - from <= SERIAL_LENGTH) {
            Arrays.sort(values, from, to);
            return -1;
        }
        int pivot = values[(from + to - 1) >>> 1];
        int low = from - 1;
        int high = to;
        while (true) {
            do {
                low++;
            } while (values[low] < pivot);
            do {
                high--;
            } while (values[high] > pivot);
            if (low >= high) {
                return high + 1;
            }
            int swapped = values[low];
            values[low] = values[high];
            values[high] = swapped;
        }
    }
}
