package dev.orrery.render;

import java.util.Arrays;

/** A range of groups in the sort of one {@link CameraView}. It alone touches the slices' counts for those groups. */
final class GroupRange {
    static final int SHIFT = 8;
    static final int GROUPS = 1 << SHIFT;

    int instances;
    int batches;
    int firstInstance;
    int firstBatch;

    private final CameraView view;
    private final int number;
    /** Where each group ends within the page, once {@link #merge} is done. */
    private final int[] ends = new int[GROUPS];

    GroupRange(CameraView view, int number) {
        this.view = view;
        this.number = number;
    }

    /** Replaces each slice's count of each group with the place, within this page, of the first of those rows. */
    void merge() {
        int[] places = ends;
        Arrays.fill(places, 0);
        for (int i = 0; i < view.sliceCount; i++) {
            SortRange slice = view.slices.get(i);
            if (slice.used.get(number)) {
                int[] counts = slice.counts(number);
                for (int group = 0; group <= slice.lastGroup; group++) {
                    places[group] += counts[group];
                }
            }
        }
        int total = 0;
        int filled = 0;
        for (int group = 0; group < GROUPS; group++) {
            int count = places[group];
            places[group] = total;
            total += count;
            filled += Integer.signum(count);
        }
        instances = total;
        batches = filled;
        for (int i = 0; i < view.sliceCount; i++) {
            SortRange slice = view.slices.get(i);
            if (slice.used.get(number)) {
                int[] counts = slice.counts(number);
                for (int group = 0; group <= slice.lastGroup; group++) {
                    int place = places[group];
                    places[group] = place + counts[group];
                    counts[group] = place;
                }
            }
        }
    }

    void writeBatches(DrawList list) {
        int batch = firstBatch;
        for (int group = 0, start = 0; start < instances; group++) {
            if (ends[group] > start) {
                list.groups[batch] = number << SHIFT | group;
                list.starts[batch++] = firstInstance + start;
                start = ends[group];
            }
        }
    }
}
