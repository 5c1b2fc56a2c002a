package dev.orrery.transform.internal.kernel;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.Digest;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Poses, of {@link Raw#POSE} floats each. A row can be watched, to learn which of its parts somebody has set. */
public class PoseRows extends PackedRows {
    static final float[] IDENTITY = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1};

    private final byte unsetAtFirst;
    /** For each row, the parts that are still to be set. Null while no row is watched, so that setters pay nothing. */
    private byte @Nullable [] unset;

    private int capacity;

    /** Three for each row, or null until one is not zero. Volatile, since threads may set different rows at once. */
    volatile double @Nullable [] anchors;

    /** Creates a column with no capacity, whose new rows are watched or not. */
    protected PoseRows(boolean watched) {
        super(Raw.POSE);
        unsetAtFirst = (byte) (watched ? Raw.ALL_PARTS : 0);
        unset = watched ? new byte[0] : null;
    }

    /** Notes that a setter has written some parts of a row. */
    protected final void noteSet(int row, int parts) {
        if (unset != null) {
            unset[row] &= (byte) ~parts;
        }
    }

    /** Notes that a setter has written whole rows. */
    protected final void noteRowsSet(int row, int count) {
        if (unset != null) {
            Arrays.fill(unset, row, row + count, (byte) 0);
        }
    }

    final int unsetParts(int row) {
        return unset == null ? 0 : unset[row];
    }

    final void watch(int row, int parts) {
        if (unset == null && parts != 0) {
            unset = new byte[capacity];
        }
        if (unset != null) {
            unset[row] = (byte) parts;
        }
    }

    final void storeAnchor(int row, double x, double y, double z) {
        double[] stored = anchors;
        if (stored == null) {
            if (x == 0 && y == 0 && z == 0) {
                return;
            }
            stored = allocateAnchors();
        }
        stored[3 * row] = x;
        stored[3 * row + 1] = y;
        stored[3 * row + 2] = z;
    }

    private synchronized double[] allocateAnchors() {
        double[] stored = anchors;
        if (stored == null) {
            stored = new double[3 * capacity];
            anchors = stored;
        }
        return stored;
    }

    @Override
    protected final void resize(int rows) {
        super.resize(rows);
        capacity = rows;
        unset = unset == null ? null : Arrays.copyOf(unset, rows);
        double[] stored = anchors;
        if (stored != null) {
            anchors = Arrays.copyOf(stored, 3 * rows);
        }
    }

    @Override
    protected final void copyRow(int row, Column source, int sourceRow) {
        copy(((PoseRows) source).values, sourceRow * Raw.POSE, values, row * Raw.POSE, Raw.POSE);
        watch(row, ((PoseRows) source).unsetParts(sourceRow));
        double[] from = ((PoseRows) source).anchors;
        if (from == null) {
            storeAnchor(row, 0, 0, 0);
        } else {
            storeAnchor(row, from[3 * sourceRow], from[3 * sourceRow + 1], from[3 * sourceRow + 2]);
        }
    }

    @Override
    protected final void clearRow(int row) {
        copy(IDENTITY, 0, values, row * Raw.POSE, Raw.POSE);
        watch(row, unsetAtFirst);
        storeAnchor(row, 0, 0, 0);
    }

    @Override
    protected final void copyState(Column source, int from, int to) {
        PoseRows other = (PoseRows) source;
        if (unset != null || other.unset != null || anchors != null || other.anchors != null) {
            super.copyState(source, from, to);
        } else {
            System.arraycopy(other.values, from * Raw.POSE, values, from * Raw.POSE, (to - from) * Raw.POSE);
        }
    }

    @Override
    protected final void digest(int row, Digest digest) {
        for (int at = row * Raw.POSE; at < (row + 1) * Raw.POSE; at++) {
            digest.add(values[at]);
        }
        for (int axis = 0; axis < 3; axis++) {
            // Adding zero turns -0 into 0, which is all that a column with no anchors can hold.
            digest.add(Anchors.get(this, row, axis) + 0.0);
        }
    }
}
