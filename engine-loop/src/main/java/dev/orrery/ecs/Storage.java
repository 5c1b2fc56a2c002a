package dev.orrery.ecs;

import dev.orrery.ecs.internal.AccessGuard;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A world's tables and chunks, and the moving of rows between them. It checks nothing and calls no hooks. */
final class Storage {
    /*
     * Memory goes back in two steps. Tidying follows structural changes alone, and may move rows and free indices.
     * Trimming follows time, and only makes arrays smaller. So neither ids nor storage order depend on the frame rate.
     *
     * What is thrown while rows are half moved cannot be undone, and stops the world.
     */

    /** A chunk of up to this many rows is not worth shrinking. */
    private static final int SMALL_CHUNK = 16;

    /** Empty chunks are kept for reuse until there are this many, plus a quarter of all chunks. */
    private static final int SPARE_CHUNKS = 64;

    private static final Comparator<Chunk> LAST_FIRST =
            Comparator.comparingInt(Chunk::index).reversed();

    final Entities entities;
    final Trackers trackers;
    final Tables tables;
    /** The key that {@link #table()} looks up. */
    final TableKey probe = new TableKey();

    /** Grows whenever a row is added, moved or removed. */
    long rowVersion;
    /** Grows whenever a chunk gets its first row or loses its last. */
    long chunkVersion;

    private final AccessGuard guard;
    private final Components components;
    final ArrayList<Table> toPack = new ArrayList<>();
    private @Nullable Chunk[] chunks = new Chunk[16];
    private int chunkLimit;
    /** No index below this is free. */
    private int firstFreeIndex;

    private int chunkCount;
    private int emptyChunks;
    /** The row version of the last trim, if that left every chunk with nothing to give back later. */
    private long trimmedAt;

    Storage(AccessGuard guard, Components components, long firstVersion, int entityLimit) {
        this.guard = guard;
        this.components = components;
        entities = new Entities(guard, entityLimit);
        trackers = new Trackers(this, firstVersion);
        tables = new Tables(components, probe);
    }

    /** Returns whether an array by chunk index is worth replacing with a shorter one. */
    static boolean isOversized(int length, int chunkLimit) {
        return length > 256 + 4 * chunkLimit;
    }

    /** Makes the world refuse all further use, since a change was cut short, and returns the cause for throwing. */
    <T extends Throwable> T stop(T cause) {
        guard.stop(cause);
        entities.stop();
        return cause;
    }

    int chunkLimit() {
        return chunkLimit;
    }

    @Nullable
    Chunk chunkOrNull(int index) {
        return chunks[index];
    }

    Chunk chunk(int index) {
        return Objects.requireNonNull(chunks[index]);
    }

    void changeAllChunks(Consumer<Chunk> change) {
        try {
            for (int index = 0; index < chunkLimit; index++) {
                if (chunks[index] != null) {
                    change.accept(chunk(index));
                }
            }
        } catch (Error failure) {
            throw stop(failure);
        }
    }

    Chunk chunkOf(long entity) {
        return chunk(Entities.chunkIn(entities.locate(entity)));
    }

    int rowOf(long entity) {
        return Entities.rowIn(entities.locate(entity));
    }

    Table table() {
        return tables.probed();
    }

    long create(Table table) {
        entities.checkRoomFor(1);
        Chunk chunk = chunkWithRoom(table);
        long entity = entities.allocate();
        try {
            append(entity, chunk, null, 0);
        } catch (Throwable failure) {
            stop(failure);
            throw failure;
        }
        return entity;
    }

    void move(long entity, Table table) {
        long entry = entities.locate(entity);
        move(entity, chunk(Entities.chunkIn(entry)), Entities.rowIn(entry), chunkWithRoom(table));
    }

    void destroy(long entity) {
        long entry = entities.locate(entity);
        try {
            vacate(chunk(Entities.chunkIn(entry)), Entities.rowIn(entry));
            entities.free(entity);
        } catch (Throwable failure) {
            stop(failure);
            throw failure;
        }
    }

    private void move(long entity, Chunk source, int row, Chunk target) {
        try {
            append(entity, target, source, row);
            vacate(source, row);
        } catch (Throwable failure) {
            stop(failure);
            throw failure;
        }
    }

    /** What is likely to fail, a user's factory or a large allocation, happens here, before any row is touched. */
    Chunk chunkWithRoom(Table table) {
        if (table.open.isEmpty()) {
            addChunk(table);
        }
        Chunk chunk = table.open.get(table.open.size() - 1);
        chunk.makeRoom();
        return chunk;
    }

    private void addChunk(Table table) {
        while (firstFreeIndex < chunkLimit && chunks[firstFreeIndex] != null) {
            firstFreeIndex++;
        }
        if (firstFreeIndex == chunks.length) {
            chunks = Arrays.copyOf(chunks, chunks.length * 2);
        }
        // A table's first chunk starts small, since many tables hold only a few rows.
        Chunk chunk = new Chunk(components, table, firstFreeIndex, table.chunks == 0 ? 1 : Chunk.MAX_ROWS);
        try {
            register(chunk);
            chunkLimit = Math.max(chunkLimit, chunk.index() + 1);
            chunkCount++;
            emptyChunks++;
            table.chunks++;
            table.open.add(chunk);
        } catch (Error failure) {
            throw stop(failure);
        }
    }

    private void register(Chunk chunk) {
        chunks[chunk.index()] = chunk;
        chunk.rowVersion = rowVersion;
        chunk.register();
        trackers.adopt(chunk);
    }

    /** The chunk is the last open one of its table. */
    private void append(long entity, Chunk chunk, @Nullable Chunk source, int sourceRow) {
        Table table = chunk.table;
        entities.setRow(entity, chunk, chunk.append(entity, source, sourceRow));
        table.rows++;
        rowVersion++;
        if (chunk.size() == 1) {
            table.occupiedChunks++;
            emptyChunks--;
            chunkVersion++;
        }
        if (chunk.size() == Chunk.MAX_ROWS) {
            table.open.remove(table.open.size() - 1);
        }
    }

    private void vacate(Chunk chunk, int row) {
        Table table = chunk.table;
        if (chunk.size() == Chunk.MAX_ROWS) {
            table.open.add(chunk);
        }
        long moved = chunk.removeRow(row);
        if (moved != Entity.NONE) {
            entities.setRow(moved, chunk, row);
        }
        table.rows--;
        chunk.rowVersion = ++rowVersion;
        if (chunk.size() == 0) {
            table.occupiedChunks--;
            emptyChunks++;
            chunkVersion++;
        }
        if (!table.queuedForPacking && table.isSparse()) {
            table.queuedForPacking = true;
            toPack.add(table);
        }
    }

    /** Packs rows and ids, and drops chunks, after many removals. */
    void tidy() {
        for (int i = 0; i < toPack.size(); i++) {
            Table table = toPack.get(i);
            if (table.isSparse()) {
                pack(table);
            }
            table.queuedForPacking = false;
        }
        toPack.clear();
        if (emptyChunks > SPARE_CHUNKS + chunkCount / 4) {
            releaseEmptyChunks();
        }
        entities.tidy();
    }

    /** Fills the table's open chunks in storage order, each from the ones after it, so that neighbours stay near. */
    private void pack(Table table) {
        ArrayList<Chunk> open = table.open;
        open.sort(LAST_FIRST);
        for (int source = open.size() - 2; source >= 0; source--) {
            Chunk from = open.get(source);
            while (source < open.size() - 1 && from.size() > 0) {
                move(from.entity(from.size() - 1), from, from.size() - 1, chunkWithRoom(table));
            }
        }
    }

    private void releaseEmptyChunks() {
        for (int index = 0; index < chunkLimit; index++) {
            Chunk chunk = chunks[index];
            if (chunk != null && chunk.size() == 0) {
                chunk.release();
                chunk.table.chunks--;
                chunks[index] = null;
                firstFreeIndex = Math.min(firstFreeIndex, index);
            }
        }
        tables.dropUnused();
        toPack.trimToSize();
        while (chunkLimit > 0 && chunks[chunkLimit - 1] == null) {
            chunkLimit--;
        }
        chunkCount -= emptyChunks;
        emptyChunks = 0;
        chunkVersion++;
    }

    /** For a restore: drops the chunk at an index with its rows, and puts an empty one of a table there, or none. */
    void replace(int index, @Nullable TableKey key) {
        if (index >= chunks.length) {
            chunks = Arrays.copyOf(chunks, 2 * index);
        }
        Chunk old = chunks[index];
        rowVersion++;
        chunkVersion++;
        if (old != null) {
            while (old.size() > 0) {
                old.removeRow(old.size() - 1);
            }
            old.rowVersion = rowVersion;
            old.release();
            chunks[index] = null;
        }
        if (key != null) {
            probe.set(key);
            register(new Chunk(components, table(), index, 1));
            chunkLimit = Math.max(chunkLimit, index + 1);
        }
    }

    /** For a restore: counts the chunks and rows into tables whose counts are zero. */
    void recount() {
        while (chunkLimit > 0 && chunks[chunkLimit - 1] == null) {
            chunkLimit--;
        }
        firstFreeIndex = 0;
        chunkCount = 0;
        emptyChunks = 0;
        for (int index = 0; index < chunkLimit; index++) {
            Chunk chunk = chunks[index];
            if (chunk != null) {
                chunkCount++;
                emptyChunks += chunk.size() == 0 ? 1 : 0;
                chunk.table.chunks++;
                chunk.table.occupiedChunks += chunk.size() == 0 ? 0 : 1;
                chunk.table.rows += chunk.size();
            }
        }
    }

    /** Gives back the room that has not been used since the last call. */
    void trim() {
        boolean settled = true;
        for (int index = 0; trimmedAt != rowVersion && index < chunkLimit; index++) {
            Chunk chunk = chunks[index];
            if (chunk != null) {
                int peak = chunk.peak;
                chunk.peak = chunk.size();
                settled &= peak == chunk.size();
                shrink(chunk, peak);
            }
        }
        trimmedAt = settled ? rowVersion : -1;
        if (isOversized(chunks.length, chunkLimit)) {
            chunks = Arrays.copyOf(chunks, chunkLimit + 16);
        }
        entities.trim();
        components.trim(chunkLimit);
        trackers.trim();
    }

    private void shrink(Chunk chunk, int peak) {
        if (chunk.capacity() <= Math.max(SMALL_CHUNK, 4 * peak)) {
            return;
        }
        Table table = chunk.table;
        if (peak == 0) {
            // Not every column can shrink, but any can be replaced while it is empty.
            Chunk small = new Chunk(components, table, chunk.index(), 1);
            chunk.release();
            register(small);
            table.open.set(table.open.lastIndexOf(chunk), small);
            chunkVersion++;
        } else if (table.rows < Chunk.MAX_ROWS) {
            // A larger table is kept dense by packing, and its last chunk may fill at any time.
            chunk.resize(2 * Integer.highestOneBit(peak));
        }
    }
}
