package dev.orrery.ecs;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/** Which chunks one component has changed in, and when. It does nothing until somebody first reads changes. */
final class ChangeTracker {
    /*
     * All of it is kept by chunk index, in arrays, so that a reader finds a thousand changed chunks without touching one
     * of them. That part of a read is serial; the rest is done by whichever thread visits the chunk.
     */

    private final AtomicLong clock;

    /** A bit for each chunk that has been marked since the bits were last taken. */
    private AtomicLongArray marked = new AtomicLongArray(0);

    private volatile boolean anyMarked;

    /** For each chunk, a version that none of its rows is newer than. */
    private long[] versions = new long[0];

    /** The same for each 64 chunks. */
    private long[] blockVersions = new long[0];

    private boolean tracking;
    private long newest;

    ChangeTracker(AtomicLong clock) {
        this.clock = clock;
    }

    /** Starts tracking a new column, if changes are tracked at all. No writer runs. */
    void adopt(Column column, int capacity) {
        if (!tracking) {
            return;
        }
        int block = column.chunk.index() >> 6;
        if (block >= blockVersions.length) {
            blockVersions = Arrays.copyOf(blockVersions, block + block / 2 + 1);
            versions = Arrays.copyOf(versions, blockVersions.length << 6);
            AtomicLongArray grown = new AtomicLongArray(blockVersions.length);
            for (int word = 0; word < marked.length(); word++) {
                grown.setPlain(word, marked.getPlain(word));
            }
            marked = grown;
        }
        column.changes = new RowChanges(this, column, capacity);
    }

    /** Any number of writers may call this at once. */
    void mark(int chunk) {
        long word;
        do {
            word = marked.get(chunk >> 6);
        } while (!marked.compareAndSet(chunk >> 6, word, word | (1L << chunk)));
        if (!anyMarked) {
            anyMarked = true;
        }
    }

    /**
     * Gives all marked chunks a version. The caller has read access, so no writer runs. Of several readers the first
     * does the work, and the others find no marks; so each may read the result after leaving the lock.
     */
    synchronized void update(ComponentType<?> type, Storage storage) {
        if (!tracking) {
            tracking = true;
            for (int index = 0; index < storage.chunkLimit(); index++) {
                Chunk chunk = storage.chunkOrNull(index);
                Column column = chunk == null ? null : chunk.columnOrNull(type);
                if (column != null) {
                    adopt(column, column.chunk.capacity());
                }
            }
        }
        if (!anyMarked) {
            return;
        }
        anyMarked = false;
        newest = clock.incrementAndGet();
        for (int block = 0; block < blockVersions.length; block++) {
            for (long bits = marked.getPlain(block); bits != 0; bits &= bits - 1) {
                raise((block << 6) + Long.numberOfTrailingZeros(bits), newest);
            }
            marked.setPlain(block, 0);
        }
    }

    synchronized boolean hasChangesAfter(long cursor) {
        return newest > cursor || anyMarked;
    }

    /** Sets the bits of the chunks that may have a row newer than a version. */
    void addChunksAfter(long cursor, long[] chunks) {
        for (int block = 0; block < Math.min(blockVersions.length, chunks.length); block++) {
            if (blockVersions[block] > cursor) {
                for (int chunk = block << 6; chunk < (block + 1) << 6; chunk++) {
                    chunks[block] |= ((cursor - versions[chunk]) >>> 63) << chunk;
                }
            }
        }
    }

    long versionOf(int chunk) {
        return versions[chunk];
    }

    /** Notes that a chunk has a row of that version. */
    void raise(int chunk, long version) {
        versions[chunk] = Math.max(versions[chunk], version);
        blockVersions[chunk >> 6] = Math.max(blockVersions[chunk >> 6], version);
    }

    /** Forgets a released chunk, whose index another may get. */
    void forget(int chunk) {
        versions[chunk] = 0;
        marked.setPlain(chunk >> 6, marked.getPlain(chunk >> 6) & ~(1L << chunk));
    }
}
