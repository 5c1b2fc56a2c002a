package dev.orrery.transform.internal.kernel;

/** The kernel in plain arithmetic. It never fuses a multiply and an add, so its bits are the same everywhere. */
public final class ScalarKernel implements Kernel {
    /*
     * The steps from a quaternion to a matrix stand in each loop, here and in VectorKernel, because a method could
     * return nine floats only through memory. They must stay the same, operation for operation.
     */

    public static final ScalarKernel INSTANCE = new ScalarKernel();

    private ScalarKernel() {}

    @Override
    public void roots(float[] poses, float[] out, int from, int to) {
        for (int row = from; row < to; row++) {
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
            int o = row * Raw.MATRIX;
            out[o] = (1 - (yy + zz)) * sx;
            out[o + 1] = (xy + wz) * sx;
            out[o + 2] = (xz - wy) * sx;
            out[o + 3] = (xy - wz) * sy;
            out[o + 4] = (1 - (xx + zz)) * sy;
            out[o + 5] = (yz + wx) * sy;
            out[o + 6] = (xz + wy) * sz;
            out[o + 7] = (yz - wx) * sz;
            out[o + 8] = (1 - (xx + yy)) * sz;
            out[o + 9] = poses[at];
            out[o + 10] = poses[at + 1];
            out[o + 11] = poses[at + 2];
        }
    }

    @Override
    public void children(float[] poses, ParentColumn parents, MatrixRows[] matrices, float[] out, int from, int to) {
        int lastChunk = -1;
        float[] parent = out;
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
            float l00 = (1 - (yy + zz)) * sx;
            float l01 = (xy + wz) * sx;
            float l02 = (xz - wy) * sx;
            float l10 = (xy - wz) * sy;
            float l11 = (1 - (xx + zz)) * sy;
            float l12 = (yz + wx) * sy;
            float l20 = (xz + wy) * sz;
            float l21 = (yz - wx) * sz;
            float l22 = (1 - (xx + yy)) * sz;
            float tx = poses[at];
            float ty = poses[at + 1];
            float tz = poses[at + 2];
            for (int i = 0; i < 3; i++) {
                float a = parent[p + i];
                float b = parent[p + 3 + i];
                float c = parent[p + 6 + i];
                float d = parent[p + 9 + i];
                out[o + i] = a * l00 + b * l01 + c * l02;
                out[o + 3 + i] = a * l10 + b * l11 + c * l12;
                out[o + 6 + i] = a * l20 + b * l21 + c * l22;
                out[o + 9 + i] = a * tx + b * ty + c * tz + d;
            }
        }
    }
}
