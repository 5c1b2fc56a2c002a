package dev.orrery.jobs;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A job's name, trace category, lane, priority and batch size. Immutable, so any thread may use one: keep it in a
 * constant, and it costs nothing.
 */
public final class JobOptions {
    /**
     * The name and category {@code job}, the frame lane, and an automatic batch size. Failures and dumps show the class
     * of a job with this name instead.
     */
    public static final JobOptions DEFAULT = new JobOptions("job", "job", Lane.FRAME, 0, 0);

    final String name;
    final String category;
    final Lane lane;
    final int priority;
    /** Zero for automatic. */
    final int batchSize;

    private JobOptions(String name, String category, Lane lane, int priority, int batchSize) {
        this.name = Objects.requireNonNull(name, "name");
        this.category = Objects.requireNonNull(category, "category");
        this.lane = Objects.requireNonNull(lane, "lane");
        this.priority = priority;
        this.batchSize = batchSize;
    }

    /** Returns the default options with a name, which traces, dumps and failures show. */
    public static JobOptions named(String name) {
        return new JobOptions(name, DEFAULT.category, DEFAULT.lane, DEFAULT.priority, DEFAULT.batchSize);
    }

    /** Returns these options with another trace category. */
    public JobOptions withCategory(String category) {
        return new JobOptions(name, category, lane, priority, batchSize);
    }

    /** Returns these options with another lane. */
    public JobOptions withLane(Lane lane) {
        return new JobOptions(name, category, lane, priority, batchSize);
    }

    /**
     * Returns these options with a priority, for the main or the background lane. Of the jobs that are ready, the one
     * with the highest starts first, and among equals the one that was scheduled first. The default is 0. Scheduling a
     * frame job with any other is refused.
     */
    public JobOptions withPriority(int priority) {
        return new JobOptions(name, category, lane, priority, batchSize);
    }

    /**
     * Returns these options with a fixed number of indices in each batch of a parallel job; the last may have fewer.
     * Other jobs ignore it.
     *
     * @throws IllegalArgumentException if the size is less than one
     */
    public JobOptions withBatchSize(int batchSize) {
        if (batchSize < 1) {
            throw new IllegalArgumentException("A batch size must be at least 1, but is " + batchSize + ".");
        }
        return new JobOptions(name, category, lane, priority, batchSize);
    }

    /** Returns the options of the loop over a {@link Reduction}'s parts. */
    JobOptions forParts() {
        return new JobOptions(isNamed() ? name : "parallelReduce", category, lane, priority, 0);
    }

    /** Returns the name, or for a job that has none, its class. */
    String nameOf(@Nullable Object job) {
        if (job == null || isNamed()) {
            return name;
        }
        // The rest of a lambda's class name differs from run to run.
        String type = job.getClass().getName();
        int lambda = type.indexOf("$$Lambda");
        return lambda < 0 ? type : "lambda in " + type.substring(0, lambda);
    }

    private boolean isNamed() {
        return !name.equals(DEFAULT.name);
    }

    /** Returns the name. */
    @Override
    public String toString() {
        return name;
    }
}
