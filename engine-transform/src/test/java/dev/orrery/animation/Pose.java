package dev.orrery.animation;

import org.joml.Quaterniond;
import org.joml.Vector3d;

/** The reference arithmetic on one bone, in doubles. */
record Pose(Vector3d position, Quaterniond rotation, Vector3d scale) {
    static final Pose REST = new Pose(new Vector3d(0, 1, 0), new Quaterniond(), new Vector3d(1));

    static Quaterniond sum(Quaterniond a, double ofA, Quaterniond b, double ofB) {
        double signed = a.dot(b) < 0 ? -ofB : ofB;
        return new Quaterniond(
                        ofA * a.x + signed * b.x,
                        ofA * a.y + signed * b.y,
                        ofA * a.z + signed * b.z,
                        ofA * a.w + signed * b.w)
                .normalize();
    }

    /** Between two keys. */
    Pose slerp(Pose to, double t) {
        double angle = Math.max(1e-9, Math.acos(Math.min(1, Math.abs(rotation.dot(to.rotation)))));
        return with(to, t, sum(rotation, Math.sin((1 - t) * angle), to.rotation, Math.sin(t * angle)));
    }

    /** Between two clips. */
    Pose mix(Pose to, double weight) {
        return with(to, weight, sum(rotation, 1 - weight, to.rotation, weight));
    }

    private Pose with(Pose to, double t, Quaterniond turned) {
        return new Pose(position.lerp(to.position, t, new Vector3d()), turned, scale.lerp(to.scale, t, new Vector3d()));
    }

    /** Adds a share of the way from one pose to another. */
    Pose plus(Pose from, Pose to, double weight) {
        Quaterniond turn = from.rotation.invert(new Quaterniond()).mul(to.rotation);
        return new Pose(
                to.position.sub(from.position, new Vector3d()).mul(weight).add(position),
                rotation.mul(sum(new Quaterniond(), 1 - weight, turn, weight), new Quaterniond()),
                new Vector3d(1)
                        .lerp(to.scale.div(from.scale, new Vector3d()), weight)
                        .mul(scale));
    }

    /** Of the two quaternions for the rotation, it gives the one that is nearer to a pose's. */
    float[] floatsNear(float[] other) {
        double sign = rotation.dot(new Quaterniond(other[3], other[4], other[5], other[6])) < 0 ? -1 : 1;
        Quaterniond q = new Quaterniond(sign * rotation.x, sign * rotation.y, sign * rotation.z, sign * rotation.w);
        return Puppet.floats(position.x, position.y, position.z, q.x, q.y, q.z, q.w, scale.x, scale.y, scale.z);
    }
}
