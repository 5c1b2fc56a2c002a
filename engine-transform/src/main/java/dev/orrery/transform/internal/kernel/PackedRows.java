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

    private final int width;

    PackedRows(int width) {
        this.width = width;
    }

    /** Given a constant count, this compiles to plain moves, which beat the call that {@code arraycopy} makes. */
    static void copy(float[] source, int from, float[] dest, int to, int count) {
        for (int i = 0; i < count; i++) {
            dest[to + i] = source[from + i];
        }
    }

    final void touch(int row, int count) {
        markChanged(row, count);
    }

    final void touch(long[] rows) {
        markChanged(rows);
    }

    @Override
    protected boolean holdsObjects() {
        return false;
    }

    @Override
    protected boolean canShrink() {
        return true;
    }

    @Override
    protected void resize(int capacity) {
        values = Arrays.copyOf(values, (capacity - 1) * width + Kernel.WIDEST);
    }
}
