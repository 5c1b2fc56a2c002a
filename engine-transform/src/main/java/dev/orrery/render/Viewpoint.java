package dev.orrery.render;

import dev.orrery.render.internal.draw.Arrangement;
import dev.orrery.transform.WorldTransform;
import java.util.Arrays;
import java.util.Objects;
import org.joml.Vector3dc;

/** Where a camera was, how it projected and how it wanted its list, in one run. */
final class Viewpoint implements Arrangement {
    final float[] view = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    final float[] projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    final float[] eye = new float[3];
    DepthRange range = DepthRange.NEGATIVE_ONE_TO_ONE;

    private boolean backToFront;
    private DetailLevels levels = DetailLevels.NONE;
    private float reach = 1;

    void set(Viewpoint other) {
        System.arraycopy(other.view, 0, view, 0, WorldTransform.FLOATS);
        System.arraycopy(other.projection, 0, projection, 0, CameraSettings.PROJECTION_FLOATS);
        System.arraycopy(other.eye, 0, eye, 0, eye.length);
        range = other.range;
        backToFront = other.backToFront;
        levels = other.levels;
        reach = other.reach;
    }

    /** Makes the view take points that are relative to an origin which has moved by a shift. */
    void shift(Vector3dc by) {
        // Adding no shift would still turn -0 into 0.
        for (int row = 0; row < 3 && !by.equals(0, 0, 0); row++) {
            view[9 + row] =
                    (float) (view[9 + row] + view[row] * by.x() + view[3 + row] * by.y() + view[6 + row] * by.z());
            eye[row] = (float) (eye[row] - by.get(row));
        }
    }

    boolean projectsAs(Viewpoint other) {
        return Arrays.equals(view, other.view) && Arrays.equals(projection, other.projection);
    }

    float[] viewProjection(float[] dest, int offset) {
        Objects.checkFromIndexSize(offset, projection.length, dest.length);
        for (int column = 0; column < 4; column++) {
            for (int row = 0; row < 4; row++) {
                double sum = column == 3 ? projection[12 + row] : 0;
                for (int k = 0; k < 3; k++) {
                    sum += (double) projection[k * 4 + row] * view[column * 3 + k];
                }
                dest[offset + column * 4 + row] = (float) sum;
            }
        }
        return dest;
    }

    /** Takes a camera's order and levels of detail, and returns whether they differ from the last. */
    boolean arrangeAs(CameraSettings settings) {
        if (backToFront == settings.backToFront && levels == settings.levels && reach == settings.reach) {
            return false;
        }
        backToFront = settings.backToFront;
        levels = settings.levels;
        reach = settings.reach;
        return true;
    }

    @Override
    public boolean isBackToFront() {
        return backToFront;
    }

    @Override
    public boolean picksDetail() {
        return !levels.isEmpty();
    }

    @Override
    public int meshAt(int mesh, float x, float y, float z) {
        return picksDetail() ? levels.meshAt(mesh, distance(x, y, z) / reach) : mesh;
    }

    /** Returns how far a point is from the eye; or, if the rays are parallel, how far it lies along them. */
    @Override
    public float distance(float pointX, float pointY, float pointZ) {
        double x = (double) pointX - eye[0];
        double y = (double) pointY - eye[1];
        double z = (double) pointZ - eye[2];
        if (projection[3] != 0 || projection[7] != 0 || projection[11] != 0) {
            return (float) Math.sqrt(x * x + y * y + z * z);
        }
        double axisX = view[2];
        double axisY = view[5];
        double axisZ = view[8];
        double along = (axisX * x + axisY * y + axisZ * z) / Math.sqrt(axisX * axisX + axisY * axisY + axisZ * axisZ);
        // A projection of one's own may look along +Z.
        return (float) (projection[10] * (range.atFar - range.atNear) > 0 ? along : 0 - along);
    }
}
