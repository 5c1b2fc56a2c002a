package dev.orrery.render.internal.index;

import org.joml.Vector3d;
import org.joml.Vector3f;

/** A box in an entity's own space, and the test of a ray against it under any matrix. The scratch of one thread. */
public final class OwnBox {
    /*
     * Under a matrix, the box is a centre plus or minus three edges. Along any direction it fills a slab, and it is what the
     * slabs along its faces' normals have in common. No inverse is needed, so zero scale is no special case, but for this:
     * a flat box, a line or a point has rims that those three normals miss, and more slabs close them.
     */

    /** A few roundings of a double, so that a ray along a face, or at a flat box, hits. */
    private static final double ROUNDING = 0x1p-48;

    /** A box with less than this share of the volume that its edges could span counts as flat. */
    private static final double FLAT = 1e-4;

    public final Vector3f min = new Vector3f();
    public final Vector3f max = new Vector3f();

    private final Vector3d[] edges = {new Vector3d(), new Vector3d(), new Vector3d()};
    private final Vector3d[] axes = {new Vector3d(1, 0, 0), new Vector3d(0, 1, 0), new Vector3d(0, 0, 1)};
    private final Vector3d[] faces = {new Vector3d(), new Vector3d(), new Vector3d()};
    private final Vector3d rim = new Vector3d();
    /** From the ray's origin to the centre. */
    private final Vector3d offset = new Vector3d();

    private final Vector3d direction = new Vector3d();
    private double slack;
    private double in;
    private double out;

    /** Returns the distance at which a ray enters, which is zero from inside, or {@link Search#MISS}. */
    double enter(Ray ray, float[] m, int at) {
        double x = 0.5 * ((double) min.x + max.x);
        double y = 0.5 * ((double) min.y + max.y);
        double z = 0.5 * ((double) min.z + max.z);
        offset.set(
                (m[at + 9] - ray.x) + (m[at] * x + m[at + 3] * y + m[at + 6] * z),
                (m[at + 10] - ray.y) + (m[at + 1] * x + m[at + 4] * y + m[at + 7] * z),
                (m[at + 11] - ray.z) + (m[at + 2] * x + m[at + 5] * y + m[at + 8] * z));
        direction.set(ray.towardX, ray.towardY, ray.towardZ);
        edges[0].set(m[at], m[at + 1], m[at + 2]).mul(max.x - x);
        edges[1].set(m[at + 3], m[at + 4], m[at + 5]).mul(max.y - y);
        edges[2].set(m[at + 6], m[at + 7], m[at + 8]).mul(max.z - z);
        slack = ROUNDING * size(offset);
        in = 0;
        out = Double.POSITIVE_INFINITY;
        for (int i = 0; i < 3; i++) {
            clip(cross(edges[(i + 1) % 3], edges[(i + 2) % 3], faces[i]));
        }
        if (Math.abs(dot(faces[0], edges[0])) <= FLAT * size(edges[0]) * size(edges[1]) * size(edges[2])) {
            closeRims();
        }
        return in <= out ? in : Search.MISS;
    }

    private void closeRims() {
        for (int i = 0; i < 3 && in <= out; i++) {
            clip(axes[i]);
            for (Vector3d edge : edges) {
                clip(cross(faces[i], edge, rim));
                clip(cross(axes[i], edge, rim));
            }
        }
    }

    /** Narrows the ray to the slab along a direction of any length. A zero rules nothing out. */
    private void clip(Vector3d along) {
        double reach = Math.abs(dot(along, edges[0])) + Math.abs(dot(along, edges[1])) + Math.abs(dot(along, edges[2]));
        reach += ROUNDING * reach + slack * size(along);
        double middle = dot(along, offset);
        double pace = dot(along, direction);
        if (pace != 0) {
            double signed = Math.copySign(reach, pace);
            in = Math.max(in, (middle - signed) / pace);
            out = Math.min(out, (middle + signed) / pace);
        } else if (Math.abs(middle) > reach) {
            out = -1;
        }
    }

    // JOML's own products may be fused, by a system property, and would then give other bits.

    private static double dot(Vector3d a, Vector3d b) {
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }

    private static Vector3d cross(Vector3d a, Vector3d b, Vector3d dest) {
        return dest.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    }

    private static double size(Vector3d v) {
        return Math.abs(v.x) + Math.abs(v.y) + Math.abs(v.z);
    }
}
