package dev.orrery.transform.internal.kernel;

import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;

/**
 * The floats of poses and matrices in place, with no copy and no check of their values. A caller that writes has got the
 * column for writing, and marks the rows with {@code touch}.
 */
public final class Raw {
    /** The floats of a pose: position, rotation and scale. */
    public static final int POSE = 10;
    /** The floats of a matrix: four columns of three, the translation last. */
    public static final int MATRIX = 12;

    // The parts of a pose, as bits.
    public static final int POSITION_PART = 1;
    public static final int ROTATION_PART = 2;
    public static final int SCALE_PART = 4;
    public static final int ALL_PARTS = 7;

    private Raw() {}

    /** Returns a column's array, which is replaced when the world's structure changes. */
    public static float[] floats(PackedRows column) {
        return column.values;
    }

    /** Marks a range of rows as changed. */
    public static void touch(PackedRows column, int row, int count) {
        column.touch(row, count);
    }

    /** Marks the rows whose bits are set as changed. */
    public static void touch(PackedRows column, long[] rows) {
        column.touch(rows);
    }

    /** Has a row's parts count as unset, until a setter writes them. */
    public static void watch(PoseRows column, int row, int parts) {
        column.watch(row, parts);
    }

    /** Notes that some parts of a row have been written, as a setter does. */
    public static void noteSet(PoseRows column, int row, int parts) {
        column.noteSet(row, parts);
    }

    /** Returns the watched parts of a row that no setter has written. */
    public static int unsetParts(PoseRows column, int row) {
        return column.unsetParts(row);
    }

    /** Copies some parts of a pose. */
    public static void copyParts(int parts, float[] source, int from, float[] dest, int to) {
        if ((parts & POSITION_PART) != 0) {
            System.arraycopy(source, from, dest, to, 3);
        }
        if ((parts & ROTATION_PART) != 0) {
            System.arraycopy(source, from + 3, dest, to + 3, 4);
        }
        if ((parts & SCALE_PART) != 0) {
            System.arraycopy(source, from + 7, dest, to + 7, 3);
        }
    }

    /** Returns the parts in which two poses differ. */
    public static int differingParts(float[] a, int atA, float[] b, int atB) {
        int parts = 0;
        for (int i = 0; i < POSE; i++) {
            if (a[atA + i] != b[atB + i]) {
                parts |= i < 3 ? POSITION_PART : i < 7 ? ROTATION_PART : SCALE_PART;
            }
        }
        return parts;
    }

    /** Stores the identity pose. */
    public static void identity(float[] dest) {
        System.arraycopy(PoseRows.IDENTITY, 0, dest, 0, POSE);
    }

    /** Field by field, as in {@link #store}: JOML's own array methods would load Unsafe, which warns on newer JDKs. */
    public static Matrix4x3f load(float[] m, int at, Matrix4x3f dest) {
        dest.m00(m[at])
                .m01(m[at + 1])
                .m02(m[at + 2])
                .m10(m[at + 3])
                .m11(m[at + 4])
                .m12(m[at + 5]);
        dest.m20(m[at + 6])
                .m21(m[at + 7])
                .m22(m[at + 8])
                .m30(m[at + 9])
                .m31(m[at + 10])
                .m32(m[at + 11]);
        // Some JOML methods hand "this is the identity" on to a result that is not, so no property is claimed.
        return dest.assume(0);
    }

    public static void store(Matrix4x3fc matrix, float[] dest, int at) {
        dest[at] = matrix.m00();
        dest[at + 1] = matrix.m01();
        dest[at + 2] = matrix.m02();
        dest[at + 3] = matrix.m10();
        dest[at + 4] = matrix.m11();
        dest[at + 5] = matrix.m12();
        dest[at + 6] = matrix.m20();
        dest[at + 7] = matrix.m21();
        dest[at + 8] = matrix.m22();
        dest[at + 9] = matrix.m30();
        dest[at + 10] = matrix.m31();
        dest[at + 11] = matrix.m32();
    }
}
