package dev.orrery.ecs;

import dev.orrery.ecs.internal.AccessGuard;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One component's data for the rows of one chunk. Extend it for a layout of your own: a setter calls
 * {@link #markChanged(int)} before it writes, and a getter calls {@link #checkRow}.
 *
 * <p><b>Threads.</b> Any number of threads may read, and may write different rows at once. The world calls the methods
 * that a subclass overrides, from the thread that changes structure.
 *
 * <p>Get a column from its chunk or world in each job or visit, since rows move when structure changes. The right to
 * read is checked then. The right to write is checked by every setter, whoever fetched the column.
 *
 * <p><b>Errors.</b> A row outside the chunk throws {@link IndexOutOfBoundsException}, and a setter throws
 * {@link IllegalStateException} if the caller may only read. {@link #copyRow} and {@link #clearRow} run in the middle
 * of a move: if one throws, the world refuses all further use.
 */
public abstract class Column {
    /*
     * A setter must know for which system its thread works now, and finding that out costs more than the write. But a
     * visit in a job belongs to one system from start to end. So a thread that asks for writing during one is
     * noted here until the visit ends, and its setters need only compare. A thread acts only on finding itself, and
     * only it stores itself, so a race between visitors can cost a full check and nothing else. A visit in a system's
     * update is not noted: it may wait, and its thread then works for others.
     */

    @SuppressWarnings("NullAway.Init") // Set by attach, before a user sees the column.
    Chunk chunk;

    @SuppressWarnings("NullAway.Init")
    ComponentState component;

    @SuppressWarnings("NullAway.Init")
    private AccessGuard guard;

    @Nullable
    Thread writer;

    /** Null until somebody reads the component's changes. */
    @Nullable
    RowChanges changes;

    /** What a read through the public form of an owned type returns. */
    Column published = this;

    private boolean readOnly;
    private int capacity;

    /** Creates a column with no capacity. */
    protected Column() {}

    /** Gives the storage room for that many rows, keeping their values. It only grows, unless {@link #canShrink()}. */
    protected abstract void resize(int capacity);

    /**
     * Returns whether {@link #resize} also takes a smaller capacity, which still holds all rows. The world then gives
     * back the memory of a chunk that has lost most of its rows, and not only of an empty one. The default is false.
     */
    protected boolean canShrink() {
        return false;
    }

    /** Overwrites a row with one from a column of the same type, which may be this one. It must not mark the row. */
    protected abstract void copyRow(int row, Column source, int sourceRow);

    /** Gives a row the value of a new component. It is also called for vacated rows, to let go of objects. */
    protected abstract void clearRow(int row);

    /** Returns whether vacated rows must be cleared. The default is true; a column of plain numbers is faster without. */
    protected boolean holdsObjects() {
        return true;
    }

    /**
     * Called for a row that {@link World#copyFrom} has just copied from another entity. Pass the entities that it
     * refers to through {@code remap}, and duplicate what two entities must not share. The default does nothing.
     * If it throws, the copying fails, and the row is {@linkplain #clearRow cleared} before any hook sees it, so that
     * none releases what belongs to the original.
     */
    protected void afterDuplicate(int row, LongUnaryOperator remap) {}

    /**
     * Copies the rows {@code from} up to {@code to} into or out of a snapshot, from the same rows of a column of the same
     * type. The two must then share nothing that can change. The default calls {@link #copyRow}; but snapshots refuse a
     * column that overrides {@link #afterDuplicate} and not this, since its rows may share such things.
     */
    protected void copyState(Column source, int from, int to) {
        for (int row = from; row < to; row++) {
            copyRow(row, source, row);
        }
    }

    /** Adds a row's values to a digest. The default throws {@link IllegalStateException}, which names the component. */
    protected void digest(int row, Digest digest) {
        throw refusal("digest", "its column does not say what it holds. Override Column.digest()");
    }

    final boolean isInSnapshots() {
        return component.type.role.isCopied() && !(this instanceof TagColumn);
    }

    /** Returns whether a row can change with no mark, so that snapshots must copy all. */
    boolean changesUnmarked() {
        return false;
    }

    void checkCopyable() {
        if (!component.isCopyable) {
            if (overrides("afterDuplicate", int.class, LongUnaryOperator.class)
                    && !overrides("copyState", Column.class, int.class, int.class)) {
                throw refusal("copy", "its column overrides afterDuplicate(). Override Column.copyState() too");
            }
            component.isCopyable = true;
        }
    }

    private boolean overrides(String name, Class<?>... parameters) {
        for (Class<?> type = getClass(); type != Column.class; type = type.getSuperclass()) {
            if (Arrays.stream(type.getDeclaredMethods())
                    .anyMatch(method ->
                            method.getName().equals(name) && Arrays.equals(method.getParameterTypes(), parameters))) {
                return true;
            }
        }
        return false;
    }

    final IllegalStateException refusal(String verb, String reason) {
        return new IllegalStateException(
                "Cannot " + verb + " " + component.type + ": " + reason + ", or mark the type with asTransient().");
    }

    /** Returns the number of rows. */
    public final int size() {
        return chunk.size();
    }

    /** Returns the entity in a row. */
    public final long entity(int row) {
        return chunk.entity(row);
    }

    /** Returns the row, or throws {@link IndexOutOfBoundsException} if the chunk has no such row. */
    protected final int checkRow(int row) {
        return Objects.checkIndex(row, size());
    }

    /**
     * Checks the row and the caller's write access, and marks the row as changed.
     *
     * @throws IllegalStateException if the caller may not write the component
     */
    protected final void markChanged(int row) {
        checkRow(row);
        RowChanges tracked = checkWrite();
        if (tracked != null) {
            tracked.mark(row);
        }
    }

    /** As {@link #markChanged(int)}, for {@code count} rows from {@code row} on. */
    protected final void markChanged(int row, int count) {
        Objects.checkFromIndexSize(row, count, size());
        checkCaller();
        RowChanges tracked = changes;
        if (tracked != null && count > 0) {
            tracked.markRange(row, count);
        }
    }

    /** As {@link #markChanged(int)}, for the rows whose bits are set, in the form of {@link Rows#copyTo}. */
    protected final void markChanged(long[] rows) {
        int words = rows.length;
        while (words > 0 && rows[words - 1] == 0) {
            words--;
        }
        if (words > 0) {
            checkRow((words << 6) - 1 - Long.numberOfLeadingZeros(rows[words - 1]));
        }
        checkCaller();
        RowChanges tracked = changes;
        if (tracked != null && words > 0) {
            tracked.markBits(rows, words);
        }
    }

    /** For single rows alone. While nothing takes its call, the compiler can lift all of it out of a loop of setters. */
    @SuppressWarnings("ReferenceEquality")
    private @Nullable RowChanges checkWrite() {
        if (readOnly
                || (guard.isClosed() && writer != Thread.currentThread() && !guard.mayUpdateWrite(component.number))) {
            checkCaller();
        }
        return changes;
    }

    private void checkCaller() {
        if (readOnly) {
            throw new IllegalStateException(component.type.ownedMessage());
        }
        component.checkWrite();
    }

    final void setCapacity(int rows) {
        if (rows == capacity || (rows < capacity && !canShrink())) {
            return;
        }
        resize(rows);
        // These classes hold nothing but an array, which only resizing replaces. So a shallow copy is a live view.
        if (component.type.owned && (this instanceof PackedColumn || this instanceof ObjectColumn)) {
            try {
                published = (Column) clone();
                published.readOnly = true;
            } catch (CloneNotSupportedException impossible) {
                throw new AssertionError(impossible);
            }
        }
        capacity = rows;
    }

    final ComponentType<?> type() {
        return component.type;
    }

    final void attach(Chunk chunk, ComponentState component) {
        if (this.chunk != null) {
            throw new IllegalStateException(
                    "The factory of " + component.type + " must return a new column each time.");
        }
        this.chunk = chunk;
        this.component = component;
        guard = component.guard;
    }

    /** Returns the entity if a column may store it: a placeholder means nothing outside commands. */
    static long checkStorable(long entity) {
        if (entity < 0) {
            throw new IllegalArgumentException("Cannot store " + Entity.toString(entity)
                    + ", which only commands understand. Use CommandBuffer.setEntity instead.");
        }
        return entity;
    }
}
