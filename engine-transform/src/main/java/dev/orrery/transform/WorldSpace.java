package dev.orrery.transform;

import dev.orrery.ecs.Entity;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Converts between world space and an entity's own, from fresh matrices and in doubles. One for each thread. */
final class WorldSpace {
    /** Of an axis's length. Float matrices some levels deep are off by about 1e-6 without any shear. */
    private static final double SHEAR_TOLERANCE = 1e-4;

    private static final ThreadLocal<WorldSpace> CURRENT = ThreadLocal.withInitial(WorldSpace::new);

    final FreshMatrices fresh = new FreshMatrices();
    /** The pose that {@link #keepWorld} works out. */
    final float[] pose = new float[LocalTransform.FLOATS];

    // The frame that was last loaded.
    private final Matrix3d basis = new Matrix3d();
    private final Vector3d origin = new Vector3d();

    private final Matrix3d map = new Matrix3d();
    private final Orientation orientation = new Orientation();
    private final Quaterniond turn = new Quaterniond();
    private final Vector3d scale = new Vector3d();
    private final Vector3d point = new Vector3d();
    private final Vector3d back = new Vector3d();
    private final Vector3d up = new Vector3d();
    private final Vector3d right = new Vector3d();

    static WorldSpace current() {
        return CURRENT.get();
    }

    Vector3f toWorld(TransformGraph graph, long entity, Vector3fc local, boolean isPoint, Vector3f dest) {
        check(isPoint ? "local point" : "local direction", entity, local);
        loadOwn(graph, entity);
        basis.transform(point.set(local));
        return dest.set(isPoint ? point.add(origin) : point);
    }

    Vector3f toLocal(TransformGraph graph, long entity, Vector3fc world, boolean isPoint, Vector3f dest) {
        check(isPoint ? "world point" : "world direction", entity, world);
        loadOwn(graph, entity);
        invertFrame(entity);
        point.set(world);
        return dest.set(basis.transform(isPoint ? point.sub(origin) : point));
    }

    void setPosition(TransformGraph graph, long entity, float x, float y, float z) {
        PoseChecks.checkFinite("world position", entity, x, y, z);
        LocalTransform local = graph.world.write(entity, Types.LOCAL);
        loadInverseOfParent(graph, entity);
        basis.transform(point.set(x, y, z).sub(origin));
        local.setPosition(graph.world.rowOf(entity), (float) point.x, (float) point.y, (float) point.z);
    }

    Quaternionf rotation(TransformGraph graph, long entity, Quaternionf dest) {
        splitOwn(graph, entity);
        return dest.set(orientation.rotation);
    }

    Vector3f scale(TransformGraph graph, long entity, Vector3f dest) {
        splitOwn(graph, entity);
        return dest.set(scale.mul(orientation.lengths));
    }

    void setRotation(TransformGraph graph, long entity, Quaternionfc rotation) {
        double length = PoseChecks.checkRotation(entity, rotation.x(), rotation.y(), rotation.z(), rotation.w());
        turn.set(rotation.x() / length, rotation.y() / length, rotation.z() / length, rotation.w() / length);
        map.rotation(turn);
        setAxes(graph, entity);
    }

    void setScale(TransformGraph graph, long entity, float x, float y, float z) {
        PoseChecks.checkFinite("world scale", entity, x, y, z);
        LocalTransform local = graph.world.write(entity, Types.LOCAL);
        loadUnscaled(graph, entity);
        invertFrame(parentOf(graph, entity));
        orientation.split(map);
        scale.set(x, y, z).div(orientation.lengths);
        local.setScale(graph.world.rowOf(entity), (float) scale.x, (float) scale.y, (float) scale.z);
    }

    void lookAt(TransformGraph graph, long entity, Vector3fc target, Vector3fc upHint) {
        check("look-at target", entity, target);
        check("up direction", entity, upHint);
        if (up.set(upHint).lengthSquared() == 0) {
            throw new IllegalArgumentException("The up direction of " + Entity.toString(entity) + " must not be zero.");
        }
        graph.world.write(entity, Types.LOCAL);
        loadOwn(graph, entity);
        if (back.set(origin).sub(target).lengthSquared() == 0) {
            return;
        }
        if (!Orientation.cross(up.normalize(), back.normalize(), right)) {
            // Straight up or down, any roll is right. This is the one that tilting from the rest pose arrives at.
            if (Math.abs(back.y) > 0.5) {
                up.set(0, 0, -Math.signum(back.y));
            } else {
                up.set(0, 1, 0);
            }
            Orientation.cross(up, back, right);
        }
        map.set(right, back.cross(right, up), back);
        setAxes(graph, entity);
    }

    /** Gives an entity the local rotation that makes the axes in {@link #map} its world rotation. */
    private void setAxes(TransformGraph graph, long entity) {
        LocalTransform local = graph.world.write(entity, Types.LOCAL);
        loadInverseOfParent(graph, entity);
        orientation.split(basis.mul(map, map));
        Quaterniond q = orientation.rotation;
        local.setRotation(graph.world.rowOf(entity), (float) q.x, (float) q.y, (float) q.z, (float) q.w);
    }

    /**
     * Works out the {@link #pose} under a new parent that comes closest to an entity's world matrix, and returns whether
     * it is exact.
     */
    boolean keepWorld(TransformGraph graph, long entity, long parent) {
        loadUnscaled(graph, entity);
        basis.transform(point).add(origin);
        orientation.rotation.set(turn);
        load(graph, parent);
        invertFrame(parent);
        basis.transform(point.sub(origin));
        orientation.split(basis.mul(map, map));
        boolean exact = orientation.reproduces(map, scale, SHEAR_TOLERANCE);
        scale.mul(orientation.lengths);
        for (int i = 0; i < 3; i++) {
            pose[i] = (float) point.get(i);
            pose[7 + i] = (float) scale.get(i);
        }
        pose[3] = (float) orientation.rotation.x;
        pose[4] = (float) orientation.rotation.y;
        pose[5] = (float) orientation.rotation.z;
        pose[6] = (float) orientation.rotation.w;
        PoseChecks.checkFinite("position under the new parent", entity, pose[0], pose[1], pose[2]);
        PoseChecks.checkFinite("scale under the new parent", entity, pose[7], pose[8], pose[9]);
        return exact;
    }

    /** Splits an entity's world matrix, with its own scale left out so that a zero there loses no rotation. */
    private void splitOwn(TransformGraph graph, long entity) {
        graph.world.read(entity, Types.LOCAL);
        if (graph.references.computed(Entity.index(entity)) == null) {
            loadUnscaled(graph, entity);
        } else {
            loadOwn(graph, entity);
            map.set(basis);
            scale.set(1);
        }
        if (!orientation.split(map)) {
            // An ancestor has collapsed, so the rotations are all that is left to go by.
            orientation.rotation.identity();
            for (long at = entity; at != Entity.NONE; at = parentOf(graph, at)) {
                graph.world.read(at, Types.LOCAL).get(graph.world.rowOf(at), 1, pose, 0);
                orientation.rotation.premul(pose[3], pose[4], pose[5], pose[6]).normalize();
            }
            orientation.split(map);
        }
    }

    /** Loads the parent's frame, the pose into {@link #point}, {@link #turn} and {@link #scale}, and the map. */
    private void loadUnscaled(TransformGraph graph, long entity) {
        load(graph, parentOf(graph, entity));
        if (graph.world.has(entity, Types.LOCAL)) {
            graph.world.read(entity, Types.LOCAL).get(graph.world.rowOf(entity), 1, pose, 0);
            point.set(pose[0], pose[1], pose[2]);
            turn.set(pose[3], pose[4], pose[5], pose[6]).normalize();
            scale.set(pose[7], pose[8], pose[9]);
        } else {
            point.set(0);
            turn.identity();
            scale.set(1);
        }
        basis.mul(map.rotation(turn), map);
    }

    private void loadInverseOfParent(TransformGraph graph, long entity) {
        long parent = parentOf(graph, entity);
        load(graph, parent);
        invertFrame(parent);
    }

    /** No entity, and one without a transform, have the world's own frame. */
    private void load(TransformGraph graph, long entity) {
        if (entity != Entity.NONE && graph.world.has(entity, Types.LOCAL)) {
            loadOwn(graph, entity);
        } else {
            basis.set(1, 0, 0, 0, 1, 0, 0, 0, 1);
            origin.set(0);
        }
    }

    private void loadOwn(TransformGraph graph, long entity) {
        fresh.compute(graph, entity);
        float[] m = fresh.matrix;
        basis.set(m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]);
        origin.set(m[9], m[10], m[11]);
    }

    private void invertFrame(long entity) {
        double box = basis.getColumn(0, right).length()
                * basis.getColumn(1, right).length()
                * basis.getColumn(2, right).length();
        if (!(Math.abs(basis.determinant()) > Orientation.FLAT * box)) {
            throw new IllegalArgumentException("The world matrix of " + Entity.toString(entity)
                    + " is singular, so nothing can be converted into its space. Give it and its ancestors a scale that"
                    + " is not zero.");
        }
        basis.invert();
    }

    private static long parentOf(TransformGraph graph, long entity) {
        return graph.world.entityAt(graph.links.parent(Entity.index(entity)));
    }

    private static void check(String what, long entity, Vector3fc vector) {
        PoseChecks.checkFinite(what, entity, vector.x(), vector.y(), vector.z());
    }
}
