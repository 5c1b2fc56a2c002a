package dev.orrery.motion;

import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.internal.kernel.Anchors;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The anchors that go with the positions of an {@link Interpolated} column. A chunk that has had no anchor has none. */
final class AnchorHistory {
    // Where a row's three anchors begin.
    static final int PREVIOUS = 0;
    static final int CURRENT = 3;
    static final int START = 6;

    private static final int WIDTH = 9;

    private double[] values;

    AnchorHistory(int capacity) {
        values = new double[capacity * WIDTH];
    }

    void get(int row, int which, Vector3d dest) {
        int at = row * WIDTH + which;
        dest.set(values[at], values[at + 1], values[at + 2]);
    }

    void set(int row, int which, Vector3dc anchor) {
        for (int axis = 0; axis < 3; axis++) {
            values[row * WIDTH + which + axis] = anchor.get(axis);
        }
    }

    void copy(int row, int from, int to) {
        System.arraycopy(values, row * WIDTH + from, values, row * WIDTH + to, 3);
    }

    boolean isCurrent(int row, Vector3dc anchor) {
        int at = row * WIDTH + CURRENT;
        return values[at] == anchor.x() && values[at + 1] == anchor.y() && values[at + 2] == anchor.z();
    }

    /** Makes a row's anchor the current one, and returns whether that was another. */
    boolean takeIn(LocalTransform local, int row) {
        boolean differs = false;
        for (int axis = 0, at = row * WIDTH + CURRENT; axis < 3; axis++, at++) {
            double anchor = Anchors.get(local, row, axis);
            differs |= anchor != values[at];
            values[at] = anchor;
        }
        return differs;
    }

    /** Moves a row's history along with a correction. An anchor that had the old value gets the very bits of the new. */
    void shift(int row, Vector3dc before, Vector3dc after) {
        for (int i = PREVIOUS; i < START; i++) {
            values[row * WIDTH + i] = after.get(i % 3) + (values[row * WIDTH + i] - before.get(i % 3));
        }
    }

    /**
     * Gives a blended pose its anchor, a share of the way back to the previous one, and returns whether the two differ. The
     * pose takes what the doubles cannot hold, so the pace is even however far out it is.
     */
    boolean blend(int row, double back, LocalTransform drawn) {
        int at = row * WIDTH;
        double x = values[at + CURRENT];
        double y = values[at + CURRENT + 1];
        double z = values[at + CURRENT + 2];
        boolean differ = values[at] != x || values[at + 1] != y || values[at + 2] != z;
        if (differ && back != 0) {
            double dx = (values[at] - x) * back;
            double dy = (values[at + 1] - y) * back;
            double dz = (values[at + 2] - z) * back;
            float[] poses = Raw.floats(drawn);
            poses[row * Poses.FLOATS] += Anchors.remainder(x, dx);
            poses[row * Poses.FLOATS + 1] += Anchors.remainder(y, dy);
            poses[row * Poses.FLOATS + 2] += Anchors.remainder(z, dz);
            Anchors.store(drawn, row, x + dx, y + dy, z + dz);
        } else {
            Anchors.store(drawn, row, x, y, z);
        }
        return differ;
    }

    boolean isZero(int row) {
        for (int i = 0; i < WIDTH; i++) {
            if (values[row * WIDTH + i] != 0) {
                return false;
            }
        }
        return true;
    }

    void resize(int capacity) {
        values = Arrays.copyOf(values, capacity * WIDTH);
    }

    /** Copies a row, or with no source clears it. */
    void copyRow(int row, @Nullable AnchorHistory source, int sourceRow) {
        if (source == null) {
            Arrays.fill(values, row * WIDTH, (row + 1) * WIDTH, 0);
        } else {
            System.arraycopy(source.values, sourceRow * WIDTH, values, row * WIDTH, WIDTH);
        }
    }
}
