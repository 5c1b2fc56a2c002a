package dev.orrery.ecs;

import java.util.Arrays;
import java.util.function.LongConsumer;

/** Tells apart the entities that got the same id on different branches of a world's history. */
final class Births {
    /*
     * Each restore begins a branch. An entity is stamped with the branch on which it was made, by the first snapshot or
     * restore that meets it, so creating one costs nothing more. A stamp is the entity's generation, and below it the branch.
     */

    private final Storage storage;
    private final ArrayChanges<long[]> changes = new ArrayChanges<>(long[]::new);
    private long[] stamps = {};
    private int branch;

    // For each chunk, its row version and its size when it was last stamped.
    private long[] rowVersions = {};
    private int[] sizes = {};

    Births(Storage storage) {
        this.storage = storage;
    }

    ArrayChanges.Copy<long[]> newCopy() {
        return changes.newCopy();
    }

    void save(ArrayChanges.Copy<long[]> into) {
        stampNew();
        changes.save(stamps, into);
    }

    /** Finds the living entities whose id has named another one on a snapshot's branch, which may have died there. */
    void findNamesakes(ArrayChanges.Copy<long[]> in, LongConsumer found) {
        stampNew();
        long[] saved = in.array;
        int end = Math.min(saved.length, stamps.length);
        for (int at = changes.nextChanged(in, 0, end); at < end; at = changes.nextChanged(in, at + 1, end)) {
            if (saved[at] != stamps[at] && saved[at] >>> 32 == stamps[at] >>> 32) {
                long entity = stamps[at] >>> 32 << 32 | at;
                if (storage.entities.isAlive(entity)) {
                    found.accept(entity);
                }
            }
        }
    }

    /** Until the stamps are restored, returns whether an id that is alive on both sides names two entities. */
    boolean differs(long entity, ArrayChanges.Copy<long[]> in) {
        return stamps[Entity.index(entity)] != in.array[Entity.index(entity)];
    }

    void restore(ArrayChanges.Copy<long[]> from) {
        stamps = changes.restore(stamps, from);
        branch++;
    }

    private void stampNew() {
        if (stamps.length < storage.entities.indexLimit()) {
            stamps = Arrays.copyOf(stamps, storage.entities.indexLimit());
        }
        if (sizes.length < storage.chunkLimit()) {
            resizeForChunks();
        }
        for (int index = 0; index < storage.chunkLimit(); index++) {
            Chunk chunk = storage.chunkOrNull(index);
            if (chunk != null) {
                stamp(chunk, rowVersions[index] == chunk.rowVersion ? sizes[index] : 0);
                rowVersions[index] = chunk.rowVersion;
                sizes[index] = chunk.size();
            }
        }
    }

    private void stamp(Chunk chunk, int from) {
        for (int row = from; row < chunk.size(); row++) {
            long entity = chunk.entities[row];
            int index = Entity.index(entity);
            if (stamps[index] >>> 32 != entity >>> 32) {
                changes.mark(index);
                stamps[index] = entity >>> 32 << 32 | Integer.toUnsignedLong(branch);
            }
        }
    }

    private void resizeForChunks() {
        rowVersions = Arrays.copyOf(rowVersions, 2 * storage.chunkLimit());
        sizes = Arrays.copyOf(sizes, rowVersions.length);
    }

    void trim() {
        if (stamps.length > 2L * storage.entities.indexLimit()) {
            stamps = Arrays.copyOf(stamps, storage.entities.indexLimit());
            changes.markAll();
        }
        if (Storage.isOversized(sizes.length, storage.chunkLimit())) {
            resizeForChunks();
        }
    }
}
