package dev.orrery.ecs;

import dev.orrery.ecs.internal.AccessGuard;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A world's tables and chunks, and the moving of rows between them. It checks nothing and calls no hooks. */
final class Storage {
    /** Empty chunks are kept for reuse until there are this many, plus a quarter of all chunks. */
    private static final int SPARE_CHUNKS = 64;

    private static final Comparator<Chunk> LAST_FIRST =
            Comparator.comparingInt(Chunk::index).reversed();

    final Entities entities;
    /** The key that {@link #table()} looks up. */
    final TableKey probe = new TableKey();

    /** Grows whenever a row is added, moved or removed. */
    long rowVersion;
    /** Grows whenever a chunk gets its first row or loses its last. */
    long chunkVersion;
    /** Grows whenever chunks are dropped. */
    long releaseVersion;

    private final AccessGuard guard;
    private final Components components;
    private final HashMap<TableKey, Table> tables = new HashMap<>();
    private final HashMap<TableKey, Archetype> archetypes = new HashMap<>();
    private final ArrayList<Table> toPack = new ArrayList<>();
    private @Nullable Chunk[] chunks = new Chunk[16];
    private int chunkLimit;
    /** No index below this is free. */
    private int firstFreeIndex;

    private int chunkCount;
    private int emptyChunks;

    Storage(AccessGuard guard, Components components, int entityLimit) {
        this.guard = guard;
        this.components = components;
        entities = new Entities(entityLimit);
    }

    int chunkLimit() {
        return chunkLimit;
    }

    @Nullable
    Chunk chunkOrNull(int index) {
        return chunks[index];
    }

    Chunk chunkOf(long entity) {
        return Objects.requireNonNull(chunks[Entities.chunkIn(entities.locate(entity))]);
    }

    int rowOf(long entity) {
        return Entities.rowIn(entities.locate(entity));
    }

    Table table() {
        Table table = tables.get(probe);
        if (table == null) {
            table = new Table(new TableKey(probe), archetype());
            tables.put(table.key, table);
        }
        return table;
    }

    private Archetype archetype() {
        TableKey key = new TableKey(probe);
        for (int i = 0; i < key.size(); i++) {
            key.setPartition(i, 0);
        }
        return archetypes.computeIfAbsent(key, ids -> {
            ComponentState[] states = new ComponentState[ids.size()];
            Arrays.setAll(states, i -> components.byId(ids.id(i)));
            return new Archetype(states);
        });
    }

    long create(Table table) {
        entities.checkRoomFor(1);
        Chunk chunk = chunkWithRoom(table);
        long entity = entities.allocate();
        append(entity, chunk, null, 0);
        return entity;
    }

    void move(long entity, Table table) {
        Chunk source = chunkOf(entity);
        if (source.table != table) {
            move(source, rowOf(entity), chunkWithRoom(table));
        }
    }

    void destroy(long entity) {
        vacate(chunkOf(entity), rowOf(entity));
        entities.free(entity);
    }

    private void move(Chunk source, int row, Chunk target) {
        append(source.entity(row), target, source, row);
        vacate(source, row);
    }

    /** All that can fail, a user's factory or an allocation, happens here, before any row is touched. */
    Chunk chunkWithRoom(Table table) {
        if (table.open.isEmpty()) {
            while (firstFreeIndex < chunkLimit && chunks[firstFreeIndex] != null) {
                firstFreeIndex++;
            }
            if (firstFreeIndex == chunks.length) {
                chunks = Arrays.copyOf(chunks, chunks.length * 2);
            }
            // A table's first chunk starts small, since many tables hold only a few rows.
            Chunk chunk = new Chunk(guard, table, firstFreeIndex, table.chunks.isEmpty() ? 1 : Chunk.MAX_ROWS);
            chunks[chunk.index()] = chunk;
            chunkLimit = Math.max(chunkLimit, chunk.index() + 1);
            chunkCount++;
            emptyChunks++;
            table.chunks.add(chunk);
            table.open.add(chunk);
        }
        Chunk chunk = table.open.get(table.open.size() - 1);
        chunk.makeRoom();
        return chunk;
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
        rowVersion++;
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

    /** Gives memory back after many removals. */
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
    }

    /** Fills the table's open chunks in storage order, each from the ones after it, so that neighbours stay near. */
    private void pack(Table table) {
        ArrayList<Chunk> open = table.open;
        open.sort(LAST_FIRST);
        for (int source = open.size() - 2; source >= 0; source--) {
            Chunk from = open.get(source);
            while (source < open.size() - 1 && from.size() > 0) {
                move(from, from.size() - 1, chunkWithRoom(table));
            }
        }
    }

    private void releaseEmptyChunks() {
        for (int index = 0; index < chunkLimit; index++) {
            Chunk chunk = chunks[index];
            if (chunk != null && chunk.size() == 0) {
                chunk.release();
                chunks[index] = null;
                firstFreeIndex = Math.min(firstFreeIndex, index);
            }
        }
        tables.values().removeIf(table -> {
            table.chunks.removeIf(chunk -> chunk.size() == 0);
            table.open.removeIf(chunk -> chunk.size() == 0);
            table.dropped = table.chunks.isEmpty();
            return table.dropped;
        });
        while (chunkLimit > 0 && chunks[chunkLimit - 1] == null) {
            chunkLimit--;
        }
        chunkCount -= emptyChunks;
        emptyChunks = 0;
        releaseVersion++;
        chunkVersion++;
    }
}
