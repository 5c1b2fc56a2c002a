package dev.orrery.render.internal.index;

import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Sorts a full leaf's rows by the first few bits in which their keys differ. The first of those splits the leaf, and the
 * others put neighbours on the same cache lines.
 */
final class SplitOrder {
    private static final int BITS = 6;

    /** The rows, in order. */
    final int[] rows = new int[Leaf.CAPACITY];

    /** By row. */
    final PlaceKey[] keys = Stream.generate(PlaceKey::new).limit(Leaf.CAPACITY).toArray(PlaceKey[]::new);

    private final PlaceKey differing = new PlaceKey();
    private final int[] cells = new int[Leaf.CAPACITY];
    private final int[] starts = new int[(1 << BITS) + 1];

    /** Returns the rank of the first bit that differs. The rows in which it is set come last. */
    int sort(Leaf full) {
        for (int row = 0; row < Leaf.CAPACITY; row++) {
            keys[row].set(full, row);
        }
        differing.setDifferences(keys);
        int first = differing.highestRank();
        Arrays.fill(cells, 0);
        // That many entities differ in at least as many bits of their indices.
        for (int taken = 0; taken < BITS; taken++) {
            int rank = differing.highestRank();
            differing.flip(rank);
            for (int row = 0; row < Leaf.CAPACITY; row++) {
                cells[row] = 2 * cells[row] + (keys[row].bit(rank) ? 1 : 0);
            }
        }
        Arrays.fill(starts, 0);
        for (int cell : cells) {
            starts[cell + 1]++;
        }
        for (int cell = 1; cell < starts.length; cell++) {
            starts[cell] += starts[cell - 1];
        }
        for (int row = 0; row < Leaf.CAPACITY; row++) {
            rows[starts[cells[row]]++] = row;
        }
        return first;
    }
}
