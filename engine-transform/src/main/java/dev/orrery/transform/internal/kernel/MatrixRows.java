package dev.orrery.transform.internal.kernel;

/** Matrices, of {@link Raw#MATRIX} floats each. */
public class MatrixRows extends PackedRows {
    private static final float[] IDENTITY = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};

    /** Creates a column with no capacity. */
    protected MatrixRows() {
        super(IDENTITY);
    }
}
