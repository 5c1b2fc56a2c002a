package dev.orrery.transform.internal.kernel;

/**
 * The arithmetic of the pass. All kernels give the same bits. A vector kernel overwrites the start of the row after its
 * range and then restores it, so no other thread may be using that row.
 */
public interface Kernel {
    /** The floats of the widest vector. Columns are padded so that one fits from the start of their last row. */
    int WIDEST = 16;

    /** Writes the local matrices of a range of rows of one chunk. */
    void roots(float[] poses, float[] out, int from, int to);

    /**
     * Writes parent x local for a range of rows of one chunk, in order: a parent may be an earlier one of them.
     *
     * @param matrices the columns of all chunks, by chunk index
     */
    void children(float[] poses, ParentColumn parents, MatrixRows[] matrices, float[] out, int from, int to);
}
