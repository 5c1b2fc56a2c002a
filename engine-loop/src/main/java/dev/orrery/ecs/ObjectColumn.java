package dev.orrery.ecs;

import java.util.Arrays;
import java.util.Set;
import java.util.function.BiConsumer;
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
    private static final Set<Class<?>> IMMUTABLE = Set.of(
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class);

    private final @Nullable UnaryOperator<T> copier;
    private final @Nullable BiConsumer<T, Digest> digester;
    private @Nullable Object[] objects = new Object[0];

    ObjectColumn(@Nullable UnaryOperator<T> copier, @Nullable BiConsumer<T, Digest> digester) {
        this.digester = digester;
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
        if (original != null && copier != null) {
            objects[row] = copier.apply(original);
        }
    }

    @Override
    protected void copyState(Column source, int from, int to) {
        for (int row = from; row < to; row++) {
            copyRow(row, source, row);
            afterDuplicate(row, LongUnaryOperator.identity());
        }
    }

    @Override
    boolean changesUnmarked() {
        return copier != null;
    }

    @Override
    void checkCopyable() {
        for (int row = 0; copier == null && row < size(); row++) {
            Object value = objects[row];
            if (value != null && !isImmutable(value)) {
                throw refusal("copy", "it holds a " + value.getClass().getName() + ". Give the type a copier");
            }
        }
    }

    private static boolean isImmutable(Object value) {
        return value instanceof Enum || IMMUTABLE.contains(value.getClass());
    }

    @Override
    protected void digest(int row, Digest digest) {
        T value = get(row);
        if (value == null) {
            return;
        }
        if (digester != null) {
            digester.accept(value, digest.add(true));
        } else if (value instanceof Float || value instanceof Double) {
            digest.add(((Number) value).doubleValue());
        } else if (isImmutable(value)) {
            digest.add(value instanceof Enum<?> constant ? constant.name() : value.toString());
        } else {
            throw refusal("digest", "it holds a " + value.getClass().getName() + ". Give the type a digester");
        }
    }
}
