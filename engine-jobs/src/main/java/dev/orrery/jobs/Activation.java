package dev.orrery.jobs;

import org.jspecify.annotations.Nullable;

/** One job, or one open group, on a thread's stack. Activations are reused. */
final class Activation {
    /** The bottom one lies on itself. */
    final Activation below;
    /** The number of activations below this one. */
    final int height;

    @Nullable
    Activation above;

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
    private boolean unsettled;
    /** The output that is being written, until the batch ends or schedules a job. */
    OrderedOutput.@Nullable Segment<?> segment;

    /** Made when Java Flight Recorder first wants one. */
    @Nullable
    JobEvent event;

    Activation(@Nullable Activation below) {
        this.below = below == null ? this : below;
        height = below == null ? 0 : below.height + 1;
    }

    void beginBatch(int from) {
        batch = from;
        sequence = 0;
        segment = null;
    }

    boolean isUnsettled() {
        return unsettled;
    }

    /** For the topmost activation. */
    void setUnsettled(boolean value) {
        unsettled = value;
        setTopmost(true);
    }

    /** Tells an open group whether its thread is working for it directly. */
    void setTopmost(boolean topmost) {
        JobGroup opened = group;
        if (opened != null && node == null) {
            opened.settledOpener = topmost && !unsettled ? Thread.currentThread() : null;
        }
    }

    /** Leaves it as a new one, but for what each push sets. */
    void clear() {
        setTopmost(false);
        node = null;
        // Only what works for a group has the rest.
        if (group != null) {
            group = null;
            order = null;
            segment = null;
            unsettled = false;
        }
    }

    boolean isTimed() {
        JobGroup current = group;
        return current != null && current.isTimed();
    }
}
