package dev.orrery.render.internal.index;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The boxes of one chunk, row for row. All are kept up to date, but only the movers are present: the others are found
 * through the tree. A block with movers is in its index's flat list.
 */
public final class FlatBlock extends Block {
    /** The rows that have changed since the index last looked for rows at rest. */
    long[] recent = new long[0];

    /** The index that lists this block, and where, while it has movers. */
    @Nullable
    SpatialIndex index;

    int position;

    /** Creates a block with no capacity. */
    public FlatBlock() {}

    @Override
    public float[] matrices() {
        return Objects.requireNonNull(index).chunks.matricesAround(entities[end() - 1]);
    }

    @Override
    public int[] meshes() {
        return Objects.requireNonNull(index).chunks.meshesAround(entities[end() - 1]);
    }

    /** Makes room for that many rows, keeping their values. */
    public void resize(int capacity) {
        allocate(capacity);
        recent = Arrays.copyOf(recent, present.length);
    }

    /** Overwrites a row with one that moves here, from this block or another. */
    public void copyRow(int row, FlatBlock from, int fromRow) {
        copyBox(row, from, fromRow);
        SpatialIndex owner = from.index;
        if (owner != null && from.isPresent(fromRow)) {
            add(row >> 6, 1L << row, owner);
            recent[row >> 6] = (recent[row >> 6] & ~(1L << row)) | (bit(from.recent, fromRow) ? 1L << row : 0);
        } else {
            remove(row >> 6, 1L << row);
        }
    }

    /** Empties a row that is new or vacated. */
    public void clearRow(int row) {
        clearBox(row);
        remove(row >> 6, 1L << row);
    }

    /**
     * Notes that the rows whose bits are set are about to be computed. Returns how many of them rest in the tree, or -1 if
     * all are movers already.
     */
    public int touch(long[] rows, IntToLongFunction ids) {
        long any = 0;
        int resting = 0;
        for (int word = 0; word < recent.length; word++) {
            recent[word] |= rows[word];
            long absent = rows[word] & ~present[word];
            any |= absent;
            for (; absent != 0; absent &= absent - 1) {
                int row = word * Long.SIZE + Long.numberOfTrailingZeros(absent);
                entities[row] = ids.applyAsLong(row);
                resting += layers[row] == 0 ? 0 : 1;
            }
        }
        return any == 0 ? -1 : resting;
    }

    /** Notes the layers of a run of rows that has been computed. If it holds all the present ones, it replaces the rest. */
    public void noteLayers(int from, int to) {
        int[] masks = layers;
        int common = from == 0 && to >= end() ? -1 : commonLayers;
        for (int row = from; row < to; row++) {
            common &= masks[row];
        }
        commonLayers = common;
    }

    /** Makes some of the rows of one word present. */
    void add(int word, long rows, SpatialIndex owner) {
        int added = Long.bitCount(rows & ~present[word]);
        present[word] |= rows;
        presentCount += added;
        owner.moverCount += added;
        if (index == null && added > 0) {
            owner.list(this);
        }
    }

    /** Makes some of the rows of one word absent. */
    void remove(int word, long rows) {
        SpatialIndex owner = index;
        int removed = Long.bitCount(rows & present[word]);
        if (owner != null && removed > 0) {
            present[word] &= ~rows;
            owner.moverCount -= removed;
            presentCount -= removed;
            if (presentCount == 0) {
                owner.unlist(this);
            }
        }
    }
}
