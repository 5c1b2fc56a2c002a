package dev.orrery.animation;

import dev.orrery.transform.internal.kernel.PackedRows;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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

    /** Those of the last skin that was found to have the same palette. */
    private Skin twinSkin = Skin.EMPTY;

    private long[] twinJoints = NO_JOINTS;

    void set(Skin newSkin, long[] newJoints) {
        skin = newSkin;
        joints = newJoints;
        twinSkin = newSkin;
        twinJoints = newJoints;
        rows.forget();
    }

    void clear() {
        set(Skin.EMPTY, NO_JOINTS);
    }

    /** Returns whether the two have the same matrices in every pose, as the parts of one character often do. */
    boolean hasPaletteOf(Skinned other) {
        if (twinSkin == other.skin && twinJoints == other.joints) {
            return true;
        }
        boolean same = Arrays.equals(joints, other.joints) && Arrays.equals(skin.inverseBinds, other.skin.inverseBinds);
        if (same) {
            twinSkin = other.skin;
            twinJoints = other.joints;
        }
        return same;
    }

    /** Stores the matrices of some joints. A lost joint gets the mesh's own matrix, which leaves its vertices as bound. */
    void palette(int from, int to, float[] meshMatrices, int meshAt, float[] dest) {
        @Nullable PackedRows[] columns = rows.columns;
        int[] addresses = rows.addresses;
        float[] inverseBinds = skin.inverseBinds;
        for (int joint = from; joint < to; joint++) {
            int out = (joint - from) * Raw.MATRIX;
            PackedRows column = columns[joint];
            if (column == null) {
                System.arraycopy(meshMatrices, meshAt, dest, out, Raw.MATRIX);
            } else {
                int at = BoneRows.row(addresses[joint]) * Raw.MATRIX;
                multiply(Raw.floats(column), at, inverseBinds, joint * Raw.MATRIX, dest, out);
            }
        }
    }

    /** Written out, so that the compiler merges the checks of the indices. */
    private static void multiply(float[] a, int atA, float[] b, int atB, float[] dest, int out) {
        float a0 = a[atA];
        float a1 = a[atA + 1];
        float a2 = a[atA + 2];
        float a3 = a[atA + 3];
        float a4 = a[atA + 4];
        float a5 = a[atA + 5];
        float a6 = a[atA + 6];
        float a7 = a[atA + 7];
        float a8 = a[atA + 8];
        float a9 = a[atA + 9];
        float a10 = a[atA + 10];
        float a11 = a[atA + 11];
        float x = b[atB];
        float y = b[atB + 1];
        float z = b[atB + 2];
        dest[out] = a0 * x + a3 * y + a6 * z;
        dest[out + 1] = a1 * x + a4 * y + a7 * z;
        dest[out + 2] = a2 * x + a5 * y + a8 * z;
        x = b[atB + 3];
        y = b[atB + 4];
        z = b[atB + 5];
        dest[out + 3] = a0 * x + a3 * y + a6 * z;
        dest[out + 4] = a1 * x + a4 * y + a7 * z;
        dest[out + 5] = a2 * x + a5 * y + a8 * z;
        x = b[atB + 6];
        y = b[atB + 7];
        z = b[atB + 8];
        dest[out + 6] = a0 * x + a3 * y + a6 * z;
        dest[out + 7] = a1 * x + a4 * y + a7 * z;
        dest[out + 8] = a2 * x + a5 * y + a8 * z;
        x = b[atB + 9];
        y = b[atB + 10];
        z = b[atB + 11];
        dest[out + 9] = a0 * x + a3 * y + a6 * z + a9;
        dest[out + 10] = a1 * x + a4 * y + a7 * z + a10;
        dest[out + 11] = a2 * x + a5 * y + a8 * z + a11;
    }
}
