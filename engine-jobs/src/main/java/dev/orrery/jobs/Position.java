package dev.orrery.jobs;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A place in a group's program order: the order that things would have if every job ran, index by index, at the point
 * where it was scheduled. It does not depend on threads or on batch sizes.
 */
final class Position {
    final JobGroup group;
    /** The node that waits for the job at this place. */
    @Nullable
    Node groupNode;

    /** The job at this place, while it is an unfinished member. */
    @Nullable
    Node member;

    private @Nullable Position parent;
    private int depth;
    /** The parent's batch, and then the count within that batch. */
    private long key;

    Position(JobGroup group) {
        this.group = group;
    }

    /** Takes the next place in a frame. */
    void placeIn(Frame frame) {
        Position above = frame.position;
        parent = above;
        depth = above == null ? 0 : above.depth + 1;
        key = (long) frame.batch << 32 | frame.sequence++;
        frame.segment = null;
    }

    /** Compares two places of which neither lies inside the other. */
    boolean isBefore(Position other) {
        Position a = this;
        Position b = other;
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
