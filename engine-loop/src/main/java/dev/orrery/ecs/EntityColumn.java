package dev.orrery.ecs;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * A fixed number of references to entities for each row, {@link Entity#NONE} at first. A reference outlives its target,
 * so check {@link World#isAlive} before following it. See {@link Column} and {@link PackedColumn} for threads and
 * errors.
 */
public final class EntityColumn extends PackedColumn {
    private long[] targets = new long[0];

    EntityColumn(int width) {
        super(width);
    }

    /** Returns one reference of a row. */
    public long get(int row, int field) {
        return targets[indexOf(row, field)];
    }

    /**
     * Sets one reference of a row, and marks the row as changed.
     *
     * @throws IllegalArgumentException if the entity is a command buffer's placeholder
     */
    public void set(int row, int field, long entity) {
        checkStorable(entity);
        targets[indexToWrite(row, field)] = entity;
    }

    @Override
    protected void afterDuplicate(int row, LongUnaryOperator remap) {
        for (int i = row * width(); i < (row + 1) * width(); i++) {
            targets[i] = remap.applyAsLong(targets[i]);
        }
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        System.arraycopy(((EntityColumn) source).targets, sourceRow * width(), targets, row * width(), width());
    }

    @Override
    protected void resize(int capacity) {
        targets = Arrays.copyOf(targets, capacity * width());
    }

    @Override
    protected void clearRow(int row) {
        Arrays.fill(targets, row * width(), (row + 1) * width(), Entity.NONE);
    }

    @Override
    protected void copyState(Column source, int from, int to) {
        System.arraycopy(
                ((EntityColumn) source).targets, from * width(), targets, from * width(), (to - from) * width());
    }

    @Override
    void digest(int row, int field, Digest digest) {
        digest.add(get(row, field));
    }
}
