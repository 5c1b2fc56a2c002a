package dev.orrery.render.internal.draw;

import dev.orrery.ecs.Entity;
import dev.orrery.render.internal.index.Block;
import dev.orrery.render.internal.index.Demand;
import dev.orrery.render.internal.index.Sighting;
import java.util.Arrays;

/**
 * Turns what a camera sees into its instances. A run is {@link #begin}, {@link #sort} for each slice, {@link #merge},
 * {@link #fill} for each slice, and {@link #end}. Threads may sort, or fill, different slices at once.
 */
public final class Filling {
    /*
     * What was seen is cut into slices. Each is sorted by group on its own, into runs of one group. Sorting all the runs
     * then gives each its place in the list. Both sorts are stable, so the result does not depend on the slices. To fill,
     * a slice's matrices are read in the order in which they lie in memory, put in their sorted order in a heap array that
     * stays in cache, and go from there to the direct buffer a run at a time. Back to front, each instance is a run.
     */

    /** The most instances in a slice. Its scratch takes 92 bytes for each. */
    public static final int SLICE = 4096;

    /** Two threads can share a short list in these. With half as many, its runs are too short to copy well. */
    private static final int SMALL_SLICE = 2048;

    private static final int MOST_IN_SMALL_SLICES = 32_768;

    private final Instances list;
    private final Arrangement arrangement;
    private final Demand demand = new Demand(256);
    private final Demand runDemand = new Demand(256);

    private Sighting seen;
    private int sliceCount;
    private int sliceSize;
    private int batchCount;

    /** By position: where the instance comes in its sorted slice. */
    private char[] ranks = new char[0];

    // A slice's runs begin at its first position.
    private int[] runGroups = new int[0];
    private char[] runSizes = new char[0];
    private int[] runTargets = new int[0];
    private int[] runCounts = new int[0];
    /** Empty unless the list is back to front. */
    private int[] runNearness = new int[0];

    private RadixSort runs = new RadixSort(0);

    /** Creates the filling of a list. */
    public Filling(Instances list, Sighting seen, Arrangement arrangement) {
        this.list = list;
        this.arrangement = arrangement;
        this.seen = seen;
    }

    /** Begins a run, and returns the number of slices. The sighting's blocks and rows must be good until the end. */
    public int begin(Sighting sighting) {
        seen = sighting;
        resize(demand.fit(ranks.length, seen.count()));
        if (arrangement.isBackToFront() && runNearness.length < ranks.length) {
            runNearness = new int[ranks.length];
        }
        int most = seen.count() > MOST_IN_SMALL_SLICES ? SLICE : SMALL_SLICE;
        sliceCount = (seen.count() + most - 1) / most;
        sliceSize = sliceCount == 0 ? 0 : (seen.count() + sliceCount - 1) / sliceCount;
        return sliceCount;
    }

    /** Returns the number of this run's instances. */
    public int count() {
        return seen.count();
    }

    /** Returns the most instances in one of this run's slices. */
    public int sliceSize() {
        return sliceSize;
    }

    /** Sorts one slice. */
    public void sort(int slice, Staging scratch) {
        int first = slice * sliceSize;
        int end = Math.min(first + sliceSize, seen.count());
        int[] groups = scratch.groups;
        char[] rows = seen.rows();
        boolean picksDetail = arrangement.picksDetail();
        int union = 0;
        for (int number = seen.blockAt(first), position = first; position < end; number++) {
            Block block = seen.block(number);
            int[] meshes = block.meshes();
            byte[] mirrored = block.mirrored;
            for (int stop = Math.min(end, seen.start(number + 1)); position < stop; position++) {
                int row = rows[position];
                int mesh = picksDetail
                        ? arrangement.meshAt(meshes[row], block.x[row], block.y[row], block.z[row])
                        : meshes[row];
                int group = Instances.group(mesh, mirrored[row]);
                groups[position - first] = group;
                union |= group;
            }
        }
        if (arrangement.isBackToFront()) {
            runCounts[slice] = singleRuns(groups, first, end);
            return;
        }
        runCounts[slice] = union < scratch.counts.length
                ? countRuns(groups, scratch.counts, union, first, end - first)
                : sortRuns(groups, scratch.sort, union, first, end - first);
    }

    /** Makes a run of each instance, and leaves the sorting to {@link #merge}. Returns the number of runs. */
    private int singleRuns(int[] groups, int first, int end) {
        for (int number = seen.blockAt(first), position = first; position < end; number++) {
            Block block = seen.block(number);
            for (int stop = Math.min(end, seen.start(number + 1)); position < stop; position++) {
                int row = seen.rows()[position];
                runNearness[position] =
                        Instances.nearness(arrangement.distance(block.x[row], block.y[row], block.z[row]));
                runGroups[position] = groups[position - first];
                runSizes[position] = 1;
                ranks[position] = (char) (position - first);
            }
        }
        return end - first;
    }

    /** For groups that are small numbers, which have a counter each. Returns the number of runs. */
    private int countRuns(int[] groups, int[] counts, int greatest, int first, int size) {
        Arrays.fill(counts, 0, greatest + 1, 0);
        for (int i = 0; i < size; i++) {
            counts[groups[i]]++;
        }
        int run = first;
        for (int group = 0, rank = 0; rank < size; group++) {
            int count = counts[group];
            counts[group] = rank;
            rank += count;
            // An empty group is overwritten by the next, which spares a branch that could not be predicted.
            runGroups[run] = group;
            runSizes[run] = (char) count;
            run += -count >>> 31;
        }
        char[] dest = ranks;
        for (int i = 0; i < size; i++) {
            dest[first + i] = (char) counts[groups[i]]++;
        }
        return run - first;
    }

    /** As {@link #countRuns}, for any groups. */
    private int sortRuns(int[] groups, RadixSort sort, int union, int first, int size) {
        for (int i = 0; i < size; i++) {
            sort.items[i] = RadixSort.item(groups[i], first + i);
        }
        sort.sort(size, union);
        long[] sorted = sort.items;
        int run = first;
        for (int rank = 0; rank < size; run++) {
            int group = RadixSort.key(sorted[rank]);
            int start = rank;
            for (; rank < size && RadixSort.key(sorted[rank]) == group; rank++) {
                ranks[RadixSort.number(sorted[rank])] = (char) rank;
            }
            runGroups[run] = group;
            runSizes[run] = (char) (rank - start);
        }
        return run - first;
    }

    /** Gives every run its place, and the list its batches. */
    public void merge() {
        int total = 0;
        for (int slice = 0; slice < sliceCount; slice++) {
            total += runCounts[slice];
        }
        resizeRuns(runDemand.fit(runs.items.length, total));
        list.reserve(seen.count(), arrangement.isBackToFront() ? sortByDistance(total) : sortByGroup(total));
        batchCount = 0;
        for (int i = 0, target = 0; i < total; i++) {
            int run = RadixSort.number(runs.items[i]);
            if (batchCount == 0 || list.groups[batchCount - 1] != runGroups[run]) {
                list.groups[batchCount] = runGroups[run];
                list.starts[batchCount++] = target;
            }
            runTargets[run] = target;
            target += runSizes[run];
        }
    }

    /** Sorts all the runs, and returns the most batches that they can make. */
    private int sortByGroup(int total) {
        int union = 0;
        for (int slice = 0, at = 0; slice < sliceCount; slice++) {
            for (int run = slice * sliceSize; run < slice * sliceSize + runCounts[slice]; run++) {
                runs.items[at++] = RadixSort.item(runGroups[run], run);
                union |= runGroups[run];
            }
        }
        if (sliceCount > 1) {
            runs.sort(total, union);
        }
        return Math.min(total, union + 1);
    }

    /** As {@link #sortByGroup}. Ties do not go by position, which changes as entities come to rest, and would flicker. */
    private int sortByDistance(int total) {
        int union = 0;
        for (int run = 0; run < total; run++) {
            int index = Entity.index(seen.entities()[run]);
            runs.items[run] = RadixSort.item(index, run);
            union |= index;
        }
        runs.sort(total, union);
        runs.sortBy(total, runGroups);
        runs.sortBy(total, runNearness);
        return total;
    }

    /** Writes one slice's instances. */
    public void fill(int slice, Staging scratch) {
        int first = slice * sliceSize;
        int end = Math.min(first + sliceSize, seen.count());
        for (int number = seen.blockAt(first), position = first; position < end; number++) {
            int stop = Math.min(end, seen.start(number + 1));
            stage(seen.block(number), position, stop, scratch);
            position = stop;
        }
        for (int run = first, last = first + runCounts[slice], staged = 0; run < last; ) {
            // Runs that follow each other in the list as well go in one piece.
            int target = runTargets[run];
            int size = 0;
            for (; run < last && runTargets[run] == target + size; run++) {
                size += runSizes[run];
            }
            put(scratch, staged, target, size);
            staged += size;
        }
    }

    private void stage(Block block, int from, int to, Staging scratch) {
        float[] matrices = block.matrices();
        char[] rows = seen.rows();
        long[] entities = seen.entities();
        char[] sorted = ranks;
        int[] staged = scratch.matrices;
        for (int position = from; position < to; position++) {
            int source = rows[position] * Block.MATRIX;
            int target = sorted[position] * Block.MATRIX;
            // A call to System.arraycopy for so few floats keeps the misses of neighbouring rows from overlapping.
            staged[target] = Float.floatToRawIntBits(matrices[source]);
            staged[target + 1] = Float.floatToRawIntBits(matrices[source + 1]);
            staged[target + 2] = Float.floatToRawIntBits(matrices[source + 2]);
            staged[target + 3] = Float.floatToRawIntBits(matrices[source + 3]);
            staged[target + 4] = Float.floatToRawIntBits(matrices[source + 4]);
            staged[target + 5] = Float.floatToRawIntBits(matrices[source + 5]);
            staged[target + 6] = Float.floatToRawIntBits(matrices[source + 6]);
            staged[target + 7] = Float.floatToRawIntBits(matrices[source + 7]);
            staged[target + 8] = Float.floatToRawIntBits(matrices[source + 8]);
            staged[target + 9] = Float.floatToRawIntBits(matrices[source + 9]);
            staged[target + 10] = Float.floatToRawIntBits(matrices[source + 10]);
            staged[target + 11] = Float.floatToRawIntBits(matrices[source + 11]);
        }
        int[] centers = scratch.centers;
        for (int position = from; position < to; position++) {
            int row = rows[position];
            int rank = sorted[position];
            centers[rank * Instances.CENTER] = Float.floatToRawIntBits(block.x[row]);
            centers[rank * Instances.CENTER + 1] = Float.floatToRawIntBits(block.y[row]);
            centers[rank * Instances.CENTER + 2] = Float.floatToRawIntBits(block.z[row]);
            scratch.entities[rank] = entities[position];
        }
    }

    private void put(Staging scratch, int from, int to, int size) {
        int center = Instances.CENTER;
        list.matrices.bits.put(to * Block.MATRIX, scratch.matrices, from * Block.MATRIX, size * Block.MATRIX);
        System.arraycopy(scratch.centers, from * center, list.centers, to * center, size * center);
        System.arraycopy(scratch.entities, from, list.entities, to, size);
    }

    /** Publishes the instances. */
    public void end() {
        list.starts[batchCount] = seen.count();
        list.batchCount = batchCount;
        list.count = seen.count();
    }

    /** Between runs: gives back memory that has not been needed since the last call. */
    public void trim() {
        resize(demand.trim(ranks.length, list.count));
        resizeRuns(runDemand.trim(runs.items.length, 0));
    }

    private void resize(int length) {
        if (length != ranks.length) {
            runGroups = new int[length];
            runSizes = new char[length];
            runTargets = new int[length];
            runCounts = new int[length / SMALL_SLICE + 1];
            runNearness = new int[0];
            ranks = new char[length];
        }
    }

    private void resizeRuns(int length) {
        if (length != runs.items.length) {
            runs = new RadixSort(length);
        }
    }
}
