package dev.orrery.jobs;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A point in a group's program order: the order that things would have if every job ran, index by index, at the point
 * where it was scheduled. It does not depend on threads or on batch sizes.
 */
final class ProgramOrder {
    final JobGroup group;
    /** The node that waits for the job at this point. */
    @Nullable
    Node groupNode;

    /** The job at this point, while it is an unfinished member. */
    @Nullable
    Node member;

    private @Nullable ProgramOrder parent;
    private int depth;
    /** The parent's batch, and then the count within that batch. */
    private long key;

    ProgramOrder(JobGroup group) {
        this.group = group;
    }

    /** Takes the next point in an activation. */
    void takeNextIn(Activation activation) {
        ProgramOrder above = activation.order;
        parent = above;
        depth = above == null ? 0 : above.depth + 1;
        key = (long) activation.batch << 32 | activation.sequence++;
        activation.segment = null;
    }

    /** Compares two points of which neither lies inside the other. */
    boolean isBefore(ProgramOrder other) {
        ProgramOrder a = this;
        ProgramOrder b = other;
        while (a.parent != b.parent) {
            if (a.depth >= b.depth) {
                a = Objects.requireNonNull(a.parent);
            } else {
                b = Objects.requireNonNull(b.parent);
            }
        }
        return a.key < b.key;
    }
}
