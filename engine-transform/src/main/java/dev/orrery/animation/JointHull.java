package dev.orrery.animation;

import dev.orrery.transform.internal.kernel.PackedRows;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;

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
        Arrays.fill(hull, 0, 3, Float.POSITIVE_INFINITY);
        Arrays.fill(hull, 3, 6, Float.NEGATIVE_INFINITY);
        float[] boxes = state.skin.boxes;
        int joints = state.joints.length;
        for (int joint = 0; joint < joints; joint++) {
            PackedRows column = state.rows.columns[joint];
            if (boxes[joint * Skin.BOX + 3] < 0) {
                continue;
            }
            if (column == null) {
                widen(meshMatrices, meshAt, boxes, joints * Skin.BOX);
            } else {
                int at = BoneRows.row(state.rows.addresses[joint]) * Raw.MATRIX;
                widen(Raw.floats(column), at, boxes, joint * Skin.BOX);
            }
        }
        if (boxes[joints * Skin.BOX + 3] < 0) {
            Arrays.fill(hull, 0);
        } else {
            toMeshSpace(meshMatrices, meshAt);
        }
        return hull;
    }

    private void widen(float[] m, int at, float[] boxes, int box) {
        float x = boxes[box];
        float y = boxes[box + 1];
        float z = boxes[box + 2];
        float halfX = boxes[box + 3];
        float halfY = boxes[box + 4];
        float halfZ = boxes[box + 5];
        for (int axis = 0; axis < 3; axis++) {
            float a = m[at + axis];
            float b = m[at + axis + 3];
            float c = m[at + axis + 6];
            float centre = a * x + b * y + c * z + m[at + axis + 9];
            float half = Math.abs(a) * halfX + Math.abs(b) * halfY + Math.abs(c) * halfZ;
            hull[axis] = Math.min(hull[axis], centre - half);
            hull[axis + 3] = Math.max(hull[axis + 3], centre + half);
        }
    }

    private void toMeshSpace(float[] meshMatrices, int meshAt) {
        min.set(hull[0], hull[1], hull[2]);
        max.set(hull[3], hull[4], hull[5]);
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
