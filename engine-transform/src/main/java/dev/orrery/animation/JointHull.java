package dev.orrery.animation;

import dev.orrery.transform.internal.kernel.PackedRows;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Finds the box around a skin. A vertex is a weighted mean of points in its joints' boxes, so it lies in any box around
 * those. Scratch space for one thread.
 */
final class JointHull {
    /** Covers the rounding on the way to the mesh's space and back, as a share of the coordinates. */
    private static final double SLACK = 1e-6;

    /** The least and the greatest corner. */
    private final float[] hull = new float[6];

    private final Matrix4x3f mesh = new Matrix4x3f();
    private final Matrix4x3d toMesh = new Matrix4x3d();
    private final Vector3d min = new Vector3d();
    private final Vector3d max = new Vector3d();

    /** Returns the corners in the mesh's own space, until the next call. Where they cannot be had, the box has no end. */
    float[] of(Skinned state, float[] meshMatrices, int meshAt) {
        if (state.skin.boxes[state.joints.length * Skin.BOX + 3] < 0) {
            Arrays.fill(hull, 0);
        } else {
            inWorldSpace(state, meshMatrices, meshAt);
            toMeshSpace(meshMatrices, meshAt);
        }
        return hull;
    }

    /** Branches measured faster than Math.min, since few joints widen the box. */
    private void inWorldSpace(Skinned state, float[] meshMatrices, int meshAt) {
        float minX = Float.POSITIVE_INFINITY;
        float minY = minX;
        float minZ = minX;
        float maxX = -minX;
        float maxY = -minX;
        float maxZ = -minX;
        float[] boxes = state.skin.boxes;
        @Nullable PackedRows[] columns = state.rows.columns;
        int[] addresses = state.rows.addresses;
        for (int joint = 0; joint < columns.length; joint++) {
            if (boxes[joint * Skin.BOX + 3] < 0) {
                continue;
            }
            PackedRows column = columns[joint];
            float[] m = column == null ? meshMatrices : Raw.floats(column);
            int at = column == null ? meshAt : BoneRows.row(addresses[joint]) * Raw.MATRIX;
            int box = (column == null ? columns.length : joint) * Skin.BOX;
            float x = centre(m, at, 0, boxes, box);
            float half = half(m, at, 0, boxes, box);
            minX = x - half < minX ? x - half : minX;
            maxX = x + half > maxX ? x + half : maxX;
            float y = centre(m, at, 1, boxes, box);
            half = half(m, at, 1, boxes, box);
            minY = y - half < minY ? y - half : minY;
            maxY = y + half > maxY ? y + half : maxY;
            float z = centre(m, at, 2, boxes, box);
            half = half(m, at, 2, boxes, box);
            minZ = z - half < minZ ? z - half : minZ;
            maxZ = z + half > maxZ ? z + half : maxZ;
        }
        min.set(minX, minY, minZ);
        max.set(maxX, maxY, maxZ);
    }

    private static float centre(float[] m, int at, int axis, float[] boxes, int box) {
        return (m[at + (axis + 9)] + m[at + axis] * boxes[box])
                + (m[at + (axis + 3)] * boxes[box + 1] + m[at + (axis + 6)] * boxes[box + 2]);
    }

    private static float half(float[] m, int at, int axis, float[] boxes, int box) {
        return Math.abs(m[at + axis]) * boxes[box + 3]
                + Math.abs(m[at + (axis + 3)]) * boxes[box + 4]
                + Math.abs(m[at + (axis + 6)]) * boxes[box + 5];
    }

    private void toMeshSpace(float[] meshMatrices, int meshAt) {
        double slack = SLACK * (min.length() + max.length());
        min.sub(slack, slack, slack);
        max.add(slack, slack, slack);
        toMesh.set(Raw.load(meshMatrices, meshAt, mesh)).invert().transformAab(min, max, min, max);
        boolean finite = Float.isFinite((float) (min.length() + max.length()));
        for (int axis = 0; axis < 3; axis++) {
            hull[axis] = finite ? (float) min.get(axis) : -Float.MAX_VALUE;
            hull[axis + 3] = finite ? (float) max.get(axis) : Float.MAX_VALUE;
        }
    }
}
