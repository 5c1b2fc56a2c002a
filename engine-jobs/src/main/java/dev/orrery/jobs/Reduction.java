package dev.orrery.jobs;

import java.util.Objects;
import java.util.function.BinaryOperator;

/** One call of {@link Jobs#parallelReduce}. Its ranges, and the order of combining, follow from the length alone. */
final class Reduction<T> implements ParallelJob {
    /*
     * The ranges are dealt out to a fixed number of parts. One thread folds a part's ranges from left to right, and the
     * caller then folds the parts. Only which thread takes which part is left to chance.
     */

    /** Enough for many cores to even out, and few enough for the caller to fold in a microsecond or two. */
    private static final int MOST_PARTS = 256;

    private final int length;
    private final RangeFunction<? extends T> function;
    private final BinaryOperator<T> combiner;
    private final long rangeSize;
    private final long partSize;
    private final Object[] results;

    Reduction(JobOptions options, int length, RangeFunction<? extends T> function, BinaryOperator<T> combiner) {
        this.length = ParallelNode.checkLength(length);
        this.function = Objects.requireNonNull(function, "function");
        this.combiner = Objects.requireNonNull(combiner, "combiner");
        long evenShare = Math.max(1, divideUp(length, MOST_PARTS));
        rangeSize = options.batchSize > 0 ? options.batchSize : evenShare;
        partSize = divideUp(evenShare, rangeSize) * rangeSize;
        results = new Object[(int) divideUp(length, partSize)];
    }

    private static long divideUp(long dividend, long divisor) {
        return (dividend + divisor - 1) / divisor;
    }

    int parts() {
        return results.length;
    }

    @Override
    public void run(int firstPart, int endPart) throws Exception {
        for (int part = firstPart; part < endPart; part++) {
            long start = part * partSize;
            long end = Math.min(start + partSize, length);
            T result = resultOf(start);
            for (long from = start + rangeSize; from < end; from += rangeSize) {
                result = combiner.apply(result, resultOf(from));
            }
            results[part] = result;
        }
    }

    private T resultOf(long from) throws Exception {
        return function.apply((int) from, (int) Math.min(from + rangeSize, length));
    }

    @SuppressWarnings("unchecked")
    T fold(T identity) {
        T result = identity;
        for (Object ofPart : results) {
            result = combiner.apply(result, (T) ofPart);
        }
        return result;
    }
}
