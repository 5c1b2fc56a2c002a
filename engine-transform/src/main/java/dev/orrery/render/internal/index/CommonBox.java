package dev.orrery.render.internal.index;

import java.util.Arrays;

/** The box in their own space that all of a chunk's entities share. With it, computing a row reads only its matrix. */
public final class CommonBox {
    float x;
    float y;
    float z;
    float halfX;
    float halfY;
    float halfZ;

    /** Takes on the box of that many rows from the first on, if they are all the same. Returns whether they are. */
    public boolean adopt(LocalBoxes local, int rows) {
        x = BoxKernel.center(local.minX[0], local.maxX[0]);
        y = BoxKernel.center(local.minY[0], local.maxY[0]);
        z = BoxKernel.center(local.minZ[0], local.maxZ[0]);
        halfX = BoxKernel.half(local.minX[0], local.maxX[0], x);
        halfY = BoxKernel.half(local.minY[0], local.maxY[0], y);
        halfZ = BoxKernel.half(local.minZ[0], local.maxZ[0], z);
        return isConstant(local.minX, rows)
                && isConstant(local.minY, rows)
                && isConstant(local.minZ, rows)
                && isConstant(local.maxX, rows)
                && isConstant(local.maxY, rows)
                && isConstant(local.maxZ, rows);
    }

    private static boolean isConstant(float[] values, int rows) {
        return Arrays.equals(values, 0, rows - 1, values, 1, rows);
    }
}
