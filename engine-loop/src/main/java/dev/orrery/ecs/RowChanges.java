package dev.orrery.ecs;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** When each row of one column last changed. */
final class RowChanges {
    /*
     * Writers set a byte for each row, which needs no atomics, since bytes never share a write. The first mark queues
     * the column with its tracker, and it counts as queued until a reader folds its marks into versions. A run that
     * fails may leave it unfolded, and later marks then share the earlier version. That hides nothing, because a cursor
     * passes a version only once every column with that version has been folded.
     *
     * The rows of the latest fold are a bit mask with one version. Only rows that drop out of that mask get their
     * version written out, so a set of rows that changes in every tick costs no version stores, and a reader that keeps
     * up never scans them.
     */

    /** The version of a row whose mark has not been folded yet. */
    static final long PENDING = Long.MAX_VALUE;

    private static final VarHandle EIGHT_MARKS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    /** Multiplying eight bytes of 0 or 1 by this gathers them in the top byte. */
    private static final long GATHER = 0x0102040810204080L;

    private final Column column;

    private final ChangeTracker tracker;

    private boolean queued;
    private boolean allMarked;
    private boolean anyMarks;
    private byte[] marks = new byte[0];
    private long[] latest = new long[0];
    private long latestVersion;
    /** The versions of the rows outside {@link #latest}. */
    private long[] versions = new long[0];

    private long newestOfVersions;

    RowChanges(ChangeTracker tracker, Column column, int capacity) {
        this.tracker = tracker;
        this.column = column;
        resize(capacity);
    }

    void resize(int capacity) {
        int words = Rows.wordsFor(capacity);
        marks = Arrays.copyOf(marks, words << 6);
        latest = Arrays.copyOf(latest, words);
        versions = Arrays.copyOf(versions, capacity);
    }

    void mark(int row) {
        marks[row] = 1;
        if (!anyMarks) {
            anyMarks = true;
        }
        enqueue();
    }

    void markRange(int row, int count) {
        if (count == column.size()) {
            allMarked = true;
        } else {
            Arrays.fill(marks, row, row + count, (byte) 1);
            anyMarks = true;
        }
        enqueue();
    }

    void markBits(long[] rows, int words) {
        for (int word = 0; word < words; word++) {
            for (long bits = rows[word]; bits != 0; bits &= bits - 1) {
                marks[word << 6 | Long.numberOfTrailingZeros(bits)] = 1;
            }
        }
        anyMarks = true;
        enqueue();
    }

    private void enqueue() {
        // Two writers may both find it false, and marking a chunk twice does no harm.
        if (!queued) {
            queued = true;
            tracker.mark(column.chunk.index());
        }
    }

    /**
     * Gives the marked rows the version that the tracker gave their chunk. No writer has run since the tracker's last
     * update. Of several readers, the first does the work.
     */
    synchronized void fold() {
        if (!queued) {
            return;
        }
        queued = false;
        int size = column.size();
        for (int word = 0; word < Rows.wordsFor(size); word++) {
            long marked = anyMarks ? takeMarks(word) : 0;
            if (allMarked) {
                marked = Rows.fullWord(word, size);
            }
            long dropped = latest[word] & ~marked;
            if (dropped != 0) {
                newestOfVersions = Math.max(newestOfVersions, latestVersion);
                for (; dropped != 0; dropped &= dropped - 1) {
                    versions[word << 6 | Long.numberOfTrailingZeros(dropped)] = latestVersion;
                }
            }
            latest[word] = marked;
        }
        allMarked = false;
        anyMarks = false;
        latestVersion = tracker.versionOf(column.chunk.index());
    }

    private long takeMarks(int word) {
        long marked = 0;
        for (int i = 0; i < 64; i += 8) {
            marked |= (((long) EIGHT_MARKS.get(marks, (word << 6) + i) * GATHER) >>> 56) << i;
        }
        if (marked != 0) {
            for (int i = 0; i < 64; i += 8) {
                EIGHT_MARKS.set(marks, (word << 6) + i, 0L);
            }
        }
        return marked;
    }

    /** Sets the bits of the rows that changed after a version. */
    void addRowsAfter(long cursor, long[] rows) {
        if (latestVersion > cursor) {
            for (int word = 0; word < Rows.wordsFor(column.size()); word++) {
                rows[word] |= latest[word];
            }
        }
        if (newestOfVersions > cursor) {
            // What lies under a bit of `latest` is older than that row's real version, so it adds no false row.
            for (int row = 0; row < column.size(); row++) {
                rows[row >> 6] |= ((cursor - versions[row]) >>> 63) << row;
            }
        }
    }

    /** Call before the column gains or loses a row, after which "all rows" would mean other rows. */
    void beforeResizingRows() {
        if (allMarked) {
            allMarked = false;
            Arrays.fill(marks, 0, column.size(), (byte) 1);
            anyMarks = true;
        }
    }

    long versionOf(int row) {
        if (allMarked || marks[row] != 0) {
            return PENDING;
        }
        return (latest[row >> 6] >>> row & 1) != 0 ? latestVersion : versions[row];
    }

    /** Gives a row the version of the entity that moves into it, or zero for a vacated row. */
    void setVersion(int row, long version) {
        latest[row >> 6] &= ~(1L << row);
        marks[row] = 0;
        versions[row] = 0;
        if (version == PENDING) {
            mark(row);
        } else if (version != 0) {
            if (version == latestVersion) {
                latest[row >> 6] |= 1L << row;
            } else {
                versions[row] = version;
                newestOfVersions = Math.max(newestOfVersions, version);
            }
            tracker.raise(column.chunk.index(), version);
        }
    }
}
