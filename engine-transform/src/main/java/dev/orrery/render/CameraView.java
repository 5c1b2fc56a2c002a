package dev.orrery.render;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One camera's results, and the sort that turns its visibility into its draw list. */
final class CameraView {
    /*
     * A stable counting sort by group, which is twice the mesh key plus one for mirroring, in three parallel steps:
     *   1. each slice of the chunks counts its visible rows by group;
     *   2. each page of groups turns the slices' counts into their places within that page;
     *   3. each slice copies its rows to their places.
     * Counts are kept in pages, and only those in use are visited, so the cost follows the keys in view and not their
     * size. The serial work between the steps is a few operations for each chunk, slice or page. A stable sort has one
     * result, however the chunks are sliced.
     */

    /**
     * The longest slice is on the critical path, and so is the merge, which visits each slice's pages. On two cores, 128
     * and 512 measured alike.
     */
    private static final int MOST_SLICES = 256;

    /** A slice of fewer instances is done before another core could have started on it. 512 and 8,192 measured alike. */
    private static final int FEWEST_IN_SLICE = 2048;

    final Visibility visibility;
    final DrawList list;
    final ChunkList chunks;
    /** The visibility's version that the list shows. */
    long shownVersion = -1;

    /** The first {@link #sliceCount} are in use. */
    final ArrayList<SortRange> slices = new ArrayList<>();

    int sliceCount;
    /** In order of number. */
    final ArrayList<GroupRange> usedPages = new ArrayList<>();

    private final BitSet used = new BitSet();
    private @Nullable GroupRange[] pages = new GroupRange[0];
    private int batchCount;

    CameraView(Visibility visibility, ChunkList chunks) {
        this.visibility = visibility;
        this.chunks = chunks;
        list = new DrawList(visibility.frustum);
    }

    /** Before step 1: cuts the chunks into slices with about as many visible rows each, and adds them to the work. */
    void slice(List<SortRange> work) {
        int left = visibility.count();
        int target = Math.max(FEWEST_IN_SLICE, (left + MOST_SLICES - 1) / MOST_SLICES);
        int[] counts = visibility.counts;
        int position = 0;
        for (sliceCount = 0; left > 0; sliceCount++) {
            if (sliceCount == slices.size()) {
                slices.add(new SortRange(this, sliceCount));
            }
            SortRange slice = slices.get(sliceCount);
            slice.from = position;
            for (int rest = Math.max(0, left - target); left > rest; position++) {
                left -= counts[position];
            }
            slice.to = position;
            work.add(slice);
        }
    }

    /** Before step 2: adds the pages that any slice used to the work. */
    void gatherPages(List<GroupRange> work) {
        used.clear();
        usedPages.clear();
        for (int i = 0; i < sliceCount; i++) {
            used.or(slices.get(i).used);
        }
        if (pages.length < used.length()) {
            pages = Arrays.copyOf(pages, used.length());
        }
        for (int number = used.nextSetBit(0); number >= 0; number = used.nextSetBit(number + 1)) {
            if (pages[number] == null) {
                pages[number] = new GroupRange(this, number);
            }
            usedPages.add(page(number));
            work.add(page(number));
        }
    }

    /** Before step 3: gives each page its place in the list. */
    void placePages() {
        int instances = 0;
        batchCount = 0;
        for (int i = 0; i < usedPages.size(); i++) {
            GroupRange page = usedPages.get(i);
            page.firstInstance = instances;
            page.firstBatch = batchCount;
            instances += page.instances;
            batchCount += page.batches;
        }
        list.reserve(instances, batchCount);
    }

    void finish() {
        list.publish(visibility.count(), batchCount, visibility.frustum);
        shownVersion = visibility.version;
    }

    GroupRange page(int number) {
        return Objects.requireNonNull(pages[number]);
    }
}
