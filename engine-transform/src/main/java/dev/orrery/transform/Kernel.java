package dev.orrery.transform;

/** The arithmetic of the pass. All kernels give the same bits. */
interface Kernel {
    /**
     * Writes parent x local for a range of rows of one chunk.
     *
     * @param matrices the columns of all chunks, by chunk index
     */
    void children(float[] poses, ParentColumn parents, WorldTransform[] matrices, float[] out, int from, int to);
}
