package dev.orrery.render.internal.index;

/**
 * Entities that rest near each other. It holds a copy of all that drawing them takes, so that a view of a large world reads
 * a few short runs of memory, however the entities are spread over the chunks.
 */
final class Leaf extends Block {
    static final int SHIFT = 7;
    static final int CAPACITY = 1 << SHIFT;

    /** The key of some entity that is or was here. All of them agree in the bits above the parent's. */
    final PlaceKey key = new PlaceKey();

    int id;
    /** Its number among the {@link Nodes}. */
    int node;
    /** At least the half size of any of its boxes along any axis. */
    float largestHalf;

    private final float[] matrices = new float[CAPACITY * MATRIX];
    private final int[] meshes = new int[CAPACITY];

    Leaf() {
        allocate(CAPACITY);
    }

    @Override
    public float[] matrices() {
        return matrices;
    }

    @Override
    public int[] meshes() {
        return meshes;
    }

    /** Copies a row into the first free one, and returns that. The arrays are the source's. */
    int add(Block source, int sourceRow, float[] sourceMatrices, int[] sourceMeshes) {
        int word = 0;
        while (present[word] == -1) {
            word++;
        }
        int row = word * Long.SIZE + Long.numberOfTrailingZeros(~present[word]);
        present[word] |= 1L << row;
        presentCount++;
        copyBox(row, source, sourceRow);
        meshes[row] = sourceMeshes[sourceRow];
        System.arraycopy(sourceMatrices, sourceRow * MATRIX, matrices, row * MATRIX, MATRIX);
        return row;
    }

    void remove(int row) {
        present[row >> 6] &= ~(1L << row);
        presentCount--;
    }

    /** Takes in the size of a row that is, or is about to be, here. */
    void noteSize(Block block, int row) {
        if (block.halfX[row] > largestHalf || block.halfY[row] > largestHalf || block.halfZ[row] > largestHalf) {
            largestHalf = Math.max(block.halfX[row], Math.max(block.halfY[row], block.halfZ[row]));
        }
    }
}
