package dev.orrery.ecs;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * In which chunks something has changed, and when. It covers the chunks that have a component, or those that match a
 * filter. A row changes when it moves in from a chunk that is not covered; for a component, also when it is created or
 * written.
 */
final class ChangeTracker {
    /*
     * All of it is kept by chunk index, in arrays, so that a reader finds a thousand changed chunks without touching one
     * of them. That part of a read is serial; the rest can be left to whichever thread visits the chunk.
     */

    final @Nullable ComponentType<?> component;
    final @Nullable Filter filter;
    /** For a filter: an object that only its readers hold, so that tracking ends with the last of them. */
    WeakReference<Object> lease = new WeakReference<>(null);

    /** The chunks, and the blocks of 64 chunks, that have changed since the last update. Many writers may set them. */
    byte[] marked = new byte[0];

    boolean[] markedBlocks = new boolean[0];
    boolean anyMarked;

    private final AtomicLong clock;

    private @Nullable RowChanges[] byChunk = new RowChanges[0];

    /** For each chunk, and for each block, a version that none of its rows is newer than. */
    private long[] versions = new long[0];

    private long[] blockVersions = new long[0];

    private long newest;
    /** The newest version whose folding was left to the threads that visit. */
    private long newestDeferred;

    ChangeTracker(AtomicLong clock, @Nullable ComponentType<?> component, @Nullable Filter filter) {
        this.clock = clock;
        this.component = component;
        this.filter = filter;
    }

    /** Starts tracking a chunk, if it is covered. No writer runs. */
    void adopt(Chunk chunk) {
        Column column = component == null ? null : chunk.columnOrNull(component);
        if (column == null && (filter == null || !filter.matches(chunk.archetype))) {
            return;
        }
        int block = chunk.index() >> 6;
        if (block >= blockVersions.length) {
            resize(block + block / 2 + 1);
        }
        RowChanges changes = new RowChanges(this, chunk);
        chunk.track(changes);
        byChunk[chunk.index()] = changes;
        if (column != null) {
            column.changes = changes;
        }
    }

    void trim(int chunkLimit) {
        if (Storage.isOversized(versions.length, chunkLimit)) {
            resize(Rows.wordsFor(chunkLimit));
        }
    }

    private void resize(int blocks) {
        byChunk = Arrays.copyOf(byChunk, blocks << 6);
        marked = Arrays.copyOf(marked, blocks << 6);
        versions = Arrays.copyOf(versions, blocks << 6);
        markedBlocks = Arrays.copyOf(markedBlocks, blocks);
        blockVersions = Arrays.copyOf(blockVersions, blocks);
    }

    /** Returns null for a chunk that is not covered. */
    @Nullable
    RowChanges in(int chunk) {
        return chunk < byChunk.length ? byChunk[chunk] : null;
    }

    /**
     * Gives all marked chunks a version, and folds them unless told to defer that. Returns whether a reader at the
     * cursor may meet a chunk that is not folded. The caller has read access, so no writer runs. Of several readers the
     * first does the work, and the others find no marks; so each may read the result after leaving the lock.
     */
    synchronized boolean update(long cursor, boolean defer, int chunkLimit) {
        if (anyMarked) {
            anyMarked = false;
            newest = clock.incrementAndGet();
            newestDeferred = defer ? newest : newestDeferred;
            for (int block = 0; block < markedBlocks.length; block++) {
                long bits = markedBlocks[block] ? Marks.take(marked, block, chunkLimit) : 0;
                markedBlocks[block] = false;
                for (; bits != 0; bits &= bits - 1) {
                    int chunk = (block << 6) + Long.numberOfTrailingZeros(bits);
                    raise(chunk, newest);
                    if (!defer) {
                        Objects.requireNonNull(byChunk[chunk]).fold();
                    }
                }
            }
        }
        return newestDeferred > cursor;
    }

    synchronized boolean hasChangesAfter(long cursor) {
        return newest > cursor || anyMarked;
    }

    /** Returns the bits of those chunks of a block that may have a row newer than a version. */
    long chunksAfter(long cursor, int block, int chunkLimit) {
        long chunks = 0;
        if (block < blockVersions.length && blockVersions[block] > cursor) {
            for (int chunk = block << 6; chunk < Math.min((block + 1) << 6, chunkLimit); chunk++) {
                chunks |= ((cursor - versions[chunk]) >>> 63) << chunk;
            }
        }
        return chunks;
    }

    long versionOf(int chunk) {
        return versions[chunk];
    }

    /** Notes that a chunk has a row of that version. */
    void raise(int chunk, long version) {
        if (versions[chunk] < version) {
            versions[chunk] = version;
            blockVersions[chunk >> 6] = Math.max(blockVersions[chunk >> 6], version);
        }
    }

    /** Forgets a released chunk, whose index another may get. */
    void forget(int chunk) {
        byChunk[chunk] = null;
        versions[chunk] = 0;
        marked[chunk] = 0;
    }
}
