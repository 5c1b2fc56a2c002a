package dev.orrery.animation;

import dev.orrery.transform.internal.kernel.PackedRows;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;

/** One row of a {@link SkinColumn}. The object stays with its row, and a move copies its values. */
final class Skinned {
    private static final long[] NO_JOINTS = {};

    Skin skin = Skin.EMPTY;
    /** Nothing writes to this array, so copies share it. */
    long[] joints = NO_JOINTS;

    // The rest is the stages' cache, and is not copied.
    final BoneRows rows = new BoneRows();
    /** Of {@link #rows}, when the bounds were computed. */
    int boundsRevision = -1;
    /** Of {@link #rows}, when the palette was written. */
    int paletteRevision = -1;
    /** The run of the palette stage that last left its matrices in the buffer, and where. */
    long paletteRun = -1;

    int paletteOffset;

    void set(Skin newSkin, long[] newJoints) {
        skin = newSkin;
        joints = newJoints;
        rows.forget();
    }

    void clear() {
        set(Skin.EMPTY, NO_JOINTS);
    }

    /** Returns whether the two have the same matrices in every pose, as the parts of one character often do. */
    boolean hasPaletteOf(Skinned other) {
        return Arrays.equals(joints, other.joints) && Arrays.equals(skin.inverseBinds, other.skin.inverseBinds);
    }

    /** Stores the matrices of some joints. A lost joint gets the mesh's own matrix, which leaves its vertices as bound. */
    void palette(int from, int to, float[] meshMatrices, int meshAt, float[] dest) {
        for (int joint = from, out = 0; joint < to; joint++, out += Raw.MATRIX) {
            PackedRows column = rows.columns[joint];
            if (column == null) {
                System.arraycopy(meshMatrices, meshAt, dest, out, Raw.MATRIX);
            } else {
                int at = BoneRows.row(rows.addresses[joint]) * Raw.MATRIX;
                multiply(Raw.floats(column), at, skin.inverseBinds, joint * Raw.MATRIX, dest, out);
            }
        }
    }

    static void multiply(float[] a, int atA, float[] b, int atB, float[] dest, int out) {
        float a0 = a[atA];
        float a1 = a[atA + 1];
        float a2 = a[atA + 2];
        float a3 = a[atA + 3];
        float a4 = a[atA + 4];
        float a5 = a[atA + 5];
        float a6 = a[atA + 6];
        float a7 = a[atA + 7];
        float a8 = a[atA + 8];
        for (int column = 0; column < Raw.MATRIX; column += 3) {
            float x = b[atB + column];
            float y = b[atB + column + 1];
            float z = b[atB + column + 2];
            dest[out + column] = a0 * x + a3 * y + a6 * z;
            dest[out + column + 1] = a1 * x + a4 * y + a7 * z;
            dest[out + column + 2] = a2 * x + a5 * y + a8 * z;
        }
        dest[out + 9] += a[atA + 9];
        dest[out + 10] += a[atA + 10];
        dest[out + 11] += a[atA + 11];
    }
}
