package dev.orrery.ecs;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One object for each row, null at first. Changing the object itself marks nothing, so set it again for readers of
 * changes to see that. A copied entity shares the object. See {@link Column} for threads and errors.
 *
 * @param <T> the object
 */
public final class ObjectColumn<T> extends Column implements Cloneable {
    private @Nullable Object[] objects = new Object[0];

    ObjectColumn() {}

    /** Returns a row's object. */
    @SuppressWarnings("unchecked")
    public @Nullable T get(int row) {
        return (T) objects[checkRow(row)];
    }

    /** Sets a row's object, and marks the row as changed. */
    public void set(int row, @Nullable T value) {
        markChanged(row);
        objects[row] = value;
    }

    @Override
    protected void resize(int capacity) {
        objects = Arrays.copyOf(objects, capacity);
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        objects[row] = ((ObjectColumn<?>) source).objects[sourceRow];
    }

    @Override
    protected void clearRow(int row) {
        objects[row] = null;
    }
}
