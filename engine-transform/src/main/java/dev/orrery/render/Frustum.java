package dev.orrery.render;

import dev.orrery.render.internal.index.Affine;
import dev.orrery.render.internal.index.Planes;
import dev.orrery.transform.WorldTransform;
import java.util.Arrays;
import org.joml.Matrix4f;

/** One camera's matrices, and the six planes in world space that they clip at. */
final class Frustum {
    /*
     * A point is drawn if its clip coordinates obey six inequalities, such as w + x >= 0. Each is linear in the point,
     * so it is a plane, for any projection. The planes are not normalised: an infinite far plane has no normal, and is
     * then simply always passed.
     */

    /** Four roundings of a float: the room for those in the matrices, and in a shader that applies them. */
    private static final double ROUNDING = 0x1p-22;

    final Viewpoint viewpoint = new Viewpoint();
    final Planes planes = new Planes();

    private final float[] view = viewpoint.view;
    private final float[] projection = viewpoint.projection;
    private final float[] eye = viewpoint.eye;
    private final float[] nextPose = new float[WorldTransform.FLOATS];
    private final float[] nextView = new float[WorldTransform.FLOATS];

    static Matrix4f load(float[] m, Matrix4f dest) {
        return dest.set(
                m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8], m[9], m[10], m[11], m[12], m[13], m[14], m[15]);
    }

    /** Catches up with a camera, and returns whether anything differs from the last time. */
    boolean follow(CameraSettings settings, boolean enabled, WorldTransform matrices, int row) {
        boolean invertible;
        if (settings.viewGiven) {
            System.arraycopy(settings.view, 0, nextView, 0, nextView.length);
            invertible = Affine.invert(nextView, nextPose);
        } else {
            matrices.get(row, 1, nextPose, 0);
            invertible = Affine.invert(nextPose, nextView);
        }
        int nextLayers = invertible && enabled ? settings.layers : 0;
        boolean moved = invertible && !(Arrays.equals(view, nextView) && Arrays.equals(eye, 0, 3, nextPose, 9, 12));
        boolean rearranged = viewpoint.arrangeAs(settings);
        if (!moved
                && !rearranged
                && planes.layers == nextLayers
                && viewpoint.range == settings.range
                && Arrays.equals(projection, settings.projection)) {
            return false;
        }
        if (moved) {
            System.arraycopy(nextView, 0, view, 0, view.length);
            System.arraycopy(nextPose, 9, eye, 0, 3);
        }
        System.arraycopy(settings.projection, 0, projection, 0, projection.length);
        planes.layers = nextLayers;
        viewpoint.range = settings.range;
        for (int plane = 0; plane < Planes.COUNT; plane++) {
            setPlane(plane);
        }
        return true;
    }

    private void setPlane(int plane) {
        int axis = plane >> 1;
        double sign = (plane & 1) == 0 ? 1 : -1;
        double reach = viewpoint.range.clipsAtZero() && axis == 2 && sign > 0 ? 0 : 1 + ROUNDING;
        double x = reach * projection[3] + sign * projection[axis];
        double y = reach * projection[7] + sign * projection[4 + axis];
        double z = reach * projection[11] + sign * projection[8 + axis];
        double w = reach * projection[15] + sign * projection[12 + axis];
        double magnitude = Math.abs(x * view[9]) + Math.abs(y * view[10]) + Math.abs(z * view[11]) + Math.abs(w);
        planes.set(
                plane,
                x * view[0] + y * view[1] + z * view[2],
                x * view[3] + y * view[4] + z * view[5],
                x * view[6] + y * view[7] + z * view[8],
                x * view[9] + y * view[10] + z * view[11] + w + ROUNDING * magnitude);
    }
}
