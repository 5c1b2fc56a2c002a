package dev.orrery.transform.internal.kernel;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** The kernel with a whole matrix in each vector, for processors whose vectors hold sixteen floats. */
final class WideVectorKernel implements Kernel {
    /*
     * Every element of a local matrix has the form (a * (b * s) + c * (d * t) + k) * e, where a to e are floats of the
     * pose, s and t are 2 or -2, and k is 1 on the diagonal and otherwise -0, which changes nothing that it is added to.
     * For the translation, s and t are 0 and k is 1. Doubling and negating are exact, so the bits are the scalar kernel's.
     *
     * A store spills four floats into the next row, which is repaired as in VectorKernel. Those four are kept as floats:
     * a second kind of vector here would spoil the type profiles that the compiler needs.
     */

    private static final VectorSpecies<Float> WIDE = FloatVector.SPECIES_512;

    // Where the floats of a pose lie.
    private static final int X = 3;
    private static final int Y = 4;
    private static final int Z = 5;
    private static final int W = 6;

    private static final VectorShuffle<Float> A = lanes(Y, X, X, X, X, Y, X, Y, X, X, X, X);
    private static final VectorShuffle<Float> B = lanes(Y, Y, Z, Y, X, Z, Z, Z, X, X, X, X);
    private static final VectorShuffle<Float> C = lanes(Z, W, W, W, Z, W, W, W, Y, X, X, X);
    private static final VectorShuffle<Float> D = lanes(Z, Z, Y, Z, Z, X, Y, X, Y, X, X, X);
    private static final VectorShuffle<Float> E = lanes(7, 7, 7, 8, 8, 8, 9, 9, 9, 0, 1, 2);
    private static final FloatVector S = floats(-2, 2, 2, 2, -2, 2, 2, 2, -2, 0, 0, 0);
    private static final FloatVector T = floats(-2, 2, -2, -2, -2, 2, 2, -2, -2, 0, 0, 0);
    private static final FloatVector K = floats(1, -0f, -0f, -0f, 1, -0f, -0f, -0f, 1, 1, 1, 1);

    private static final VectorShuffle<Float> COLUMN_0 = lanes(0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2);
    private static final VectorShuffle<Float> COLUMN_1 = lanes(3, 4, 5, 3, 4, 5, 3, 4, 5, 3, 4, 5);
    private static final VectorShuffle<Float> COLUMN_2 = lanes(6, 7, 8, 6, 7, 8, 6, 7, 8, 6, 7, 8);
    private static final VectorShuffle<Float> ROW_0 = lanes(0, 0, 0, 3, 3, 3, 6, 6, 6, 9, 9, 9);
    private static final VectorShuffle<Float> ROW_1 = lanes(1, 1, 1, 4, 4, 4, 7, 7, 7, 10, 10, 10);
    private static final VectorShuffle<Float> ROW_2 = lanes(2, 2, 2, 5, 5, 5, 8, 8, 8, 11, 11, 11);
    private static final VectorMask<Float> TRANSLATION = VectorMask.fromLong(WIDE, 0b111 << 9);

    private static VectorShuffle<Float> lanes(int... sources) {
        return VectorShuffle.fromArray(WIDE, Arrays.copyOf(sources, WIDE.length()), 0);
    }

    private static FloatVector floats(float... values) {
        return FloatVector.fromArray(WIDE, Arrays.copyOf(values, WIDE.length()), 0);
    }

    @Override
    public void roots(float[] poses, float[] out, int from, int to) {
        int end = to * Raw.MATRIX;
        float first = out[end];
        float second = out[end + 1];
        float third = out[end + 2];
        float fourth = out[end + 3];
        for (int row = from; row < to; row++) {
            FloatVector pose = FloatVector.fromArray(WIDE, poses, row * Raw.POSE);
            pose.rearrange(A)
                    .mul(pose.rearrange(B).mul(S))
                    .add(pose.rearrange(C).mul(pose.rearrange(D).mul(T)))
                    .add(K)
                    .mul(pose.rearrange(E))
                    .intoArray(out, row * Raw.MATRIX);
        }
        out[end] = first;
        out[end + 1] = second;
        out[end + 2] = third;
        out[end + 3] = fourth;
    }

    @Override
    public void children(float[] poses, ParentColumn parents, MatrixRows[] matrices, float[] out, int from, int to) {
        int end = to * Raw.MATRIX;
        float first = out[end];
        float second = out[end + 1];
        float third = out[end + 2];
        float fourth = out[end + 3];
        for (int row = from; row < to; row++) {
            FloatVector pose = FloatVector.fromArray(WIDE, poses, row * Raw.POSE);
            FloatVector parent =
                    FloatVector.fromArray(WIDE, matrices[parents.chunk(row)].values, parents.row(row) * Raw.MATRIX);
            FloatVector local = pose.rearrange(A)
                    .mul(pose.rearrange(B).mul(S))
                    .add(pose.rearrange(C).mul(pose.rearrange(D).mul(T)))
                    .add(K)
                    .mul(pose.rearrange(E));
            FloatVector sum = parent.rearrange(COLUMN_0)
                    .mul(local.rearrange(ROW_0))
                    .add(parent.rearrange(COLUMN_1).mul(local.rearrange(ROW_1)))
                    .add(parent.rearrange(COLUMN_2).mul(local.rearrange(ROW_2)));
            sum.blend(sum.add(parent), TRANSLATION).intoArray(out, row * Raw.MATRIX);
        }
        out[end] = first;
        out[end + 1] = second;
        out[end + 2] = third;
        out[end + 3] = fourth;
    }
}
