package dev.orrery.transform;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.EntityWriter;
import dev.orrery.ecs.World;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.kernel.Raw;
import java.nio.FloatBuffer;
import java.util.function.LongConsumer;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A world's poses and matrices, by entity. For many entities at once, use a query and the columns themselves.
 *
 * <p>A result is either <i>as of the last pass</i> or <i>fresh</i>. The first kind is {@link #worldMatrix},
 * {@link #renderMatrix} and their 4x4 forms, which read {@link WorldTransform#TYPE} and {@link RenderTransform#TYPE}.
 * Everything else is fresh: it needs no pass, and reads or writes {@link LocalTransform#TYPE} alone. Fresh methods in
 * world space walk up the parents, so they take time by depth, and must not overlap a write to an ancestor. Otherwise
 * threads may use different entities at once.
 *
 * <p>World space is relative to the {@linkplain LargeWorld origin}, which is zero unless you move it.
 *
 * <p>These throw {@link IllegalArgumentException} and change nothing: a dead entity, one with no transform, NaN,
 * infinity, a zero quaternion, and converting into the space of a matrix that has no inverse. A range outside an
 * array or a buffer's limit throws {@link IndexOutOfBoundsException}, and changes nothing either. During a phase,
 * undeclared access and structural change throw {@link IllegalStateException}, as does, at any time, a fresh method that
 * meets a failing {@link TransformFunction}.
 */
public final class Transforms {
    private final TransformGraph graph;
    private final World world;
    private final EntityWriter<LocalTransform> poses;

    private final LongConsumer linkToNewParent;
    /** Of the entity that {@link #create(long)} is making, so that it allocates nothing. */
    private long newParent;

    private Transforms(World world) {
        this.world = world;
        graph = TransformTypes.graph(world);
        poses = new EntityWriter<>(world, TransformTypes.LOCAL);
        linkToNewParent = entity -> graph.setParent(entity, newParent, TransformGraph.LAST);
    }

    /** Returns a world's transforms, the same object each time. Any thread may call it while structure holds still. */
    public static Transforms of(World world) {
        return world.service(Transforms.class, Transforms::new);
    }

    /** Creates a root with the identity pose. This is a structural change. */
    public long create() {
        return world.create(TransformTypes.LOCAL);
    }

    /**
     * Creates an entity with the identity pose as the last child of another, or with {@link Entity#NONE} as a root. A
     * parent that has no transform gets the identity. This is a structural change. If a hook throws, the new entity is
     * destroyed again, like the copies of a failed {@link Hierarchy#instantiate(World, long)}.
     */
    public long create(long parent) {
        if (parent != Entity.NONE) {
            graph.nodeOf(parent);
        }
        world.declareStructuralChange("create");
        // An add hook may create a child of its own.
        long outer = newParent;
        newParent = parent;
        try {
            return world.create(TransformTypes.LOCAL, linkToNewParent);
        } finally {
            newParent = outer;
        }
    }

    /** Stores the fresh position relative to the parent in {@code dest}, and returns that. */
    public Vector3f position(long entity, Vector3f dest) {
        return world.read(entity, TransformTypes.LOCAL).position(world.rowOf(entity), dest);
    }

    /** Stores the fresh rotation relative to the parent in {@code dest}, and returns that. */
    public Quaternionf rotation(long entity, Quaternionf dest) {
        return world.read(entity, TransformTypes.LOCAL).rotation(world.rowOf(entity), dest);
    }

    /** Stores the fresh scale relative to the parent in {@code dest}, and returns that. */
    public Vector3f scale(long entity, Vector3f dest) {
        return world.read(entity, TransformTypes.LOCAL).scale(world.rowOf(entity), dest);
    }

    /** Sets the position relative to the parent. */
    public void setPosition(long entity, float x, float y, float z) {
        int row = poses.rowOf(entity);
        PoseChecks.checkFinite("position", entity, x, y, z);
        poses.mark(entity).storePosition(row, x, y, z);
    }

    /** Sets the position relative to the parent. */
    public void setPosition(long entity, Vector3fc position) {
        setPosition(entity, position.x(), position.y(), position.z());
    }

    /** Sets the rotation relative to the parent, normalised. */
    public void setRotation(long entity, float x, float y, float z, float w) {
        int row = poses.rowOf(entity);
        if (PoseChecks.isUnit(x, y, z, w)) {
            poses.mark(entity).storeRotation(row, x, y, z, w);
        } else {
            world.write(entity, TransformTypes.LOCAL).setRotation(row, x, y, z, w);
        }
    }

    /** Sets the rotation relative to the parent, normalised. */
    public void setRotation(long entity, Quaternionfc rotation) {
        setRotation(entity, rotation.x(), rotation.y(), rotation.z(), rotation.w());
    }

    /** Sets the scale relative to the parent, which may be zero or negative. */
    public void setScale(long entity, float x, float y, float z) {
        int row = poses.rowOf(entity);
        PoseChecks.checkFinite("scale", entity, x, y, z);
        poses.mark(entity).storeScale(row, x, y, z);
    }

    /** Sets the scale relative to the parent, which may be zero or negative. */
    public void setScale(long entity, Vector3fc scale) {
        setScale(entity, scale.x(), scale.y(), scale.z());
    }

    /** Stores the fresh local pose in {@code dest}, as {@link LocalTransform#FLOATS} floats, and returns that. */
    public float[] pose(long entity, float[] dest, int offset) {
        return world.read(entity, TransformTypes.LOCAL).get(world.rowOf(entity), 1, dest, offset);
    }

    /** Sets the whole local pose from {@link LocalTransform#FLOATS} floats. A pose that was read gets its bits back. */
    public void setPose(long entity, float[] pose, int offset) {
        world.write(entity, TransformTypes.LOCAL).set(world.rowOf(entity), 1, pose, offset);
    }

    /** Stores the fresh local matrix, translation x rotation x scale, in {@code dest}, and returns that. */
    public Matrix4x3f localMatrix(long entity, Matrix4x3f dest) {
        return Raw.load(WorldSpace.current().fresh.computeLocal(graph, entity), 0, dest);
    }

    /** Stores the {@link WorldTransform} as of the last pass in {@code dest}, and returns that. */
    public Matrix4x3f worldMatrix(long entity, Matrix4x3f dest) {
        return world.read(entity, WorldTransform.TYPE).get(world.rowOf(entity), dest);
    }

    /** Stores the {@link RenderTransform} as of the last passes in {@code dest}, and returns that. */
    public Matrix4x3f renderMatrix(long entity, Matrix4x3f dest) {
        return world.read(entity, RenderTransform.TYPE).get(world.rowOf(entity), dest);
    }

    /**
     * Stores the {@link WorldTransform} as of the last pass in {@code dest}, as 16 floats, and returns that. They go column
     * by column, as OpenGL's {@code mat4} and libGDX's {@code Matrix4} have them.
     */
    public float[] worldMatrix4x4(long entity, float[] dest, int offset) {
        return world.read(entity, WorldTransform.TYPE).get4x4(world.rowOf(entity), dest, offset);
    }

    /**
     * Stores the {@link WorldTransform} as of the last pass in {@code dest}, as 16 floats column by column, and returns
     * that. The buffer's position stays as it is.
     */
    public FloatBuffer worldMatrix4x4(long entity, FloatBuffer dest, int index) {
        return world.read(entity, WorldTransform.TYPE).get4x4(world.rowOf(entity), dest, index);
    }

    /**
     * Stores the {@link RenderTransform} as of the last passes in {@code dest}, as 16 floats column by column, and returns
     * that.
     */
    public float[] renderMatrix4x4(long entity, float[] dest, int offset) {
        return world.read(entity, RenderTransform.TYPE).get4x4(world.rowOf(entity), dest, offset);
    }

    /**
     * Stores the {@link RenderTransform} as of the last passes in {@code dest}, as 16 floats column by column, and returns
     * that. The buffer's position stays as it is.
     */
    public FloatBuffer renderMatrix4x4(long entity, FloatBuffer dest, int index) {
        return world.read(entity, RenderTransform.TYPE).get4x4(world.rowOf(entity), dest, index);
    }

    /** Stores the fresh world matrix in {@code dest}, and returns that. It has the bits that a pass would give now. */
    public Matrix4x3f freshWorldMatrix(long entity, Matrix4x3f dest) {
        return Raw.load(WorldSpace.current().fresh.compute(graph, entity), 0, dest);
    }

    /** Stores the fresh world position in {@code dest}, and returns that. */
    public Vector3f worldPosition(long entity, Vector3f dest) {
        float[] matrix = WorldSpace.current().fresh.compute(graph, entity);
        return dest.set(matrix[9], matrix[10], matrix[11]);
    }

    /**
     * Stores the fresh world rotation in {@code dest}, and returns that. Under shear it keeps the direction of Z, and
     * then of Y as nearly as it can.
     */
    public Quaternionf worldRotation(long entity, Quaternionf dest) {
        return WorldSpace.current().rotation(graph, entity, dest);
    }

    /**
     * Stores the lengths of the fresh world axes in {@code dest}, and returns that. They have the signs of the local
     * scale, with X's turned under a mirrored parent, so that with the world rotation they make up an unsheared matrix.
     */
    public Vector3f worldScale(long entity, Vector3f dest) {
        return WorldSpace.current().scale(graph, entity, dest);
    }

    /**
     * Sets the local position that gives this {@link #worldPosition}. A root that has an {@linkplain LargeWorld anchor}, or
     * any root once the origin has moved, is anchored there instead, so that nothing is rounded away.
     */
    public void setWorldPosition(long entity, float x, float y, float z) {
        WorldSpace.current().setPosition(graph, entity, x, y, z);
    }

    /** As {@link #setWorldPosition(long, float, float, float)}. */
    public void setWorldPosition(long entity, Vector3fc position) {
        setWorldPosition(entity, position.x(), position.y(), position.z());
    }

    /** Sets the local rotation that gives this {@link #worldRotation}. */
    public void setWorldRotation(long entity, Quaternionfc rotation) {
        WorldSpace.current().setRotation(graph, entity, rotation);
    }

    /** Sets the local scale that gives this {@link #worldScale}. */
    public void setWorldScale(long entity, float x, float y, float z) {
        WorldSpace.current().setScale(graph, entity, x, y, z);
    }

    /** Sets the local scale that gives this {@link #worldScale}. */
    public void setWorldScale(long entity, Vector3fc scale) {
        setWorldScale(entity, scale.x(), scale.y(), scale.z());
    }

    /**
     * Turns an entity so that its -Z points at a world position, with its Y as near to a world direction as it can be.
     * Looking along that direction works; looking at the entity's own position leaves the rotation as it is.
     *
     * @throws IllegalArgumentException also if {@code up} is zero
     */
    public void lookAt(long entity, Vector3fc target, Vector3fc up) {
        WorldSpace.current().lookAt(graph, entity, target, up);
    }

    /** Converts a point from an entity's fresh space to world space, into {@code dest}, and returns that. */
    public Vector3f pointToWorld(long entity, Vector3fc point, Vector3f dest) {
        return WorldSpace.current().toWorld(graph, entity, point, true, dest);
    }

    /** Converts a point from world space to an entity's fresh space, into {@code dest}, and returns that. */
    public Vector3f pointToLocal(long entity, Vector3fc point, Vector3f dest) {
        return WorldSpace.current().toLocal(graph, entity, point, true, dest);
    }

    /** Converts a direction from an entity's fresh space to world space, into {@code dest}, and returns that. Scale applies. */
    public Vector3f directionToWorld(long entity, Vector3fc direction, Vector3f dest) {
        return WorldSpace.current().toWorld(graph, entity, direction, false, dest);
    }

    /** Converts a direction from world space to an entity's fresh space, into {@code dest}, and returns that. Scale applies. */
    public Vector3f directionToLocal(long entity, Vector3fc direction, Vector3f dest) {
        return WorldSpace.current().toLocal(graph, entity, direction, false, dest);
    }
}
