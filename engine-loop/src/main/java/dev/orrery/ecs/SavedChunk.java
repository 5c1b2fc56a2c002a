package dev.orrery.ecs;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One chunk of a snapshot, kept in a chunk that is in no world. */
final class SavedChunk {
    /*
     * A row is displaced if the world's chunk has another entity there, or none. It is copied whole. Of the other rows,
     * each column copies those that were written since the two were last equal.
     *
     * The columns that snapshots leave out get room only when a restore must carry a value to another row. Their rows are
     * blank at all other times.
     */

    final Chunk rows;

    /** By column: whether a copier has made a new object, whose original may then change with no mark. */
    private final boolean[] holdsCopies;

    private long rowVersion = -1;
    private int capacity;
    private int carryCapacity;

    SavedChunk(Components components, Chunk live) {
        rows = new Chunk(components, live.table, live.index(), 0);
        holdsCopies = new boolean[rows.archetype.components.length];
    }

    /** Returns whether a chunk of the world has the same components and partitions. */
    boolean fits(@Nullable Chunk live) {
        return live != null && (live.table == rows.table || live.table.key.equals(rows.table.key));
    }

    /** For a chunk that fits. False means only that the entities must be compared. */
    boolean hasRowsOf(Chunk live) {
        return rowVersion == live.rowVersion && rows.size() == live.size();
    }

    /** Sets the bits of one chunk's rows whose entity is not in that row of another. Returns whether there are any. */
    static boolean findDisplaced(Chunk chunk, @Nullable Chunk other, long[] mask) {
        int shared = other == null ? 0 : Math.min(chunk.size(), other.size());
        for (int word = 0; word < mask.length; word++) {
            mask[word] = Rows.fullWord(word, chunk.size()) & ~Rows.fullWord(word, shared);
        }
        boolean any = shared < chunk.size();
        for (int row = 0; other != null && row < shared; row++) {
            int same = Arrays.mismatch(chunk.entities, row, shared, other.entities, row, shared);
            if (same < 0) {
                break;
            }
            row += same;
            mask[row >> 6] |= 1L << row;
            any = true;
        }
        return any;
    }

    /** Returns the first row from a given one on whose bit is set, or -1. */
    static int next(long[] mask, int from) {
        int row = next(mask, from, 0);
        return row < Chunk.MAX_ROWS ? row : -1;
    }

    private static int next(long[] mask, int from, long flip) {
        for (int word = from >> 6; word < mask.length; word++) {
            long bits = (mask[word] ^ flip) & (word == from >> 6 ? -1L << from : -1L);
            if (bits != 0) {
                return word << 6 | Long.numberOfTrailingZeros(bits);
            }
        }
        return Chunk.MAX_ROWS;
    }

    void save(Chunk live, long since, long[] displaced, long[] mask) {
        fold(live, since);
        boolean moved = !hasRowsOf(live) && findDisplaced(live, rows, displaced);
        int before = rows.size();
        int size = live.size();
        if (capacity < size) {
            capacity = live.capacity();
            rows.entities = Arrays.copyOf(rows.entities, capacity);
        }
        if (moved) {
            System.arraycopy(live.entities, 0, rows.entities, 0, size);
        }
        rows.setSize(size);
        rowVersion = live.rowVersion;
        for (int c = 0; c < rows.archetype.components.length; c++) {
            Column source = live.column(c);
            if (source.isInSnapshots()) {
                Column target = rows.column(c);
                target.setCapacity(capacity);
                if (select(source, holdsCopies[c], since, moved ? displaced : null, size, mask)) {
                    copy(source, target, mask);
                    holdsCopies[c] = holdsCopies[c] || madeObjects(source, target, mask);
                }
                for (int row = size; row < before; row++) {
                    target.clearRow(row);
                }
            }
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean madeObjects(Column source, Column target, long[] mask) {
        if (source.changesUnmarked()
                && source instanceof ObjectColumn<?> originals
                && target instanceof ObjectColumn<?> copies) {
            for (int row = next(mask, 0); row >= 0; row = next(mask, row + 1)) {
                if (originals.get(row) != copies.get(row)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** For the marks that a failed reader has left. It must come before any new mark, which would get their old version. */
    private static void fold(Chunk live, long since) {
        for (int c = 0; c < live.archetype.components.length; c++) {
            Column column = live.column(c);
            RowChanges changes = writtenSince(column, since);
            if (changes != null && changes.tracker.marked[live.index()] == 0) {
                changes.foldShared();
            }
        }
    }

    /** Sets the bits of the rows that a column must copy, and returns false if there are none. */
    private static boolean select(
            Column live, boolean all, long since, long @Nullable [] displaced, int size, long[] mask) {
        List<ComponentType<?>> companions = live.type().companions;
        if (!all && displaced == null && companions.isEmpty() && writtenSince(live, since) == null) {
            return false;
        }
        for (int word = 0; word < mask.length; word++) {
            mask[word] = all ? -1L : displaced != null ? displaced[word] : 0;
        }
        for (int i = -1; i < companions.size(); i++) {
            RowChanges changes = writtenSince(i < 0 ? live : live.chunk.columnOrNull(companions.get(i)), since);
            if (changes != null) {
                changes.addRowsAfter(since, mask);
            }
        }
        long any = 0;
        for (int word = 0; word < mask.length; word++) {
            mask[word] &= Rows.fullWord(word, size);
            any |= mask[word];
        }
        return any != 0;
    }

    /** Returns a column's changes, or null if none is newer than a version. */
    static @Nullable RowChanges writtenSince(@Nullable Column column, long since) {
        RowChanges changes = column == null ? null : column.changes;
        return column != null && changes != null && changes.tracker.versionOf(column.chunk.index()) > since
                ? changes
                : null;
    }

    private static void copy(Column source, Column target, long[] mask) {
        for (int from = next(mask, 0), to; from >= 0; from = next(mask, to)) {
            to = next(mask, from, -1L);
            target.copyState(source, from, to);
        }
    }

    /** Keeps, until {@link #restore}, what snapshots leave out of an entity that is about to move to a row here. */
    void carry(int row, Chunk live, int liveRow) {
        for (int c = 0; c < rows.archetype.components.length; c++) {
            Column target = rows.column(c);
            Column source = target.type().role.isCopied() ? null : target.component.columnIn(live.index());
            if (source != null) {
                makeRoomToCarry();
                target.copyRow(row, source, liveRow);
            }
        }
    }

    private void makeRoomToCarry() {
        for (int c = 0; carryCapacity < capacity && c < rows.archetype.components.length; c++) {
            Column column = rows.column(c);
            if (!column.type().role.isCopied()) {
                column.setCapacity(capacity);
                for (int row = carryCapacity; row < capacity; row++) {
                    column.clearRow(row);
                }
            }
        }
        carryCapacity = capacity;
    }

    /** Makes a chunk that fits equal to this one, and marks the rows that it writes. */
    void restore(Chunk live, long since, Storage storage, long[] displaced, long[] mask) {
        fold(live, since);
        boolean moved = !hasRowsOf(live) && placeEntities(live, storage, displaced);
        for (int c = 0; c < rows.archetype.components.length; c++) {
            Column target = live.column(c);
            if (target.isInSnapshots()) {
                if (select(target, holdsCopies[c], since, moved ? displaced : null, rows.size(), mask)) {
                    copy(rows.column(c), target, mask);
                    if (target.changes != null) {
                        target.changes.markBits(mask, Rows.wordsFor(rows.size()));
                    }
                }
            } else if (moved) {
                unload(rows.column(c), target, displaced);
            }
        }
        for (int row = moved ? next(displaced, 0) : -1; row >= 0; row = next(displaced, row + 1)) {
            live.markNew(row);
        }
        rowVersion = live.rowVersion;
    }

    private boolean placeEntities(Chunk live, Storage storage, long[] displaced) {
        boolean moved = findDisplaced(rows, live, displaced);
        int size = rows.size();
        if (moved || size != live.size()) {
            live.rowVersion = ++storage.rowVersion;
            storage.chunkVersion += (size == 0) != (live.size() == 0) ? 1 : 0;
        }
        while (live.size() > size) {
            live.removeRow(live.size() - 1);
        }
        while (live.size() < size) {
            live.makeRoom();
            live.append(Entity.NONE, null, 0);
        }
        System.arraycopy(rows.entities, 0, live.entities, 0, size);
        return moved;
    }

    private void unload(Column carried, Column target, long[] displaced) {
        for (int row = next(displaced, 0); row >= 0; row = next(displaced, row + 1)) {
            target.clearRow(row);
            if (row < carryCapacity) {
                target.copyRow(row, carried, row);
                carried.clearRow(row);
            }
        }
    }
}
