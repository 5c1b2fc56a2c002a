package dev.orrery.ecs;

/**
 * A column with a fixed number of primitive fields for each row. The rules of {@link Column} on threads and access
 * apply, and a field outside the {@link #width()} throws {@link IndexOutOfBoundsException}.
 */
public abstract sealed class PackedColumn extends Column implements Cloneable
        permits FloatColumn, DoubleColumn, IntColumn, LongColumn, EntityColumn {
    private final int width;

    PackedColumn(int width) {
        this.width = width;
    }

    /** Returns the number of fields in a row. */
    public final int width() {
        return width;
    }

    final int indexOf(int row, int field) {
        if (field < 0 || field >= width) {
            throw type().noSuchField(field, width);
        }
        return checkRow(row) * width + field;
    }

    final int indexToWrite(int row, int field) {
        int index = indexOf(row, field);
        markChanged(row);
        return index;
    }

    @Override
    protected final boolean holdsObjects() {
        return false;
    }

    @Override
    protected final boolean canShrink() {
        return true;
    }

    @Override
    protected final void digest(int row, Digest digest) {
        for (int field = 0; field < width; field++) {
            digest(row, field, digest);
        }
    }

    abstract void digest(int row, int field, Digest digest);
}
