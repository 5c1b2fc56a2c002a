package dev.orrery.ecs;

import java.util.ArrayList;

/** The chunks of the entities that have the same components and the same partition values. */
final class Table {
    final TableKey key;
    final Archetype archetype;
    final ArrayList<Chunk> chunks = new ArrayList<>(1);
    /** The chunks that are not full. New rows go to the last. */
    final ArrayList<Chunk> open = new ArrayList<>(1);

    int rows;
    int occupiedChunks;
    boolean queuedForPacking;
    boolean dropped;

    Table(TableKey key, Archetype archetype) {
        this.key = key;
        this.archetype = archetype;
    }

    /** Returns whether packing would free at least half of the chunks, which pays for moving the rows. */
    boolean isSparse() {
        return (long) (occupiedChunks - 1) * Chunk.MAX_ROWS > 2L * rows;
    }
}
