package dev.orrery.gltf;

import de.javagl.jgltf.impl.v2.Node;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Finds a node's pose from its translation, rotation and scale, or from its matrix. */
final class RestPose {
    static final int TRANSLATION = 0;
    static final int ROTATION = 3;
    static final int SCALE = 7;

    /** The largest cosine between two axes that is put down to rounding rather than shear. */
    private static final double SHEAR_TOLERANCE = 1e-3;

    private static final double LAST_ROW_TOLERANCE = 1e-5;

    private RestPose() {}

    static float[] identity() {
        return new float[] {0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
    }

    static float[] of(Node node, String where) {
        if (node.getMatrix() != null) {
            if (node.getTranslation() != null || node.getRotation() != null || node.getScale() != null) {
                throw new Defect(where + " has both a matrix and a translation, rotation or scale. Keep only one form");
            }
            return decompose(Defect.finite(node.getMatrix(), where + ".matrix"), where + ".matrix");
        }
        float[] pose = identity();
        copy(node.getTranslation(), pose, TRANSLATION, where + ".translation");
        copy(node.getRotation(), pose, ROTATION, where + ".rotation");
        copy(node.getScale(), pose, SCALE, where + ".scale");
        float[] q = node.getRotation();
        if (q != null && q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0) {
            throw new Defect(where + ".rotation is a zero quaternion. No rotation is [0, 0, 0, 1]");
        }
        return pose;
    }

    private static void copy(float @Nullable [] part, float[] pose, int start, String where) {
        if (part != null) {
            System.arraycopy(Defect.finite(part, where), 0, pose, start, part.length);
        }
    }

    private static float[] decompose(float[] matrix, String where) {
        if (Math.abs(matrix[3]) + Math.abs(matrix[7]) + Math.abs(matrix[11]) + Math.abs(matrix[15] - 1)
                > LAST_ROW_TOLERANCE) {
            throw new Defect(where + " is not a translation, rotation and scale: its last row is not 0, 0, 0, 1."
                    + " Matrices are listed column by column");
        }
        Vector3d[] axes = new Vector3d[3];
        double[] scale = new double[3];
        for (int i = 0; i < 3; i++) {
            axes[i] = new Vector3d(matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]);
            scale[i] = axes[i].length();
            if (scale[i] > 0) {
                axes[i].div(scale[i]);
            }
        }
        for (int i = 0; i < 3; i++) {
            if (Math.abs(axes[i].dot(axes[(i + 1) % 3])) > SHEAR_TOLERANCE) {
                throw new Defect(where + " is not a translation, rotation and scale: it has shear."
                        + " Split it between a parent and a child");
            }
        }
        completeBasis(axes);
        if (new Matrix3d(axes[0], axes[1], axes[2]).determinant() < 0) {
            axes[0].negate();
            scale[0] = -scale[0];
        }
        Quaterniond q = new Quaterniond()
                .setFromNormalized(new Matrix3d(axes[0], axes[1], axes[2]))
                .normalize();
        float[] pose = {
            matrix[12],
            matrix[13],
            matrix[14],
            (float) q.x,
            (float) q.y,
            (float) q.z,
            (float) q.w,
            (float) scale[0],
            (float) scale[1],
            (float) scale[2]
        };
        return Defect.finite(pose, "the scale of " + where);
    }

    /** An axis of zero scale has no direction, so it is given one at right angles to the other two. */
    private static void completeBasis(Vector3d[] axes) {
        for (int i = 0; i < 3; i++) {
            if (axes[i].lengthSquared() > 0) {
                continue;
            }
            Vector3d next = axes[(i + 1) % 3];
            Vector3d last = axes[(i + 2) % 3];
            Vector3d known = next.lengthSquared() > 0 ? next : last;
            if (next.lengthSquared() > 0 && last.lengthSquared() > 0) {
                next.cross(last, axes[i]);
            } else if (known.lengthSquared() > 0) {
                axes[i].setComponent(known.minComponent(), 1).cross(known);
            } else {
                axes[i].setComponent(i, 1);
            }
            axes[i].normalize();
        }
    }
}
