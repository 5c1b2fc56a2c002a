package dev.orrery.transform.internal.graph;

import java.util.Arrays;

/** A few bits for each entity index, for the thread that changes structure. */
final class NodeFlags {
    /** Waits for the next flush to look at it. */
    static final int QUEUED = 1;
    /** All below it must be looked at too, even if it stays where it is. */
    static final int FORCED = 2;
    /** Its level is being worked out. */
    static final int STALE = 4;
    /** A child that is being destroyed. */
    static final int DOOMED = 8;

    static final int SEEN_GOING_UP = 16;
    static final int SEEN_GOING_DOWN = 32;

    private byte[] bits = new byte[0];

    boolean has(int node, int flag) {
        return node < bits.length && (bits[node] & flag) != 0;
    }

    /** Returns false if the flag was already set. */
    boolean set(int node, int flag) {
        if (has(node, flag)) {
            return false;
        }
        if (node >= bits.length) {
            bits = Arrays.copyOf(bits, node + node / 2 + 64);
        }
        bits[node] |= (byte) flag;
        return true;
    }

    void trim(int indexLimit) {
        if (SideArrays.isOversized(bits.length, indexLimit)) {
            bits = Arrays.copyOf(bits, indexLimit);
        }
    }

    void clear(int node, int flags) {
        if (node < bits.length) {
            bits[node] &= (byte) ~flags;
        }
    }
}
