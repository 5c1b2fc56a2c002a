package dev.orrery.ecs;

import java.util.Objects;

/** A column with a fixed number of primitive fields for each row, in one array. */
abstract class PackedColumn extends Column {
    private final int width;

    PackedColumn(int width) {
        this.width = width;
    }

    /** Returns the number of fields in a row. */
    public int width() {
        return width;
    }

    abstract Object values();

    final int indexOf(int row, int field) {
        return checkRow(row) * width + Objects.checkIndex(field, width);
    }

    final int indexToWrite(int row, int field) {
        int index = indexOf(row, field);
        markChanged(row);
        return index;
    }

    @Override
    @SuppressWarnings("SuspiciousSystemArraycopy")
    protected final void copyRow(int row, Column source, int sourceRow) {
        System.arraycopy(((PackedColumn) source).values(), sourceRow * width, values(), row * width, width);
    }
}
