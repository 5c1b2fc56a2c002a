package dev.orrery.spatial;

import org.joml.Matrix4d;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector4d;

/** One entity's box under its matrix, by its eight corners, and plain geometry in doubles to check queries against. */
final class Solid {
    final long entity;
    final int layers;

    private final Vector3d[] corners = new Vector3d[8];
    private final Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
    private final Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);
    private final boolean unturned;

    Solid(long entity, int layers, Matrix4x3f m, Vector3f low, Vector3f high) {
        this.entity = entity;
        this.layers = layers;
        Matrix4x3d matrix = new Matrix4x3d(m);
        for (int i = 0; i < 8; i++) {
            corners[i] = matrix.transformPosition(new Vector3d(
                    (i & 1) == 0 ? low.x : high.x, (i & 2) == 0 ? low.y : high.y, (i & 4) == 0 ? low.z : high.z));
            min.min(corners[i]);
            max.max(corners[i]);
        }
        unturned = m.m01() == 0 && m.m02() == 0 && m.m10() == 0 && m.m12() == 0 && m.m20() == 0 && m.m21() == 0;
    }

    Vector3f center() {
        return new Vector3f().set(new Vector3d(min).add(max).mul(0.5));
    }

    /** Returns how far floats may be off about this box. */
    double tolerance() {
        return 4e-6 * (min.length() + max.length()) + 1e-5;
    }

    double distance(Vector3f point) {
        return new Vector3d(point).max(min).min(max).distance(new Vector3d(point));
    }

    /** Returns the widest gap to another box along an axis, which is negative if they overlap. */
    double gap(Vector3f low, Vector3f high) {
        Vector3d gaps = new Vector3d(low).sub(max).max(new Vector3d(min).sub(high));
        return Math.max(gaps.x, Math.max(gaps.y, gaps.z));
    }

    /** Returns how far the box along the axes lies outside the plane of a frustum that it is farthest outside. */
    double outside(Matrix4d frustum) {
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < 6; i++) {
            Vector4d p = frustum.frustumPlane(i, new Vector4d());
            double best =
                    p.x * (p.x > 0 ? max.x : min.x) + p.y * (p.y > 0 ? max.y : min.y) + p.z * (p.z > 0 ? max.z : min.z);
            most = Math.max(most, -(best + p.w));
        }
        return most;
    }

    /** Returns where a ray with a unit direction enters, or infinity. */
    double enter(Vector3d origin, Vector3d direction) {
        double alongAxes = enterAlongAxes(origin, direction);
        if (unturned || alongAxes == Double.POSITIVE_INFINITY) {
            return alongAxes;
        }
        double first = Double.POSITIVE_INFINITY;
        boolean behind = false;
        for (int face = 0; face < 6; face++) {
            int axis = face / 2;
            int base = face % 2 << axis;
            Vector3d u = new Vector3d(corners[base | 1 << (axis + 1) % 3]).sub(corners[base]);
            Vector3d v = new Vector3d(corners[base | 1 << (axis + 2) % 3]).sub(corners[base]);
            Vector3d from = new Vector3d(origin).sub(corners[base]);
            double whole = volume(u, v, direction);
            double a = volume(from, v, direction) / whole;
            double b = volume(u, from, direction) / whole;
            double t = -volume(u, v, from) / whole;
            if (a >= 0 && a <= 1 && b >= 0 && b <= 1) {
                behind |= t < 0;
                first = t < 0 ? first : Math.min(first, t);
            }
        }
        // With a face on either side, it starts inside.
        return behind && first < Double.POSITIVE_INFINITY ? 0 : first;
    }

    private double enterAlongAxes(Vector3d origin, Vector3d direction) {
        double in = 0;
        double out = Double.POSITIVE_INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            double low = min.get(axis) - origin.get(axis);
            double high = max.get(axis) - origin.get(axis);
            double pace = direction.get(axis);
            if (pace != 0) {
                in = Math.max(in, Math.min(low / pace, high / pace));
                out = Math.min(out, Math.max(low / pace, high / pace));
            } else if (low > 0 || high < 0) {
                out = -1;
            }
        }
        return in <= out ? in : Double.POSITIVE_INFINITY;
    }

    private static double volume(Vector3d a, Vector3d b, Vector3d c) {
        return new Vector3d(a).cross(b).dot(c);
    }
}
