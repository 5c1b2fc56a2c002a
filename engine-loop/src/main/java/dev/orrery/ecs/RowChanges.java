package dev.orrery.ecs;

import java.util.Arrays;

/** When each row of one chunk last changed, for one tracker. */
final class RowChanges {
    /*
     * Writers set a mark for each row. The first mark queues
     * the chunk with its tracker, and it counts as queued until a reader folds its marks into versions. A run that
     * fails may leave it unfolded, and later marks then share the earlier version. That hides nothing, because a cursor
     * passes a version only once every chunk with that version has been folded.
     *
     * The rows of the latest fold are a bit mask with one version. Only rows that drop out of that mask get their
     * version written out, so a set of rows that changes in every tick costs no version stores, and a reader that keeps
     * up never scans them.
     */

    /** The version of a row whose mark has not been folded yet. */
    static final long PENDING = Long.MAX_VALUE;

    final ChangeTracker tracker;

    private final Chunk chunk;
    private final int index;

    private boolean queued;
    private boolean allMarked;
    private boolean anyMarks;
    private byte[] marks = new byte[0];
    private long[] latest = new long[0];
    private long latestVersion;
    /** The versions of the rows outside {@link #latest}. */
    private long[] versions = new long[0];

    /** Zero while all of {@link #versions} are, which then need not be touched. */
    private long newestOfVersions;

    RowChanges(ChangeTracker tracker, Chunk chunk) {
        this.tracker = tracker;
        this.chunk = chunk;
        index = chunk.index();
        resize(chunk.capacity());
    }

    void resize(int capacity) {
        if (tracker.component != null || versions.length > 0) {
            allocate(capacity);
        }
    }

    /** Most chunks never see a row come to match a filter, so there this waits for the first that does. */
    private void allocate(int capacity) {
        marks = Arrays.copyOf(marks, Marks.lengthFor(capacity));
        latest = Arrays.copyOf(latest, Rows.wordsFor(capacity));
        versions = Arrays.copyOf(versions, capacity);
    }

    void mark(int row) {
        marks[row] = 1;
        if (!anyMarks) {
            anyMarks = true;
            enqueue();
        }
    }

    void markRange(int row, int count) {
        if (count == chunk.size()) {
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

    /** It makes no call: the compiler would not inline a rare one, and could then hoist nothing from a writer's loop. */
    private void enqueue() {
        // Two writers may both find it false, and marking a chunk twice does no harm.
        if (!queued) {
            queued = true;
            tracker.marked[index] = 1;
            if (!tracker.markedBlocks[index >> 6]) {
                tracker.markedBlocks[index >> 6] = true;
                tracker.anyMarked = true;
            }
        }
    }

    /** As {@link #fold}, where several readers may meet. The first does the work. */
    synchronized void foldShared() {
        fold();
    }

    /** Gives the marked rows the version that the tracker gave their chunk. No writer has run since it did. */
    void fold() {
        if (!queued) {
            return;
        }
        queued = false;
        int size = chunk.size();
        for (int word = 0; word < Rows.wordsFor(size); word++) {
            long marked = anyMarks ? Marks.take(marks, word, size) : 0;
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
        latestVersion = tracker.versionOf(index);
    }

    /** Sets the bits of the rows that changed after a version. */
    void addRowsAfter(long cursor, long[] rows) {
        if (latestVersion > cursor) {
            for (int word = 0; word < Rows.wordsFor(chunk.size()); word++) {
                rows[word] |= latest[word];
            }
        }
        if (newestOfVersions > cursor) {
            // What lies under a bit of `latest` is older than that row's real version, so it adds no false row.
            for (int row = 0; row < chunk.size(); row++) {
                rows[row >> 6] |= ((cursor - versions[row]) >>> 63) << row;
            }
        }
    }

    /** Call before the chunk gains or loses a row, after which "all rows" would mean other rows. */
    void beforeResizingRows() {
        if (allMarked) {
            allMarked = false;
            Arrays.fill(marks, 0, chunk.size(), (byte) 1);
            anyMarks = true;
        }
    }

    long versionOf(int row) {
        if (versions.length == 0) {
            return 0;
        }
        if (allMarked || marks[row] != 0) {
            return PENDING;
        }
        return (latest[row >> 6] >>> row & 1) != 0 ? latestVersion : newestOfVersions == 0 ? 0 : versions[row];
    }

    /** Gives an empty row the version of the entity that moves into it. */
    void fill(int row, long version) {
        if (version == 0) {
            return;
        }
        if (versions.length == 0) {
            allocate(chunk.capacity());
        }
        if (version == PENDING) {
            mark(row);
            return;
        }
        if (version == latestVersion) {
            latest[row >> 6] |= 1L << row;
        } else {
            versions[row] = version;
            newestOfVersions = Math.max(newestOfVersions, version);
        }
        tracker.raise(index, version);
    }

    /** Follows the chunk in removing a row by moving the last one into it. */
    void remove(int row, int last) {
        if (versions.length == 0) {
            return;
        }
        beforeResizingRows();
        marks[row] = marks[last];
        marks[last] = 0;
        if (newestOfVersions != 0) {
            versions[row] = versions[last];
            versions[last] = 0;
        }
        latest[row >> 6] = (latest[row >> 6] & ~(1L << row)) | (latest[last >> 6] >>> last & 1) << row;
        latest[last >> 6] &= ~(1L << last);
    }
}
