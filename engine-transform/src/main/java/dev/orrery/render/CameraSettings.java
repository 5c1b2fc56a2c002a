package dev.orrery.render;

import dev.orrery.ecs.Entity;
import dev.orrery.render.internal.index.Affine;
import dev.orrery.transform.WorldTransform;
import java.util.Arrays;
import java.util.Objects;
import org.joml.Matrix4fc;
import org.joml.Matrix4x3fc;

/** What a user has told one camera. A setter that throws changes nothing; its entity is only for the message. */
final class CameraSettings {
    static final int PROJECTION_FLOATS = 16;

    final float[] projection = new float[PROJECTION_FLOATS];
    /** Counts only while {@link #viewGiven}. */
    final float[] view = new float[WorldTransform.FLOATS];

    DepthRange range = DepthRange.NEGATIVE_ONE_TO_ONE;
    boolean viewGiven;
    int layers;
    boolean backToFront;
    DetailLevels levels = DetailLevels.NONE;
    float reach;

    // New values wait here until they have passed their checks.
    private final float[] nextProjection = new float[PROJECTION_FLOATS];
    private final float[] nextView = new float[WorldTransform.FLOATS];
    private final float[] inverse = new float[WorldTransform.FLOATS];

    void reset() {
        setPerspective(Entity.NONE, (float) (Math.PI / 3), 1, 0.1f, 1000, DepthRange.NEGATIVE_ONE_TO_ONE);
        viewGiven = false;
        layers = -1;
        backToFront = false;
        levels = DetailLevels.NONE;
        reach = 1;
    }

    void set(CameraSettings other) {
        System.arraycopy(other.projection, 0, projection, 0, projection.length);
        System.arraycopy(other.view, 0, view, 0, view.length);
        range = other.range;
        viewGiven = other.viewGiven;
        layers = other.layers;
        backToFront = other.backToFront;
        levels = other.levels;
        reach = other.reach;
    }

    void setDetailLevels(long camera, DetailLevels table, float factor) {
        if (!(factor > 0 && factor <= Float.MAX_VALUE)) {
            throw refusal(camera, "reach of detail", "must be finite and above 0, but is " + factor);
        }
        levels = Objects.requireNonNull(table, "levels");
        reach = factor;
    }

    void setPerspective(long camera, float fovY, float aspect, float near, float far, DepthRange depths) {
        if (!(fovY > 0 && fovY < Math.PI)) {
            throw refusal(camera, "field of view", "must be in radians, above 0 and below pi, but is " + fovY);
        }
        if (!(aspect > 0 && aspect <= Float.MAX_VALUE)) {
            throw refusal(camera, "aspect ratio", "must be finite and above 0, but is " + aspect);
        }
        if (!(near > 0 && near < far)) {
            throw refusal(
                    camera,
                    "near and far planes",
                    "must have 0 < near < far, but are " + near + " and " + far + ". A DepthRange reverses depth");
        }
        // Not tan, which allocates on newer JDKs wherever the JVM has no intrinsic for it.
        double focal = Math.cos(fovY / 2.0) / Math.sin(fovY / 2.0);
        double offset = (depths.atNear - depths.atFar) / (1.0 / near - 1.0 / far);
        float[] m = nextProjection;
        Arrays.fill(m, 0);
        m[0] = (float) (focal / aspect);
        m[5] = (float) focal;
        m[10] = (float) (offset / far - depths.atFar);
        m[11] = -1;
        m[14] = (float) offset;
        acceptProjection(camera, depths);
    }

    void setOrthographic(long camera, float width, float height, float near, float far, DepthRange depths) {
        if (!(width > 0 && width <= Float.MAX_VALUE && height > 0 && height <= Float.MAX_VALUE)) {
            throw refusal(
                    camera, "width and height", "must be finite and above 0, but are " + width + " and " + height);
        }
        if (!(near >= -Float.MAX_VALUE && near < far && far <= Float.MAX_VALUE)) {
            throw refusal(
                    camera, "near and far planes", "must be finite with near < far, but are " + near + " and " + far);
        }
        double slope = (depths.atNear - depths.atFar) / ((double) far - near);
        float[] m = nextProjection;
        Arrays.fill(m, 0);
        m[0] = 2 / width;
        m[5] = 2 / height;
        m[10] = (float) slope;
        m[14] = (float) (depths.atNear + slope * near);
        m[15] = 1;
        acceptProjection(camera, depths);
    }

    void setProjection(long camera, Matrix4fc matrix, DepthRange depths) {
        setColumn(0, matrix.m00(), matrix.m01(), matrix.m02(), matrix.m03());
        setColumn(4, matrix.m10(), matrix.m11(), matrix.m12(), matrix.m13());
        setColumn(8, matrix.m20(), matrix.m21(), matrix.m22(), matrix.m23());
        setColumn(12, matrix.m30(), matrix.m31(), matrix.m32(), matrix.m33());
        acceptProjection(camera, Objects.requireNonNull(depths, "range"));
    }

    private void setColumn(int at, float x, float y, float z, float w) {
        nextProjection[at] = x;
        nextProjection[at + 1] = y;
        nextProjection[at + 2] = z;
        nextProjection[at + 3] = w;
    }

    private void acceptProjection(long camera, DepthRange depths) {
        double determinant = minor(0, 0, 1) * minor(8, 2, 3)
                - minor(0, 0, 2) * minor(8, 1, 3)
                + minor(0, 0, 3) * minor(8, 1, 2)
                + minor(0, 1, 2) * minor(8, 0, 3)
                - minor(0, 1, 3) * minor(8, 0, 2)
                + minor(0, 2, 3) * minor(8, 0, 1);
        if (!Affine.isFinite(nextProjection, 0, PROJECTION_FLOATS) || determinant == 0) {
            throw unusable(camera, "projection matrix", nextProjection);
        }
        System.arraycopy(nextProjection, 0, projection, 0, projection.length);
        range = depths;
    }

    /** Returns the determinant of two rows of the two columns that start at an index. */
    private double minor(int at, int upper, int lower) {
        float[] m = nextProjection;
        return (double) m[at + upper] * m[at + 4 + lower] - (double) m[at + lower] * m[at + 4 + upper];
    }

    void setView(long camera, Matrix4x3fc matrix) {
        setViewColumn(0, matrix.m00(), matrix.m01(), matrix.m02());
        setViewColumn(3, matrix.m10(), matrix.m11(), matrix.m12());
        setViewColumn(6, matrix.m20(), matrix.m21(), matrix.m22());
        setViewColumn(9, matrix.m30(), matrix.m31(), matrix.m32());
        if (!Affine.invert(nextView, inverse)) {
            throw unusable(camera, "view matrix", nextView);
        }
        System.arraycopy(nextView, 0, view, 0, view.length);
        viewGiven = true;
    }

    private void setViewColumn(int at, float x, float y, float z) {
        nextView[at] = x;
        nextView[at + 1] = y;
        nextView[at + 2] = z;
    }

    private static IllegalArgumentException unusable(long camera, String what, float[] matrix) {
        return refusal(camera, what, "must be finite and have an inverse, but is " + Arrays.toString(matrix));
    }

    private static IllegalArgumentException refusal(long camera, String what, String why) {
        return new IllegalArgumentException("The " + what + " of " + Entity.toString(camera) + " " + why + ".");
    }
}
