package dev.orrery.render;

import dev.orrery.render.internal.draw.ChangeCursor;
import java.util.Objects;

/**
 * The instances of a draw list that have to be uploaded again, as {@link DrawList#changes} last found them. It remembers
 * how far it has got, so keep one for each copy that you hold, and any number of ticks may pass between two uses. The ranges
 * are in ascending order, and none is empty. For one thread at a time. An index outside the count throws
 * {@link IndexOutOfBoundsException}.
 */
public final class ChangedRanges {
    final ChangeCursor cursor;

    /**
     * Creates ranges that have seen no list.
     *
     * @param gap two ranges are joined if at most this many instances lie between them, which saves calls
     * @throws IllegalArgumentException if the gap is negative
     */
    public ChangedRanges(int gap) {
        if (gap < 0) {
            throw new IllegalArgumentException("The gap between ranges must not be negative, but is " + gap + ".");
        }
        cursor = new ChangeCursor(gap);
    }

    /** Returns whether all counts as changed. Only then can the number of instances, their entities or the batches differ. */
    public boolean isWhole() {
        return cursor.whole;
    }

    /** Returns the number of ranges. For a whole list that is one, or none if it is empty. */
    public int count() {
        return cursor.count;
    }

    /** Returns a range's first instance. */
    public int start(int range) {
        return cursor.starts[Objects.checkIndex(range, cursor.count)];
    }

    /** Returns the number of instances in a range. */
    public int size(int range) {
        return cursor.ends[Objects.checkIndex(range, cursor.count)] - cursor.starts[range];
    }
}
