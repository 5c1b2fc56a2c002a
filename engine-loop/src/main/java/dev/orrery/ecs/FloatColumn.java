package dev.orrery.ecs;

import java.util.Arrays;

/**
 * A fixed number of {@code float} fields for each row, zero at first. See {@link Column} and {@link PackedColumn} for
 * threads and errors.
 */
public final class FloatColumn extends PackedColumn {
    private float[] values = new float[0];

    FloatColumn(int width) {
        super(width);
    }

    /** Returns one field of a row. */
    public float get(int row, int field) {
        return values[indexOf(row, field)];
    }

    /** Sets one field of a row, and marks the row as changed. */
    public void set(int row, int field, float value) {
        values[indexToWrite(row, field)] = value;
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        System.arraycopy(((FloatColumn) source).values, sourceRow * width(), values, row * width(), width());
    }

    @Override
    protected void resize(int capacity) {
        values = Arrays.copyOf(values, capacity * width());
    }

    @Override
    protected void clearRow(int row) {
        Arrays.fill(values, row * width(), (row + 1) * width(), 0);
    }

    @Override
    protected void copyState(Column source, int from, int to) {
        System.arraycopy(((FloatColumn) source).values, from * width(), values, from * width(), (to - from) * width());
    }

    @Override
    void digest(int row, int field, Digest digest) {
        digest.add(get(row, field));
    }
}
