package dev.orrery.jobs;

/**
 * Work over a range of indices that gives a result, for {@link Jobs#parallelReduce}.
 *
 * @param <T> the result
 */
@FunctionalInterface
public interface RangeFunction<T> {
    /**
     * Returns the result for the indices from {@code from} up to, but not including, {@code to}. The range is never
     * empty. Ranges do not overlap, and run in no fixed order.
     *
     * @throws Exception to fail the reduction, which skips its unstarted ranges
     */
    T apply(int from, int to) throws Exception;
}
