package dev.orrery.ecs;

import dev.orrery.ecs.internal.AccessGuard;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Up to {@link #maxRows()} entities with the same components, as rows, with one column for each component. What it
 * holds stays put until the world's structure changes. Any thread may call any method while it holds still. Do not
 * keep the columns that it returns: {@link Column} says why.
 */
public final class Chunk {
    // A pass over 256-row chunks measured 1.5 times as slow. With 4,096 it was a seventh faster on two cores, but
    // threads take whole chunks, so on many cores a small job would last four times as long.
    static final int MAX_ROWS = 1024;

    final AccessGuard guard;
    final Table table;
    final Archetype archetype;
    final Rows allRows = new Rows(this);

    private final int index;
    private final Column[] columns;
    private long[] entities = new long[0];
    private int size;
    private boolean released;

    Chunk(AccessGuard guard, Table table, int index, int capacity) {
        this.guard = guard;
        this.table = table;
        this.index = index;
        archetype = table.archetype;
        columns = new Column[archetype.components.length];
        for (int i = 0; i < columns.length; i++) {
            ComponentState component = archetype.components[i];
            columns[i] = Objects.requireNonNull(component.type.factory.get(), "A column factory returned null.");
            columns[i].attach(this, component);
            component.changes.adopt(columns[i], 0);
        }
        resize(capacity);
    }

    /** Returns the most rows in a chunk, which is a multiple of 64. It may differ between versions of the library. */
    public static int maxRows() {
        return MAX_ROWS;
    }

    /**
     * For modules: returns a small number that no other chunk of the world has now. Storage order is by this, and then
     * by row.
     */
    public int index() {
        return index;
    }

    /**
     * For modules: returns false once the world has dropped the chunk for being empty, so that a cache can drop it too.
     */
    public boolean isInWorld() {
        return !released;
    }

    /** Returns the number of rows. */
    public int size() {
        return size;
    }

    /**
     * Returns the entity in a row.
     *
     * @throws IndexOutOfBoundsException if the chunk has no such row
     */
    public long entity(int row) {
        return entities[Objects.checkIndex(row, size)];
    }

    /** Returns whether the chunk's entities have a component. It needs no access. */
    public boolean has(ComponentType<?> type) {
        return archetype.has(type);
    }

    /**
     * For modules: returns the partition value that the chunk's entities have for a component. It needs no access.
     *
     * @throws IllegalArgumentException if they lack the component
     */
    public int partition(ComponentType<?> type) {
        return table.key.partition(indexOf(type, Entity.NONE));
    }

    /**
     * Returns a column for reading.
     *
     * @throws IllegalArgumentException if the chunk lacks the component
     * @throws IllegalStateException during a phase, if the caller's system does not declare the component
     */
    public <C extends Column> C read(ComponentType<C> type) {
        return read(type, Entity.NONE);
    }

    /**
     * Returns a column for reading and writing. Rows are marked as changed only when they are written.
     *
     * @throws IllegalArgumentException if the chunk lacks the component, or only its owner may write it
     * @throws IllegalStateException during a phase, if the caller's system does not declare write access
     */
    public <C extends Column> C write(ComponentType<C> type) {
        return write(type, Entity.NONE);
    }

    /** The entity is only for the message. */
    @SuppressWarnings("unchecked")
    <C extends Column> C read(ComponentType<C> type, long entity) {
        guard.checkRead(type.publicType());
        int found = archetype.indexOf(type);
        if (found < 0) {
            ComponentType<C> standIn = type.standIn();
            if (standIn == null || !has(standIn)) {
                throw missing(type, entity);
            }
            return read(standIn, entity);
        }
        return (C) (type.isWritable() ? columns[found] : columns[found].published);
    }

    @SuppressWarnings("unchecked")
    <C extends Column> C write(ComponentType<C> type, long entity) {
        type.checkWritable();
        guard.checkWrite(type.publicType());
        return (C) columns[indexOf(type, entity)];
    }

    int indexOf(ComponentType<?> type, long entity) {
        int found = archetype.indexOf(type);
        if (found < 0) {
            throw missing(type, entity);
        }
        return found;
    }

    private static IllegalArgumentException missing(ComponentType<?> type, long entity) {
        return new IllegalArgumentException(
                entity == Entity.NONE
                        ? "This chunk has no " + type + ". Add it to the query's all(), or check has() first."
                        : "There is no " + type + " on " + Entity.toString(entity) + ". Add it, or check has() first.");
    }

    @Nullable
    Column columnOrNull(ComponentType<?> type) {
        int found = archetype.indexOf(type);
        return found < 0 ? null : columns[found];
    }

    Column column(int columnIndex) {
        return columns[columnIndex];
    }

    int capacity() {
        return entities.length;
    }

    void makeRoom() {
        if (size == entities.length) {
            resize(size * 2);
        }
    }

    private void resize(int capacity) {
        for (Column column : columns) {
            column.setCapacity(capacity);
            if (column.changes != null) {
                column.changes.resize(capacity);
            }
        }
        entities = Arrays.copyOf(entities, capacity);
    }

    /** Appends a row. Each component that the source row has keeps its value and its age; the others are new. */
    int append(long entity, @Nullable Chunk source, int sourceRow) {
        beforeResizingRows();
        int row = size++;
        entities[row] = entity;
        for (int i = 0; i < columns.length; i++) {
            Column column = columns[i];
            Column from = source == null
                    ? null
                    : source.archetype == archetype
                            ? source.columns[i]
                            : source.columnOrNull(archetype.components[i].type);
            transfer(column, row, from, sourceRow);
        }
        return row;
    }

    /** Removes a row by moving the last one into it. Returns the entity that moved, or none. */
    long removeRow(int row) {
        beforeResizingRows();
        int last = size - 1;
        for (Column column : columns) {
            RowChanges changes = column.changes;
            if (row != last) {
                transfer(column, row, column, last);
            }
            column.clearRow(last);
            if (changes != null) {
                changes.setVersion(last, 0);
            }
        }
        size = last;
        entities[row] = entities[last];
        entities[last] = Entity.NONE;
        return entities[row];
    }

    private void beforeResizingRows() {
        for (Column column : columns) {
            if (column.changes != null) {
                column.changes.beforeResizingRows();
            }
        }
    }

    private static void transfer(Column column, int row, @Nullable Column from, int fromRow) {
        if (from == null) {
            column.clearRow(row);
        } else {
            column.copyRow(row, from, fromRow);
        }
        if (column.changes != null) {
            column.changes.setVersion(
                    row, from == null || from.changes == null ? RowChanges.PENDING : from.changes.versionOf(fromRow));
        }
    }

    /** Drops an empty chunk, and what the trackers of changes hold under its index. */
    void release() {
        released = true;
        for (int i = 0; i < columns.length; i++) {
            RowChanges changes = columns[i].changes;
            if (changes != null) {
                archetype.components[i].changes.forget(index);
            }
        }
    }
}
