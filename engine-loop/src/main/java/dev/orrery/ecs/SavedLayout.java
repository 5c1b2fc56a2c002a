package dev.orrery.ecs;

import java.util.ArrayList;
import java.util.Arrays;

/** What decides where the next rows go: the order of each table's open chunks, and the tables that wait for packing. */
final class SavedLayout {
    private final ArrayList<TableKey> toPack = new ArrayList<>();
    private int[] open = {};
    private int openCount;

    void save(Storage storage) {
        if (open.length < storage.chunkLimit()) {
            open = Arrays.copyOf(open, 2 * storage.chunkLimit());
        }
        openCount = 0;
        for (int index = 0; index < storage.chunkLimit(); index++) {
            Chunk chunk = storage.chunkOrNull(index);
            if (chunk != null && !chunk.table.open.isEmpty() && chunk.table.open.get(0) == chunk) {
                for (int i = 0; i < chunk.table.open.size(); i++) {
                    open[openCount++] = chunk.table.open.get(i).index();
                }
            }
        }
        toPack.clear();
        for (int i = 0; i < storage.toPack.size(); i++) {
            toPack.add(storage.toPack.get(i).key);
        }
    }

    /** Empties the tables' books, before chunks are replaced. */
    static void forget(Storage storage) {
        for (int index = 0; index < storage.chunkLimit(); index++) {
            Chunk chunk = storage.chunkOrNull(index);
            if (chunk != null) {
                Table table = chunk.table;
                table.open.clear();
                table.rows = 0;
                table.chunks = 0;
                table.occupiedChunks = 0;
                table.queuedForPacking = false;
            }
        }
        storage.toPack.clear();
    }

    /** Writes them anew, once the chunks are back. */
    void restore(Storage storage) {
        storage.recount();
        for (int i = 0; i < openCount; i++) {
            Chunk chunk = storage.chunk(open[i]);
            chunk.table.open.add(chunk);
        }
        for (int i = 0; i < toPack.size(); i++) {
            storage.probe.set(toPack.get(i));
            Table table = storage.table();
            table.queuedForPacking = true;
            storage.toPack.add(table);
        }
    }
}
