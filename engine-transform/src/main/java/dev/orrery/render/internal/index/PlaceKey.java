package dev.orrery.render.internal.index;

import dev.orrery.ecs.Entity;

/**
 * The string of bits that sorts a box into the {@link PlaceTree}. From the top: its class of size, so that a few large boxes
 * do not widen the hulls of many small ones; its centre, with the axes interleaved, so that a common prefix is a cell of
 * an octree; and its entity, which tells apart any number of boxes at one point.
 */
final class PlaceKey {
    private static final int PLACE_RANK = Integer.SIZE;
    private static final int SIZE_RANK = PLACE_RANK + 3 * Long.SIZE;

    /** The finest cell is 2^-16 units wide. */
    private static final float STEPS = 0x1p16f;

    /** Farther centres share the outermost cells, which costs speed and nothing else. */
    private static final long FARTHEST = 1L << 62;

    /** Puts zero a third of the way into a cell of any size, so that a world on a plane is not cut along that plane. */
    private static final long ZERO = 0x5555_5555_5555_5555L;

    private int size;
    private long x;
    private long y;
    private long z;
    private int entity;

    void set(Block block, int row) {
        // Classes are a factor of 16 apart. All half sizes below 8 are one: padding alone varies the tiniest.
        int exponent = Math.getExponent(block.halfX[row] / 3 + block.halfY[row] / 3 + block.halfZ[row] / 3);
        size = Math.max(0, (exponent + 1) >> 2);
        x = fixed(block.x[row]);
        y = fixed(block.y[row]);
        z = fixed(block.z[row]);
        entity = Entity.index(block.entities[row]);
    }

    void set(PlaceKey other) {
        size = other.size;
        x = other.x;
        y = other.y;
        z = other.z;
        entity = other.entity;
    }

    private static long fixed(float coordinate) {
        return Math.max(-FARTHEST, Math.min(FARTHEST, (long) (coordinate * STEPS))) + ZERO;
    }

    /** Returns one bit. The least significant has rank zero. */
    boolean bit(int rank) {
        if (rank >= SIZE_RANK) {
            return (size >>> (rank - SIZE_RANK) & 1) != 0;
        }
        if (rank < PLACE_RANK) {
            return (entity >>> rank & 1) != 0;
        }
        int axis = (rank - PLACE_RANK) % 3;
        return ((axis == 2 ? x : axis == 1 ? z : y) >>> ((rank - PLACE_RANK) / 3) & 1) != 0;
    }

    /** Returns the rank of the most significant bit in which two keys differ, or -1. */
    int firstDifference(PlaceKey other) {
        if (size != other.size) {
            return SIZE_RANK + highest(size ^ other.size);
        }
        long any = (x ^ other.x) | (y ^ other.y) | (z ^ other.z);
        if (any == 0) {
            return highest(entity ^ other.entity);
        }
        int bit = highest(any);
        return PLACE_RANK + 3 * bit + ((x ^ other.x) >>> bit != 0 ? 2 : (z ^ other.z) >>> bit != 0 ? 1 : 0);
    }

    private static int highest(long bits) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(bits);
    }
}
