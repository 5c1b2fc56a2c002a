package dev.orrery.jobs;

import org.jspecify.annotations.Nullable;

/** One job, or one open group, on a thread's stack. Activations are reused. */
final class Activation {
    /** Null in an open group's activation, and in the bottom one. */
    @Nullable
    Node node;

    @Nullable
    JobGroup group;
    /** The job's point in its group. Null in an open group's activation, which is the root of all points. */
    @Nullable
    ProgramOrder order;

    Lane lane = Lane.FRAME;
    /** The first index of the running batch, or -1 before the first. */
    int batch;
    /** Counts the jobs and the output segments that the running batch has started. */
    int sequence;
    /** In a job's activation: the runner's counts from before the job. */
    int outerNestedJobs;

    int outerEntries;

    /** In an open group's activation: whether its gate or a job of it may be unfinished. */
    boolean unsettled;
    /** The output that is being written, until the batch ends or schedules a job. */
    OrderedOutput.@Nullable Segment<?> segment;

    void beginBatch(int from) {
        batch = from;
        sequence = 0;
        segment = null;
    }

    boolean isTimed() {
        JobGroup current = group;
        return current != null && current.isTimed();
    }
}
