package dev.orrery.render;

import dev.orrery.ecs.Chunk;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.WorldTransform;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A run of chunks in the sort of one {@link CameraView}. No other slice gets the places that its rows go to. */
final class SortRange {
    private static final int[] NO_COUNTS = {};

    /** The pages that have counts in this run. */
    final BitSet used = new BitSet();

    /** No group that was counted is greater, within its page. Most programs use a small part of one page. */
    int lastGroup;

    // Positions in the list of chunks.
    int from;
    int to;

    private final CameraView view;
    private final int index;
    private int[] @Nullable [] pages = new int[0][];

    SortRange(CameraView view, int index) {
        this.view = view;
        this.index = index;
    }

    int[] counts(int page) {
        return Objects.requireNonNull(pages[page]);
    }

    /** Counts the visible rows by group. */
    void count() {
        used.clear();
        lastGroup = 0;
        for (int position = from; position < to; position++) {
            if (view.visibility.counts[position] > 0) {
                count(view.chunks.get(position), position * Visibility.WORDS);
            }
        }
    }

    private void count(Chunk chunk, int firstWord) {
        int[] meshes = chunk.read(RenderTypes.RENDERABLE).meshes;
        byte[] mirrored = chunk.read(WorldBounds.TYPE).mirrored;
        long[] masks = view.visibility.masks;
        int lastPage = -1;
        int[] counts = NO_COUNTS;
        int groups = 0;
        for (int first = 0; first < chunk.size(); first += Long.SIZE) {
            for (long rows = masks[firstWord + (first >> 6)]; rows != 0; rows &= rows - 1) {
                int row = first + Long.numberOfTrailingZeros(rows);
                int group = meshes[row] << 1 | mirrored[row];
                int page = group >> GroupRange.SHIFT;
                if (page != lastPage) {
                    lastPage = page;
                    counts = used.get(page) ? counts(page) : open(page);
                }
                counts[group & (GroupRange.GROUPS - 1)]++;
                groups |= group;
            }
        }
        lastGroup |= groups & (GroupRange.GROUPS - 1);
    }

    private int[] open(int page) {
        if (page >= pages.length) {
            pages = Arrays.copyOf(pages, 2 * page + 1);
        }
        if (pages[page] == null) {
            pages[page] = new int[GroupRange.GROUPS];
        }
        Arrays.fill(counts(page), 0);
        used.set(page);
        return counts(page);
    }

    /** Copies the visible rows to their places, and writes this slice's share of the batches. */
    void fill() {
        for (int position = from; position < to; position++) {
            if (view.visibility.counts[position] > 0) {
                fill(view.chunks.get(position), position * Visibility.WORDS);
            }
        }
        for (int i = index; i < view.usedPages.size(); i += view.sliceCount) {
            view.usedPages.get(i).writeBatches(view.list);
        }
    }

    private void fill(Chunk chunk, int firstWord) {
        int[] meshes = chunk.read(RenderTypes.RENDERABLE).meshes;
        WorldBounds bounds = chunk.read(WorldBounds.TYPE);
        WorldTransform matrices = chunk.read(RenderTransform.TYPE);
        long[] masks = view.visibility.masks;
        Frustum frustum = view.visibility.frustum;
        DrawList list = view.list;
        int lastPage = -1;
        int[] counts = NO_COUNTS;
        int firstPlace = 0;
        // Neighbouring rows that go to neighbouring places have their matrices copied at once.
        int runRow = 0;
        int runPlace = 0;
        int runLength = 0;
        for (int first = 0; first < chunk.size(); first += Long.SIZE) {
            for (long rows = masks[firstWord + (first >> 6)]; rows != 0; rows &= rows - 1) {
                int row = first + Long.numberOfTrailingZeros(rows);
                int group = meshes[row] << 1 | bounds.mirrored[row];
                int page = group >> GroupRange.SHIFT;
                if (page != lastPage) {
                    lastPage = page;
                    counts = counts(page);
                    firstPlace = view.page(page).firstInstance;
                }
                int place = firstPlace + counts[group & (GroupRange.GROUPS - 1)]++;
                list.entities[place] = chunk.entity(row);
                list.distances[place] = frustum.distance(bounds.boxes, row);
                if (row != runRow + runLength || place != runPlace + runLength) {
                    matrices.get(runRow, runLength, list.storage, runPlace * DrawList.INSTANCE_FLOATS);
                    runRow = row;
                    runPlace = place;
                    runLength = 0;
                }
                runLength++;
            }
        }
        matrices.get(runRow, runLength, list.storage, runPlace * DrawList.INSTANCE_FLOATS);
    }
}
