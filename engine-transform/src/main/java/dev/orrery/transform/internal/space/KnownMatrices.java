package dev.orrery.transform.internal.space;

import dev.orrery.transform.internal.graph.IntList;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;

/** A map from entity index to matrix that allocates only to grow. */
final class KnownMatrices {
    float[] values = new float[16 * Raw.MATRIX];

    /** In the order in which they were put. */
    private final IntList nodes = new IntList();
    /** Open-addressed and at most half full: a position in {@link #nodes} plus one, or zero. */
    private int[] table = new int[32];

    /** Returns where a node's matrix starts in {@link #values}, or a negative number. */
    int offsetOf(int node) {
        return (table[cellOf(node)] - 1) * Raw.MATRIX;
    }

    void put(int node, float[] matrix) {
        if (2 * nodes.size() == table.length) {
            values = Arrays.copyOf(values, values.length * 2);
            table = new int[table.length * 2];
            for (int i = 0; i < nodes.size(); i++) {
                table[cellOf(nodes.get(i))] = i + 1;
            }
        }
        System.arraycopy(matrix, 0, values, nodes.size() * Raw.MATRIX, Raw.MATRIX);
        table[cellOf(node)] = nodes.size() + 1;
        nodes.add(node);
    }

    /** Empties the cells newest first, so that each is still found by the path by which it was filled. */
    void clear() {
        while (!nodes.isEmpty()) {
            table[cellOf(nodes.last())] = 0;
            nodes.removeLast();
        }
    }

    private int cellOf(int node) {
        int cell = (node * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(table.length - 1);
        while (table[cell] != 0 && nodes.get(table[cell] - 1) != node) {
            cell = (cell + 1) & (table.length - 1);
        }
        return cell;
    }
}
