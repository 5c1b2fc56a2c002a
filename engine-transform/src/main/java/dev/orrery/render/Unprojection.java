package dev.orrery.render;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.render.internal.index.Affine;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.WorldTransform;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector4d;

/** Takes places in a camera's picture back to world space. One for each thread. */
final class Unprojection {
    /*
     * Each clip coordinate is linear in the point. So the points that are drawn in one column of pixels are a plane, as are
     * those of one row, and the ray is where the two meet. That needs no inverse and no point on the far plane, and so holds
     * for every projection.
     */

    private static final ThreadLocal<Unprojection> CURRENT = ThreadLocal.withInitial(Unprojection::new);

    private final float[] pose = new float[WorldTransform.FLOATS];
    private final float[] view = new float[WorldTransform.FLOATS];

    // The rows of projection x view, with depths from -1 at the near plane to 1 at the far one.
    private final Vector4d x = new Vector4d();
    private final Vector4d y = new Vector4d();
    private final Vector4d z = new Vector4d();
    private final Vector4d w = new Vector4d();

    private final Vector4d near = new Vector4d();
    private final Vector3d along = new Vector3d();
    private final Vector3d start = new Vector3d();
    private final Vector3d term = new Vector3d();

    static Unprojection of(World world, long camera, CameraSettings settings) {
        Unprojection scratch = CURRENT.get();
        scratch.load(world, camera, settings);
        return scratch;
    }

    private void load(World world, long camera, CameraSettings settings) {
        world.read(camera, RenderTransform.TYPE).get(world.rowOf(camera), 1, pose, 0);
        if (settings.viewGiven) {
            System.arraycopy(settings.view, 0, view, 0, view.length);
        } else if (!Affine.invert(pose, view)) {
            throw new IllegalStateException("The camera on " + Entity.toString(camera)
                    + " has no picture, since its render matrix has no inverse. Give it a scale that is not zero.");
        }
        row(settings.projection, 0, x);
        row(settings.projection, 1, y);
        row(settings.projection, 2, z);
        row(settings.projection, 3, w);
        stretch(z, settings.range.atNear, settings.range.atFar);
    }

    private void row(float[] projection, int row, Vector4d dest) {
        double a = projection[row];
        double b = projection[4 + row];
        double c = projection[8 + row];
        dest.set(
                a * view[0] + b * view[1] + c * view[2],
                a * view[3] + b * view[4] + c * view[5],
                a * view[6] + b * view[7] + c * view[8],
                a * view[9] + b * view[10] + c * view[11] + projection[12 + row]);
    }

    /** Makes a coordinate -1 where it was one value, and 1 where it was another. */
    private void stretch(Vector4d row, double from, double to) {
        row.fma(-0.5 * (from + to), w).mul(2 / (to - from));
    }

    float ray(float pixelX, float pixelY, float width, float height, Vector3f origin, Vector3f direction) {
        checkPixel(pixelX, pixelY, width, height);
        x.fma(1 - 2.0 * pixelX / width, w);
        y.fma(2.0 * pixelY / height - 1, w);
        near.set(w).add(z);
        double slope = dot(near, cross(x, y, along));
        start.set(along).mul(near.w).fma(x.w, cross(y, near, term)).fma(y.w, cross(near, x, term));
        start.div(-slope);
        along.normalize(Math.copySign(1, slope));
        if (!start.isFinite()) {
            throw new IllegalArgumentException("No ray goes through the pixel (" + pixelX + ", " + pixelY
                    + "), since it would never meet the camera's near plane.");
        }
        origin.set(start);
        direction.set(along);
        Vector4d far = w.sub(z);
        double room = dot(far, start) + far.w;
        double pace = dot(far, along);
        return room < 0 ? 0 : pace < 0 ? (float) (room / -pace) : Float.POSITIVE_INFINITY;
    }

    Matrix4d frustum(float x0, float y0, float x1, float y1, float width, float height, Matrix4d dest) {
        checkPixel(x0, y0, width, height);
        checkPixel(x1, y1, width, height);
        double middleX = ((double) x0 + x1) / width - 1;
        double middleY = 1 - ((double) y0 + y1) / height;
        double halfX = x0 == x1 ? 1.0 / width : Math.abs((double) x1 - x0) / width;
        double halfY = y0 == y1 ? 1.0 / height : Math.abs((double) y1 - y0) / height;
        stretch(x, middleX - halfX, middleX + halfX);
        stretch(y, middleY - halfY, middleY + halfY);
        return dest.set(x.x, y.x, z.x, w.x, x.y, y.y, z.y, w.y, x.z, y.z, z.z, w.z, x.w, y.w, z.w, w.w);
    }

    private static void checkPixel(float pixelX, float pixelY, float width, float height) {
        if (!(Float.isFinite(pixelX) && Float.isFinite(pixelY) && width > 0 && height > 0)
                || Float.isInfinite(Math.max(width, height))) {
            throw new IllegalArgumentException(
                    "A pixel must be finite, and its picture's size finite and above 0, but it is (" + pixelX + ", "
                            + pixelY + ") of " + width + " x " + height + ".");
        }
    }

    private static double dot(Vector4d plane, Vector3d vector) {
        return vector.dot(plane.x, plane.y, plane.z);
    }

    private static Vector3d cross(Vector4d a, Vector4d b, Vector3d dest) {
        return dest.set(a.x, a.y, a.z).cross(b.x, b.y, b.z);
    }
}
