package dev.orrery.transform;

import dev.orrery.ecs.Entity;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.space.FreshMatrices;
import dev.orrery.transform.internal.space.Orientation;
import dev.orrery.transform.internal.space.Roots;
import dev.orrery.transform.internal.space.Space;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Converts between world space and an entity's own, from fresh matrices and in doubles. One for each thread. */
final class WorldSpace {
    private static final ThreadLocal<WorldSpace> CURRENT = ThreadLocal.withInitial(WorldSpace::new);

    final FreshMatrices fresh = new FreshMatrices();
    private final float[] pose = new float[LocalTransform.FLOATS];

    private final Space space = new Space();
    private final Orientation orientation = space.orientation;
    private final Matrix3d map = new Matrix3d();
    private final Quaterniond turn = new Quaterniond();
    private final Vector3d scale = new Vector3d();
    private final Vector3d point = new Vector3d();
    private final Vector3d back = new Vector3d();
    private final Vector3d up = new Vector3d();
    private final Vector3d right = new Vector3d();

    static WorldSpace current() {
        WorldSpace own = CURRENT.get();
        return own.fresh.isInFunction() ? new WorldSpace() : own;
    }

    Vector3f toWorld(TransformGraph graph, long entity, Vector3fc local, boolean isPoint, Vector3f dest) {
        check(isPoint ? "local point" : "local direction", entity, local);
        space.set(fresh.compute(graph, entity)).axes.transform(point.set(local));
        return dest.set(isPoint ? point.add(space.origin) : point);
    }

    Vector3f toLocal(TransformGraph graph, long entity, Vector3fc world, boolean isPoint, Vector3f dest) {
        check(isPoint ? "world point" : "world direction", entity, world);
        invert(space.set(fresh.compute(graph, entity)), entity);
        point.set(world);
        return dest.set(isPoint ? space.pointToLocal(point) : space.directionToLocal(point));
    }

    void setPosition(TransformGraph graph, long entity, float x, float y, float z) {
        PoseChecks.checkFinite("world position", entity, x, y, z);
        LocalTransform local = graph.world.write(entity, TransformTypes.LOCAL);
        int row = graph.world.rowOf(entity);
        long parent = graph.parentOf(entity);
        if (parent == Entity.NONE && Roots.isOffset(local, row, graph.origin.position)) {
            Roots.place(local, row, graph.origin.position, x, y, z);
            return;
        }
        inverseOf(graph, parent, space).pointToLocal(point.set(x, y, z));
        local.setPosition(row, (float) point.x, (float) point.y, (float) point.z);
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
        LocalTransform local = graph.world.write(entity, TransformTypes.LOCAL);
        loadUnscaled(graph, entity);
        invert(space, graph.parentOf(entity));
        orientation.split(map);
        Vector3d lengths = orientation.lengths;
        scale.set(x / lengths.x, y / lengths.y, z / lengths.z);
        local.setScale(graph.world.rowOf(entity), (float) scale.x, (float) scale.y, (float) scale.z);
    }

    void lookAt(TransformGraph graph, long entity, Vector3fc target, Vector3fc upHint) {
        check("look-at target", entity, target);
        graph.world.write(entity, TransformTypes.LOCAL);
        back.set(space.set(fresh.compute(graph, entity)).origin).sub(target);
        turnBackTo(graph, entity, upHint);
    }

    void lookAt(TransformGraph graph, long entity, Vector3dc absoluteTarget, Vector3fc upHint) {
        graph.world.write(entity, TransformTypes.LOCAL);
        back.set(fresh.spaceOf(graph, entity, absoluteTarget, space).origin);
        turnBackTo(graph, entity, upHint);
    }

    /** Turns an entity's Z along {@link #back}, unless that is zero. */
    private void turnBackTo(TransformGraph graph, long entity, Vector3fc upHint) {
        check("up direction", entity, upHint);
        if (up.set(upHint).lengthSquared() == 0) {
            throw new IllegalArgumentException("The up direction of " + Entity.toString(entity) + " must not be zero.");
        }
        if (back.lengthSquared() == 0) {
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
        LocalTransform local = graph.world.write(entity, TransformTypes.LOCAL);
        Quaterniond q = inverseOf(graph, graph.parentOf(entity), space).rotationToLocal(map);
        local.setRotation(graph.world.rowOf(entity), (float) q.x, (float) q.y, (float) q.z, (float) q.w);
    }

    /** Splits an entity's world matrix, with its own scale left out so that a zero there loses no rotation. */
    private void splitOwn(TransformGraph graph, long entity) {
        graph.world.read(entity, TransformTypes.LOCAL);
        if (graph.references.computed(Entity.index(entity)) == null) {
            loadUnscaled(graph, entity);
        } else {
            map.set(space.set(fresh.compute(graph, entity)).axes);
            scale.set(1);
        }
        if (!orientation.split(map)) {
            // An ancestor has collapsed, so the rotations are all that is left to go by.
            orientation.rotation.identity();
            for (long at = entity; at != Entity.NONE; at = graph.parentOf(at)) {
                graph.world.read(at, TransformTypes.LOCAL).get(graph.world.rowOf(at), 1, pose, 0);
                orientation.rotation.premul(pose[3], pose[4], pose[5], pose[6]).normalize();
            }
            orientation.split(map);
        }
    }

    /** Loads the parent's {@link #space}, the entity's {@link #pose} and {@link #scale}, and its other axes as the map. */
    private void loadUnscaled(TransformGraph graph, long entity) {
        load(graph, graph.parentOf(entity), space);
        graph.world.read(entity, TransformTypes.LOCAL).get(graph.world.rowOf(entity), 1, pose, 0);
        scale.set(pose[7], pose[8], pose[9]);
        space.unscaledAxes(pose, 0, map);
    }

    /** No entity, and one without a transform, have the world's own space. */
    private Space load(TransformGraph graph, long entity, Space dest) {
        boolean own = entity != Entity.NONE && graph.world.has(entity, TransformTypes.LOCAL);
        return own ? dest.set(fresh.compute(graph, entity)) : dest.reset();
    }

    private Space inverseOf(TransformGraph graph, long entity, Space dest) {
        return invert(load(graph, entity, dest), entity);
    }

    static Space invert(Space loaded, long entity) {
        if (!loaded.invert()) {
            throw new IllegalArgumentException("The world matrix of " + Entity.toString(entity)
                    + " is singular, so nothing can be converted into its space. Give it and its ancestors a scale that"
                    + " is not zero.");
        }
        return loaded;
    }

    private static void check(String what, long entity, Vector3fc vector) {
        PoseChecks.checkFinite(what, entity, vector.x(), vector.y(), vector.z());
    }
}
