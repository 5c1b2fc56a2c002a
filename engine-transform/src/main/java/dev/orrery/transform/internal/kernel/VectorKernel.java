package dev.orrery.transform.internal.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The kernel with one column of the parent in each vector. Loaded only where the vector module is. */
public final class VectorKernel implements Kernel {
    /*
     * A column has three floats and a vector four, so each store spills one float into what follows. Stores go upward,
     * so the next one repairs that, and the float after the last row is put back by hand. Nobody sees it in between:
     * the caller sees to it that the row after the last is its own.
     *
     * Everything stays in one method, since a vector that crosses a call is allocated.
     */

    private static final VectorSpecies<Float> FOUR = FloatVector.SPECIES_128;

    /**
     * Returns the vector kernel that suits this JVM, or the scalar one if its vectors are too short for any.
     * {@link KernelTrial} calls it by name.
     */
    public static Kernel fastest() {
        if (FloatVector.SPECIES_PREFERRED.length() < FOUR.length()) {
            return ScalarKernel.INSTANCE;
        }
        // On Java 17 each shuffle checks its indices, and the wide kernel measured half as slow again as this one.
        boolean wide = Runtime.version().feature() >= 25 && FloatVector.SPECIES_PREFERRED.length() >= WIDEST;
        return wide ? new WideVectorKernel() : new VectorKernel();
    }

    /** A root has no parent's columns to load, so narrow vectors have nothing to gain. */
    @Override
    public void roots(float[] poses, float[] out, int from, int to) {
        ScalarKernel.INSTANCE.roots(poses, out, from, to);
    }

    @Override
    public void children(float[] poses, ParentColumn parents, MatrixRows[] matrices, float[] out, int from, int to) {
        float afterLast = out[to * Raw.MATRIX];
        int lastChunk = -1;
        float[] parent = out;
        FloatVector a = FloatVector.fromArray(FOUR, out, from * Raw.MATRIX);
        FloatVector b = a;
        FloatVector c = a;
        FloatVector d = a;
        for (int row = from; row < to; row++) {
            if (parents.chunk(row) != lastChunk) {
                lastChunk = parents.chunk(row);
                parent = matrices[lastChunk].values;
            }
            int p = parents.row(row) * Raw.MATRIX;
            int o = row * Raw.MATRIX;
            int at = row * Raw.POSE;
            float x = poses[at + 3];
            float y = poses[at + 4];
            float z = poses[at + 5];
            float w = poses[at + 6];
            float sx = poses[at + 7];
            float sy = poses[at + 8];
            float sz = poses[at + 9];
            float x2 = x + x;
            float y2 = y + y;
            float z2 = z + z;
            float xx = x * x2;
            float yy = y * y2;
            float zz = z * z2;
            float xy = x * y2;
            float xz = x * z2;
            float yz = y * z2;
            float wx = w * x2;
            float wy = w * y2;
            float wz = w * z2;
            // A parent that was the row before is still in the vectors. Loading it would wait for its overlapping
            // stores.
            if (parent != out || p != o - Raw.MATRIX || row == from) {
                a = FloatVector.fromArray(FOUR, parent, p);
                b = FloatVector.fromArray(FOUR, parent, p + 3);
                c = FloatVector.fromArray(FOUR, parent, p + 6);
                d = FloatVector.fromArray(FOUR, parent, p + 9);
            }
            FloatVector nextA =
                    a.mul((1 - (yy + zz)) * sx).add(b.mul((xy + wz) * sx)).add(c.mul((xz - wy) * sx));
            FloatVector nextB =
                    a.mul((xy - wz) * sy).add(b.mul((1 - (xx + zz)) * sy)).add(c.mul((yz + wx) * sy));
            FloatVector nextC = a.mul((xz + wy) * sz).add(b.mul((yz - wx) * sz)).add(c.mul((1 - (xx + yy)) * sz));
            d = a.mul(poses[at])
                    .add(b.mul(poses[at + 1]))
                    .add(c.mul(poses[at + 2]))
                    .add(d);
            a = nextA;
            b = nextB;
            c = nextC;
            a.intoArray(out, o);
            b.intoArray(out, o + 3);
            c.intoArray(out, o + 6);
            d.intoArray(out, o + 9);
        }
        out[to * Raw.MATRIX] = afterLast;
    }
}
