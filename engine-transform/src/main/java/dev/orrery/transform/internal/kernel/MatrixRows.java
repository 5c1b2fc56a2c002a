package dev.orrery.transform.internal.kernel;

import dev.orrery.ecs.Column;

/** Matrices, of {@link Raw#MATRIX} floats each. */
public class MatrixRows extends PackedRows {
    private static final float[] IDENTITY = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};

    /** Creates a column with no capacity. */
    protected MatrixRows() {
        super(Raw.MATRIX);
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        copy(((MatrixRows) source).values, sourceRow * Raw.MATRIX, values, row * Raw.MATRIX, Raw.MATRIX);
    }

    @Override
    protected void clearRow(int row) {
        copy(IDENTITY, 0, values, row * Raw.MATRIX, Raw.MATRIX);
    }
}
