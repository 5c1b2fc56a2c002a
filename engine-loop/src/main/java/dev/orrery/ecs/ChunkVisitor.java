package dev.orrery.ecs;

/** What a query runs for each chunk. */
@FunctionalInterface
public interface ChunkVisitor {
    /** Visits a chunk, of which at least one row is selected. It must not change the world's structure. */
    void visit(Chunk chunk, Rows rows);
}
