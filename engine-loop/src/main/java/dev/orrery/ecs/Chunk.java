package dev.orrery.ecs;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Up to {@link #maxRows()} entities with the same components, as rows, with one column for each component. What it
 * holds stays put until the world's structure changes. Any thread may call any method while it holds still.
 */
public final class Chunk {
    // A pass over 256-row chunks measured 1.5 times as slow. With 4,096 it was a seventh faster on two cores, but
    // threads take whole chunks, so on many cores a small job would last four times as long.
    static final int MAX_ROWS = 1024;

    private static final RowChanges[] UNTRACKED = {};

    final Table table;
    final Archetype archetype;
    final Rows allRows = Rows.all();

    long rowVersion;
    /** The most rows that it has held since the last trim. */
    int peak;

    private final Components components;
    private final int index;
    private final Column[] columns;
    /** Without the tags, which a moving row can pass by. */
    private final Column[] dataColumns;

    private final Column[] objectColumns;

    private RowChanges[] tracked = UNTRACKED;
    long[] entities = new long[0];
    private int size;
    private boolean released;
    /** A thread that is visiting the chunk. {@link Column} says what for. */
    private @Nullable Thread visitingThread;

    Chunk(Components components, Table table, int index, int capacity) {
        this.components = components;
        this.table = table;
        this.index = index;
        archetype = table.archetype;
        columns = new Column[archetype.components.length];
        Column[] withData = new Column[columns.length];
        int count = 0;
        for (int i = 0; i < columns.length; i++) {
            ComponentState component = archetype.components[i];
            columns[i] = Objects.requireNonNull(component.type.factory.get(), "A column factory returned null.");
            columns[i].attach(this, component);
            if (!(columns[i] instanceof TagColumn)) {
                withData[count++] = columns[i];
            }
        }
        dataColumns = Arrays.copyOf(withData, count);
        objectColumns = Arrays.stream(dataColumns).filter(Column::holdsObjects).toArray(Column[]::new);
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
     * {@link World#onTrim} says when to look.
     */
    public boolean isInWorld() {
        return !released;
    }

    /**
     * For modules: returns the {@link World#rowVersion()} as of the last time that a row left this chunk or moved within
     * it. An entity that was seen in a row at that version or later is still there. New rows leave it as it is.
     */
    public long rowVersion() {
        return rowVersion;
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
        components.stateOf(type).checkRead();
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
        components.stateOf(type).checkWrite();
        Column column = columns[indexOf(type, entity)];
        Thread caller = Thread.currentThread();
        if (caller.equals(visitingThread)) {
            column.writer = caller;
        }
        return (C) column;
    }

    void visit(ChunkVisitor visitor, Rows rows, boolean inJob) {
        if (inJob) {
            visitInJob(visitor, rows);
        } else {
            visitor.visit(this, rows);
        }
    }

    private void visitInJob(ChunkVisitor visitor, Rows rows) {
        Thread caller = Thread.currentThread();
        visitingThread = caller;
        try {
            visitor.visit(this, rows);
        } finally {
            visitingThread = null;
            for (Column column : dataColumns) {
                if (caller.equals(column.writer)) {
                    column.writer = null;
                }
            }
        }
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

    void resize(int capacity) {
        for (Column column : dataColumns) {
            column.setCapacity(capacity);
        }
        for (RowChanges changes : tracked) {
            changes.resize(capacity);
        }
        entities = Arrays.copyOf(entities, capacity);
    }

    void track(RowChanges changes) {
        tracked = Arrays.copyOf(tracked, tracked.length + 1);
        tracked[tracked.length - 1] = changes;
    }

    void untrack(ChangeTracker tracker) {
        tracked = Arrays.stream(tracked).filter(each -> each.tracker != tracker).toArray(RowChanges[]::new);
    }

    /** Appends a row. Each component that the source row has keeps its value and its age; the others are new. */
    int append(long entity, @Nullable Chunk source, int sourceRow) {
        int row = size;
        // A row that is disabled or enabled counts as new. That spares every reader a tracker for coming to match.
        boolean switched = source != null && source.archetype.disabled != archetype.disabled;
        for (RowChanges changes : tracked) {
            RowChanges from = source == null || switched ? null : changes.tracker.in(source.index);
            changes.beforeResizingRows();
            if (from != null) {
                changes.fill(row, from.versionOf(sourceRow));
            } else if (source != null || changes.tracker.component != null) {
                // A new entity need not be noted for a filter, since all its components are.
                changes.fill(row, RowChanges.PENDING);
            }
        }
        setSize(row + 1);
        peak = Math.max(peak, size);
        entities[row] = entity;
        for (Column column : dataColumns) {
            Column from = source == null ? null : column.component.columnIn(source.index);
            if (from == null) {
                column.clearRow(row);
            } else {
                column.copyRow(row, from, sourceRow);
            }
        }
        return row;
    }

    /** Removes a row by moving the last one into it. Returns the entity that moved, or none. */
    long removeRow(int row) {
        int last = size - 1;
        for (RowChanges changes : tracked) {
            changes.remove(row, last);
        }
        if (row != last) {
            for (Column column : dataColumns) {
                column.copyRow(row, column, last);
            }
        }
        for (Column column : objectColumns) {
            column.clearRow(last);
        }
        setSize(last);
        long moved = row == last ? Entity.NONE : entities[last];
        entities[last] = Entity.NONE;
        entities[row] = moved;
        return moved;
    }

    /** Has every reader of changes see a row as one that has just come. */
    void markNew(int row) {
        for (RowChanges changes : tracked) {
            changes.fill(row, RowChanges.PENDING);
        }
    }

    void setSize(int rows) {
        size = rows;
        allRows.size = rows;
    }

    /** Enters the columns under the chunk's index. */
    void register() {
        for (Column column : columns) {
            column.component.setColumn(index, column);
        }
    }

    /** Drops an empty chunk, and all that is held under its index. */
    void release() {
        released = true;
        for (Column column : columns) {
            column.component.setColumn(index, null);
        }
        for (RowChanges changes : tracked) {
            changes.tracker.forget(index);
        }
    }
}
