package dev.orrery.transform;

import java.util.Arrays;

/** A map from entity index to matrix that allocates only to grow. */
final class KnownMatrices {
    float[] values = new float[16 * WorldTransform.FLOATS];

    /** In the order in which they were put. */
    private final IntList nodes = new IntList();
    /** Open-addressed and at most half full: a position in {@link #nodes} plus one, or zero. */
    private int[] table = new int[32];

    /** Returns where a node's matrix starts in {@link #values}, or a negative number. */
    int offsetOf(int node) {
        return (table[slotOf(node)] - 1) * WorldTransform.FLOATS;
    }

    void put(int node, float[] matrix) {
        if (2 * nodes.size() == table.length) {
            values = Arrays.copyOf(values, values.length * 2);
            table = new int[table.length * 2];
            for (int i = 0; i < nodes.size(); i++) {
                table[slotOf(nodes.get(i))] = i + 1;
            }
        }
        System.arraycopy(matrix, 0, values, nodes.size() * WorldTransform.FLOATS, WorldTransform.FLOATS);
        table[slotOf(node)] = nodes.size() + 1;
        nodes.add(node);
    }

    /** Empties the slots newest first, so that each is still found by the path by which it was filled. */
    void clear() {
        while (!nodes.isEmpty()) {
            table[slotOf(nodes.last())] = 0;
            nodes.removeLast();
        }
    }

    private int slotOf(int node) {
        int slot = (node * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(table.length - 1);
        while (table[slot] != 0 && nodes.get(table[slot] - 1) != node) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }
}
