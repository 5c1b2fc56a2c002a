package dev.orrery.ecs;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One object for each row, null at first. Changing the object itself marks nothing, so set it again for readers of
 * changes to see that. A copied entity shares the object, unless the type has a
 * {@linkplain ComponentType#objects(String, UnaryOperator) copier}. See {@link Column} for threads and errors.
 *
 * @param <T> the object
 */
public final class ObjectColumn<T> extends Column implements Cloneable {
    private final UnaryOperator<T> copier;
    private @Nullable Object[] objects = new Object[0];

    ObjectColumn(UnaryOperator<T> copier) {
        this.copier = copier;
    }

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

    @Override
    protected boolean canShrink() {
        return true;
    }

    @Override
    protected void afterDuplicate(int row, LongUnaryOperator remap) {
        T original = get(row);
        if (original != null) {
            objects[row] = copier.apply(original);
        }
    }
}
