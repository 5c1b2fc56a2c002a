package dev.orrery.motion;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Rows;

/**
 * A column whose marks are its data: a changed row is a body whose render pose is out of date. It also holds a
 * mask for the one thread that visits its chunk, so that no thread needs one of its own.
 */
final class StalePoses extends Column {
    static final ComponentType<StalePoses> TYPE = ComponentType.of("the state of interpolation", StalePoses::new)
            .asDerived()
            .owned();

    private long[] mask = new long[0];

    private StalePoses() {}

    /** Returns a selection as a mask, which the caller may edit for {@link #markMask}. */
    long[] maskOf(Rows rows) {
        return rows.copyTo(mask);
    }

    void markMask() {
        int count = 0;
        for (long word : mask) {
            count += Long.bitCount(word);
        }
        if (count == size()) {
            markChanged(0, count);
        } else {
            markChanged(mask);
        }
    }

    void mark(Rows rows) {
        maskOf(rows);
        markMask();
    }

    void mark(int row) {
        markChanged(row);
    }

    @Override
    protected boolean canShrink() {
        return true;
    }

    @Override
    protected void resize(int capacity) {
        mask = new long[(capacity + Long.SIZE - 1) / Long.SIZE];
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {}

    @Override
    protected void clearRow(int row) {}
}
