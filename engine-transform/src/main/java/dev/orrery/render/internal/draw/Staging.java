package dev.orrery.render.internal.draw;

import dev.orrery.render.internal.index.Block;

/** One thread's scratch for a slice of instances, small enough to stay in its cache. */
public final class Staging {
    final RadixSort sort;
    final int[] groups;
    final int[] counts;

    // The bits of floats, since a processor stores more whole numbers than floats in a cycle.
    final int[] matrices;
    final int[] centers;
    final long[] entities;

    /** Creates scratch for that many instances. */
    public Staging(int instances) {
        sort = new RadixSort(instances);
        groups = new int[instances];
        counts = new int[Math.max(256, instances)];
        matrices = new int[instances * Block.MATRIX];
        centers = new int[instances * Instances.CENTER];
        entities = new long[instances];
    }
}
