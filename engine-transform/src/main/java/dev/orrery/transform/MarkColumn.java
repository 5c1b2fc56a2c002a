package dev.orrery.transform;

import dev.orrery.ecs.Column;

/** A column that holds nothing but its marks. */
final class MarkColumn extends Column {
    void touch(int row) {
        markChanged(row);
    }

    @Override
    protected void resize(int capacity) {}

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {}

    @Override
    protected void clearRow(int row) {}
}
