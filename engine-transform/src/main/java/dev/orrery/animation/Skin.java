package dev.orrery.animation;

import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * How a mesh hangs on its joints: an inverse bind matrix for each, and a box around the vertices that it moves. Immutable,
 * so any number of entities can share it. See {@link Skins}.
 *
 * <p>The matrices are given as in glTF: 16 floats each, column-major, of which the last row is ignored. Arrays of the wrong
 * length, a number that is not finite and a joint that the skin lacks throw {@link IllegalArgumentException}.
 */
public final class Skin {
    /** A centre and half a size. */
    static final int BOX = 6;

    static final Skin EMPTY = of(new float[0], new Vector3f(), new Vector3f());

    private static final int GIVEN_MATRIX = 16;

    /** In the layout of {@link Raw#MATRIX}. */
    final float[] inverseBinds;
    /** A box for each joint in its own space, and then one for the mesh. One with no vertex has a negative size. */
    final float[] boxes;

    private Skin(float[] matrices) {
        if (matrices.length % GIVEN_MATRIX != 0) {
            throw new IllegalArgumentException(
                    "Inverse bind matrices take 16 floats each, but there are " + matrices.length + ".");
        }
        int joints = matrices.length / GIVEN_MATRIX;
        inverseBinds = new float[joints * Raw.MATRIX];
        for (int column = 0; column < 4 * joints; column++) {
            System.arraycopy(matrices, 4 * column, inverseBinds, 3 * column, 3);
        }
        Checks.finite("An inverse bind matrix", inverseBinds);
        // Until it is finished, a box is its least and its greatest corner.
        boxes = new float[(joints + 1) * BOX];
        for (int at = 0; at < boxes.length; at += BOX) {
            Arrays.fill(boxes, at, at + 3, Float.POSITIVE_INFINITY);
            Arrays.fill(boxes, at + 3, at + BOX, Float.NEGATIVE_INFINITY);
        }
    }

    /**
     * Returns a skin whose bounds fit its vertices closely.
     *
     * @param positions x y z for each vertex
     * @param joints the same number of joint indices for each vertex, usually four
     * @param weights one for each of those; where it is zero, the index is ignored
     */
    public static Skin of(float[] inverseBindMatrices, float[] positions, int[] joints, float[] weights) {
        Skin skin = new Skin(inverseBindMatrices);
        int vertices = positions.length / 3;
        int influences = vertices == 0 ? 0 : joints.length / vertices;
        if (positions.length % 3 != 0 || joints.length != influences * vertices || weights.length != joints.length) {
            throw new IllegalArgumentException(
                    "A skin needs 3 coordinates and the same number of joints and weights for"
                            + " each vertex, but has " + positions.length + " coordinates, " + joints.length
                            + " joints and "
                            + weights.length + " weights.");
        }
        Checks.finite("A vertex", positions);
        Matrix4x3f matrix = new Matrix4x3f();
        Vector3f point = new Vector3f();
        for (int i = 0; i < joints.length; i++) {
            if (Checks.finite("A weight", weights[i]) != 0) {
                int vertex = i / influences;
                if (joints[i] < 0 || joints[i] >= skin.jointCount()) {
                    throw new IllegalArgumentException("Vertex " + vertex + " hangs on joint " + joints[i]
                            + ", but the skin has " + skin.jointCount() + " joints.");
                }
                point.set(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
                skin.include(joints[i], point, matrix);
            }
        }
        return skin.finish();
    }

    /** Returns a skin for a mesh of which only the box is known. Any joint may move any of it, so its bounds are loose. */
    public static Skin of(float[] inverseBindMatrices, Vector3fc min, Vector3fc max) {
        Skin skin = new Skin(inverseBindMatrices);
        if (!min.isFinite() || !max.isFinite()) {
            throw new IllegalArgumentException("A skin's box must be finite.");
        }
        Matrix4x3f matrix = new Matrix4x3f();
        Vector3f point = new Vector3f();
        for (int joint = 0; joint < skin.jointCount(); joint++) {
            for (int corner = 0; corner < 8; corner++) {
                point.set(
                        ((corner & 1) == 0 ? min : max).x(),
                        ((corner & 2) == 0 ? min : max).y(),
                        ((corner & 4) == 0 ? min : max).z());
                skin.include(joint, point, matrix);
            }
        }
        return skin.finish();
    }

    /** Returns the number of joints. */
    public int jointCount() {
        return inverseBinds.length / Raw.MATRIX;
    }

    private void include(int joint, Vector3f point, Matrix4x3f scratch) {
        widen(jointCount(), point);
        widen(joint, Raw.load(inverseBinds, joint * Raw.MATRIX, scratch).transformPosition(point));
    }

    private void widen(int box, Vector3f point) {
        for (int axis = 0, at = box * BOX; axis < 3; axis++, at++) {
            boxes[at] = Math.min(boxes[at], point.get(axis));
            boxes[at + 3] = Math.max(boxes[at + 3], point.get(axis));
        }
    }

    private Skin finish() {
        for (int box = 0; box < boxes.length; box += BOX) {
            for (int at = box; at < box + 3; at++) {
                float min = boxes[at];
                float max = boxes[at + 3];
                boxes[at] = min / 2 + max / 2;
                boxes[at + 3] = max / 2 - min / 2;
            }
        }
        return this;
    }
}
