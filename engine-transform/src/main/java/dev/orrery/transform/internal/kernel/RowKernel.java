package dev.orrery.transform.internal.kernel;

/** The scalar kernel on a single pose, for the same bits as a pass. For one thread at a time. */
public final class RowKernel {
    // A chunk of one row, with its parent in another.
    private final MatrixRows[] parent = {new MatrixRows()};
    private final ParentColumn link = new ParentColumn();

    public RowKernel() {
        parent[0].resize(1);
        link.resize(1);
    }

    /** Multiplies a matrix by a pose, or for a root replaces it. */
    public void apply(float[] pose, boolean root, float[] matrix) {
        if (root) {
            ScalarKernel.INSTANCE.roots(pose, matrix, 0, 1);
        } else {
            System.arraycopy(matrix, 0, parent[0].values, 0, Raw.MATRIX);
            ScalarKernel.INSTANCE.children(pose, link, parent, matrix, 0, 1);
        }
    }
}
