package dev.orrery.ecs;

/**
 * The rows of a chunk that a query selected, valid during one visit and for the thread that makes it:
 *
 * <pre>{@code for (int row = rows.first(); row >= 0; row = rows.next(row)) { ... }}</pre>
 */
public final class Rows {
    private static final long[] NO_WORDS = {};

    private final long[] words;

    /** The number of rows in the chunk. */
    int size;

    private boolean all = true;
    private int count;

    /** Creates a selection that {@link #select} fills. */
    Rows() {
        words = new long[wordsFor(Chunk.MAX_ROWS)];
    }

    private Rows(long[] words) {
        this.words = words;
    }

    /** Returns a selection of all rows, whose chunk keeps {@link #size} up to date. */
    static Rows all() {
        return new Rows(NO_WORDS);
    }

    static int wordsFor(int rows) {
        return (rows + 63) >> 6;
    }

    /** Returns one of the words of a mask in which the first {@code size} bits are set. */
    static long fullWord(int word, int size) {
        int bits = size - (word << 6);
        return bits >= 64 ? -1L : bits <= 0 ? 0 : (1L << bits) - 1;
    }

    /** Returns the first selected row, or -1. */
    public int first() {
        return next(-1);
    }

    /** Returns the first selected row after one that this or {@link #first()} returned, or -1. */
    public int next(int row) {
        int from = row + 1;
        if (from >= size) {
            return -1;
        }
        if (all) {
            return from;
        }
        int word = from >> 6;
        long bits = words[word] & (-1L << from);
        while (bits == 0) {
            if (++word == wordsFor(size)) {
                return -1;
            }
            bits = words[word];
        }
        return word << 6 | Long.numberOfTrailingZeros(bits);
    }

    /** Returns the number of selected rows. If that is the chunk's size, a plain counted loop covers them. */
    public int count() {
        return all ? size : count;
    }

    /**
     * For modules: overwrites an array with the selection as a bit mask, in which row {@code r} is bit {@code r % 64}
     * of word {@code r / 64}, and returns it.
     *
     * @throws IllegalArgumentException if the array has fewer bits than the chunk has rows
     */
    public long[] copyTo(long[] dest) {
        if (dest.length < wordsFor(size)) {
            throw new IllegalArgumentException(
                    "A mask of " + size + " rows does not fit in " + dest.length + " longs.");
        }
        for (int word = 0; word < dest.length; word++) {
            dest[word] = all ? fullWord(word, size) : word < wordsFor(size) ? words[word] : 0;
        }
        return dest;
    }

    /** Selects the rows that changed after a version, and returns whether there are any. */
    boolean select(Chunk chunk, ChangeTracker[] trackers, long cursor) {
        size = chunk.size();
        int used = wordsFor(size);
        for (int word = 0; word < used; word++) {
            words[word] = 0;
        }
        for (ChangeTracker tracker : trackers) {
            RowChanges changes = tracker.in(chunk.index());
            if (changes != null) {
                changes.addRowsAfter(cursor, words);
            }
        }
        count = 0;
        for (int word = 0; word < used; word++) {
            count += Long.bitCount(words[word]);
        }
        all = count == size;
        return count > 0;
    }
}
