package dev.orrery.transform.internal.kernel;

import dev.orrery.ecs.Column;
import java.util.Arrays;

/**
 * A column of packed floats: the storage of the public columns of poses and matrices. It has no public member, since
 * those would show in the API. The other packages reach it through {@link Raw}.
 */
public abstract class PackedRows extends Column {
    /** The rows, and after them room for a vector kernel's last load and store. */
    protected float[] values = new float[1];

    private final float[] identity;

    PackedRows(float[] identity) {
        this.identity = identity;
    }

    final void touch(int row, int count) {
        markChanged(row, count);
    }

    final void touch(long[] rows) {
        markChanged(rows);
    }

    @Override
    protected boolean canShrink() {
        return true;
    }

    @Override
    protected void resize(int capacity) {
        values = Arrays.copyOf(values, (capacity - 1) * identity.length + Kernel.WIDEST);
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        int width = identity.length;
        System.arraycopy(((PackedRows) source).values, sourceRow * width, values, row * width, width);
    }

    @Override
    protected void clearRow(int row) {
        System.arraycopy(identity, 0, values, row * identity.length, identity.length);
    }
}
