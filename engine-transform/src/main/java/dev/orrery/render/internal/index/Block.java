package dev.orrery.render.internal.index;

import dev.orrery.ecs.Entity;
import java.util.Arrays;

/**
 * Boxes along the world's axes, and what is drawn in them. Each field has an array of its own, so that the compiler can
 * turn a loop over the rows into vector code. A row counts only while it is {@linkplain #isPresent present}.
 */
public abstract sealed class Block permits FlatBlock, Leaf {
    /** The floats of one matrix. */
    public static final int MATRIX = 12;

    // The centres and the half sizes, which are always finite.
    public float[] x = new float[0];
    public float[] y = x;
    public float[] z = x;
    public float[] halfX = x;
    public float[] halfY = x;
    public float[] halfZ = x;

    /** Zero for a row that nothing can see. */
    public int[] layers = new int[0];
    /** One for a matrix with a negative determinant, or else zero. */
    public byte[] mirrored = new byte[0];

    /** Set once a row has been present. */
    public long[] entities = new long[0];

    /** Layers that every present row has, though perhaps not all of those. */
    int commonLayers = -1;

    /** A bit for each row. */
    long[] present = new long[0];

    int presentCount;

    /** Returns the render matrices, of a block in which some row is present. */
    public abstract float[] matrices();

    /** Returns the mesh keys, of a block in which some row is present. */
    public abstract int[] meshes();

    /** Returns the longs that hold a bit for each of that many rows. */
    public static int wordsFor(int rows) {
        return (rows + Long.SIZE - 1) >> 6;
    }

    /**
     * Returns a row as it is, in a way that tells C2 that it is small. A loop between such bounds shares one address
     * computation among its arrays. C2 vectorises only short loops, and without this these are too long, or nearly so.
     */
    static int small(int row) {
        return row & Character.MAX_VALUE;
    }

    static boolean bit(long[] words, int row) {
        return (words[row >> 6] >>> row & 1) != 0;
    }

    final boolean isPresent(int row) {
        return bit(present, row);
    }

    /** Returns the row after the last one that is present. */
    final int end() {
        int word = present.length - 1;
        while (word >= 0 && present[word] == 0) {
            word--;
        }
        return word < 0 ? 0 : (word + 1) * Long.SIZE - Long.numberOfLeadingZeros(present[word]);
    }

    /** Returns those of some present rows of one word that have none of the given layers. */
    final long withoutLayers(int word, long rows, int wanted) {
        long without = 0;
        for (long left = (commonLayers & wanted) == 0 ? rows : 0; left != 0; left &= left - 1) {
            if ((layers[word * Long.SIZE + Long.numberOfTrailingZeros(left)] & wanted) == 0) {
                without |= left & -left;
            }
        }
        return without;
    }

    final void allocate(int capacity) {
        x = Arrays.copyOf(x, capacity);
        y = Arrays.copyOf(y, capacity);
        z = Arrays.copyOf(z, capacity);
        halfX = Arrays.copyOf(halfX, capacity);
        halfY = Arrays.copyOf(halfY, capacity);
        halfZ = Arrays.copyOf(halfZ, capacity);
        layers = Arrays.copyOf(layers, capacity);
        mirrored = Arrays.copyOf(mirrored, capacity);
        entities = Arrays.copyOf(entities, capacity);
        present = Arrays.copyOf(present, wordsFor(capacity));
    }

    final void copyBox(int row, Block source, int sourceRow) {
        x[row] = source.x[sourceRow];
        y[row] = source.y[sourceRow];
        z[row] = source.z[sourceRow];
        halfX[row] = source.halfX[sourceRow];
        halfY[row] = source.halfY[sourceRow];
        halfZ[row] = source.halfZ[sourceRow];
        layers[row] = source.layers[sourceRow];
        mirrored[row] = source.mirrored[sourceRow];
        entities[row] = source.entities[sourceRow];
        commonLayers &= source.layers[sourceRow];
    }

    final void clearBox(int row) {
        x[row] = y[row] = z[row] = 0;
        halfX[row] = halfY[row] = halfZ[row] = 0;
        layers[row] = 0;
        entities[row] = Entity.NONE;
        mirrored[row] = 0;
    }
}
