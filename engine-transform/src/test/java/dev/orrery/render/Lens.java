package dev.orrery.render;

import java.util.List;
import java.util.Random;
import org.joml.Matrix4d;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector4d;

/** A random projection, and its frustum worked out in doubles from its geometry rather than from a matrix. */
record Lens(boolean perspective, float size, float aspect, float near, float far, DepthRange range) {
    static Lens random(Random random) {
        boolean perspective = random.nextInt(3) > 0;
        return new Lens(
                perspective,
                perspective ? random.nextFloat(0.3f, 2.5f) : random.nextFloat(20, 200),
                random.nextFloat(0.5f, 2),
                perspective ? random.nextFloat(0.1f, 5) : random.nextFloat(-20, 5),
                perspective && random.nextInt(3) == 0 ? Float.POSITIVE_INFINITY : random.nextFloat(50, 200),
                List.of(DepthRange.values()).get(random.nextInt(4)));
    }

    void applyTo(Cameras cameras, long camera) {
        if (perspective) {
            cameras.setPerspective(camera, size, aspect, near, far, range);
        } else {
            cameras.setOrthographic(camera, size * aspect, size, near, far, range);
        }
    }

    private double halfWidth() {
        return perspective ? Math.tan(size / 2.0) * aspect : size * aspect / 2.0;
    }

    private double halfHeight() {
        return perspective ? Math.tan(size / 2.0) : size / 2.0;
    }

    /** Returns the planes in world space, with unit normals that point inwards. The far plane, if any, is the sixth. */
    Vector4d[] planes(Matrix4d view) {
        double slope = perspective ? -1 : 0;
        double offset = perspective ? 0 : 1;
        Vector4d[] all = {
            new Vector4d(1, 0, slope * halfWidth(), offset * halfWidth()),
            new Vector4d(-1, 0, slope * halfWidth(), offset * halfWidth()),
            new Vector4d(0, 1, slope * halfHeight(), offset * halfHeight()),
            new Vector4d(0, -1, slope * halfHeight(), offset * halfHeight()),
            new Vector4d(0, 0, -1, -near),
            new Vector4d(0, 0, 1, far)
        };
        Vector4d[] planes = new Vector4d[Float.isFinite(far) ? 6 : 5];
        for (int i = 0; i < planes.length; i++) {
            planes[i] = all[i].mulTranspose(view).normalize3();
        }
        return planes;
    }

    /** Returns a point in view space on one of the frustum's faces. */
    Vector3d pointOnFace(int face, Random random) {
        double depth = face == 4 ? near : face == 5 ? far : random.nextDouble(near, Math.min(far, 200));
        double x = face < 2 ? 2 * face - 1 : random.nextDouble(-1, 1);
        double y = face == 2 || face == 3 ? 2 * face - 5 : random.nextDouble(-1, 1);
        double spread = perspective ? depth : 1;
        return new Vector3d(x * halfWidth() * spread, y * halfHeight() * spread, -depth);
    }

    /** Returns how far beyond a plane floats may leave it: depth in a matrix loses precision as far over near grows. */
    double uncertainty(int plane) {
        return perspective && plane == 5 ? 1e-6 * far * far / near : 0;
    }

    static Matrix4d exact(Matrix4x3f m) {
        return new Matrix4d(
                m.m00(), m.m01(), m.m02(), 0, m.m10(), m.m11(), m.m12(), 0, m.m20(), m.m21(), m.m22(), 0, m.m30(),
                m.m31(), m.m32(), 1);
    }
}
