package dev.orrery.render.internal.index;

import dev.orrery.ecs.Entity;

/**
 * The string of bits that sorts a box into the {@link PlaceTree}. From the top: its class of size, so that a few large boxes
 * do not widen the hulls of many small ones; its centre, with the axes interleaved, so that a common prefix is a cell of
 * an octree; and its entity, which tells apart any number of boxes at one point.
 */
final class PlaceKey {
    /*
     * A bit's rank is four times its place in its word, plus the word's number, plus 256 for each part of the key that is
     * less significant. So reading a bit takes no branch.
     */
    private static final int PART = 256;
    private static final int OTHERS = 3;

    /** The finest cell is 2^-16 units wide. */
    private static final float STEPS = 0x1p16f;

    /** Farther centres share the outermost cells, which costs speed and nothing else. */
    private static final long FARTHEST = 1L << 62;

    /** Puts zero a third of the way into a cell of any size, so that a world on a plane is not cut along that plane. */
    private static final long ZERO = 0x5555_5555_5555_5555L;

    private static final PlaceKey BLANK = new PlaceKey();

    /** Y, Z and X; and then the class of size above the entity's index. */
    private final long[] words = new long[4];

    void set(Block block, int row) {
        // Classes are a factor of 16 apart. All half sizes below 8 are one: padding alone varies the tiniest.
        int exponent = Math.getExponent(block.halfX[row] / 3 + block.halfY[row] / 3 + block.halfZ[row] / 3);
        long size = Math.max(0, (exponent + 1) >> 2);
        words[0] = fixed(block.y[row]);
        words[1] = fixed(block.z[row]);
        words[2] = fixed(block.x[row]);
        words[OTHERS] = size << Integer.SIZE | Entity.index(block.entities[row]);
    }

    void set(PlaceKey other) {
        System.arraycopy(other.words, 0, words, 0, words.length);
    }

    private static long fixed(float coordinate) {
        return Math.max(-FARTHEST, Math.min(FARTHEST, (long) (coordinate * STEPS))) + ZERO;
    }

    /** Returns one bit. A greater rank is more significant. */
    boolean bit(int rank) {
        return (words[rank & 3] >>> (rank >> 2) & 1) != 0;
    }

    void flip(int rank) {
        words[rank & 3] ^= 1L << (rank >> 2);
    }

    /** Sets the bits in which any two of some keys differ, and no others. */
    void setDifferences(PlaceKey[] keys) {
        for (int word = 0; word < words.length; word++) {
            long differing = 0;
            for (PlaceKey key : keys) {
                differing |= key.words[word] ^ keys[0].words[word];
            }
            words[word] = differing;
        }
    }

    /** Returns the rank of the most significant bit that is set, or a negative number. */
    int highestRank() {
        return firstDifference(BLANK);
    }

    /** Returns the rank of the most significant bit in which two keys differ, or a negative number. */
    int firstDifference(PlaceKey other) {
        int others = highest(words[OTHERS] ^ other.words[OTHERS]);
        if (others >= Integer.SIZE) {
            return 2 * PART + 4 * others + OTHERS;
        }
        int place = -1;
        for (int word = 0; word < OTHERS; word++) {
            place = Math.max(place, 4 * highest(words[word] ^ other.words[word]) + word);
        }
        return place >= 0 ? PART + place : 4 * others + OTHERS;
    }

    private static int highest(long bits) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(bits);
    }
}
