package dev.orrery.ecs;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * For modules: notes where an array is written, so that a {@link SnapshotPart} copies only those stretches. The array may
 * grow and shrink: elements past its end count as blank. Until the first copy, marking stores nothing. For one thread at a
 * time.
 *
 * @param <A> the type of the array
 */
public final class ArrayChanges<A> {
    private static final int PAGE_BITS = 8;
    private static final int PAGE = 1 << PAGE_BITS;

    private final IntFunction<A> blank;
    private @Nullable A blankPage;
    /** For each page, the epoch of its last write. An epoch ends with each save and restore. */
    private long[] written = {};

    private long epoch;
    private long lastWritten;
    private long allWritten = 1;

    /** Creates one, given a way to make a blank array of a length, such as {@code int[]::new}. */
    public ArrayChanges(IntFunction<A> blank) {
        this.blank = blank;
    }

    /** Notes a write to an element. */
    public void mark(int index) {
        if (epoch != 0) {
            markPage(index >> PAGE_BITS);
        }
    }

    /** Notes that any element may have changed. */
    public void markAll() {
        allWritten = Math.max(1, epoch);
        lastWritten = epoch;
    }

    private void markPage(int page) {
        if (page >= written.length) {
            written = Arrays.copyOf(written, page + page / 2 + 4);
        }
        written[page] = epoch;
        lastWritten = epoch;
    }

    /** Returns the copy of a blank array. */
    public Copy<A> newCopy() {
        return new Copy<>(blank.apply(0));
    }

    /**
     * Returns the first index from {@code from} up to {@code to} that may have been marked since a copy was last saved or
     * restored, or else {@code to}.
     */
    public int nextChanged(Copy<A> copy, int from, int to) {
        if (allWritten > copy.epoch) {
            return Math.min(from, to);
        }
        int pages = lastWritten > copy.epoch && from < to ? Math.min(written.length, ((to - 1) >> PAGE_BITS) + 1) : 0;
        for (int page = from >> PAGE_BITS; page < pages; page++) {
            if (written[page] > copy.epoch) {
                return Math.max(from, page << PAGE_BITS);
            }
        }
        return to;
    }

    /** Brings a copy up to date. */
    public void save(A array, Copy<A> into) {
        into.length = Array.getLength(array);
        into.array = atLeast(into.array, into.length);
        transfer(array, into.array, into, false);
    }

    /** Sets an array from a copy. Returns the array, or a longer one that takes its place. */
    public A restore(A array, Copy<A> from) {
        A target = atLeast(array, from.length);
        transfer(from.array, target, from, true);
        return target;
    }

    private A atLeast(A array, int length) {
        if (Array.getLength(array) >= length) {
            return array;
        }
        A longer = blank.apply(length);
        System.arraycopy(array, 0, longer, 0, Array.getLength(array));
        return longer;
    }

    private void transfer(A source, A target, Copy<A> copy, boolean marks) {
        A filler = blankPage != null ? blankPage : blank.apply(PAGE);
        blankPage = filler;
        epoch = Math.max(1, epoch);
        int end = Array.getLength(target);
        int available = Array.getLength(source);
        for (int at = nextChanged(copy, 0, end); at < end; at = nextChanged(copy, at + PAGE, end)) {
            int count = Math.min(PAGE, end - at);
            int copied = Math.max(0, Math.min(count, available - at));
            System.arraycopy(source, Math.min(at, available), target, at, copied);
            System.arraycopy(filler, 0, target, at + copied, count - copied);
            if (marks) {
                markPage(at >> PAGE_BITS);
            }
        }
        copy.epoch = epoch++;
    }

    /**
     * The array as one snapshot has it.
     *
     * @param <A> the type of the array
     */
    public static final class Copy<A> {
        A array;
        private int length;
        private long epoch;

        private Copy(A array) {
            this.array = array;
        }
    }
}
