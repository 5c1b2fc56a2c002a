package dev.orrery.render;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.FloatColumn;
import dev.orrery.ecs.IntColumn;
import dev.orrery.ecs.Resource;
import dev.orrery.render.internal.draw.InstanceBuffer;
import dev.orrery.render.internal.draw.Instances;
import dev.orrery.transform.WorldTransform;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Objects;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * What one camera draws: its visible entities as <i>instances</i>, in <i>batches</i> that each take one instanced draw
 * call. Batches are in order of mesh key, the unmirrored one first, and a batch's instances are not sorted. If the camera
 * sorts {@linkplain Cameras#setBackToFront back to front}, a batch is any run of neighbours with one key and winding. The
 * order and the bits are the same for any number of workers.
 *
 * <p>All of it is as of the last runs of {@link InstanceSystem} and of the stages that add to it, and holds still until
 * the next, whatever happens to the world. Get it from {@link Cameras#drawList} in each tick, which checks access; any number
 * of threads may then read it. An index outside its count throws {@link IndexOutOfBoundsException}.
 */
public final class DrawList {
    /** Stands for all draw lists in declarations. Reading it puts a system after {@link InstanceSystem}. */
    public static final Resource RESOURCE = Resource.named("DrawList");

    /** The floats of one instance: four columns of three, the translation last, which is GLSL's {@code mat4x3}. */
    public static final int INSTANCE_FLOATS = WorldTransform.FLOATS;

    /** The bytes from one instance to the next. */
    public static final int INSTANCE_BYTES = INSTANCE_FLOATS * Float.BYTES;

    final Viewpoint viewpoint = new Viewpoint();
    final Instances instances = new Instances(viewpoint);
    /** Null until a {@link PreviousMatrixSystem} has run. */
    private @Nullable Earlier earlier;

    DrawList() {}

    /** Returns a number that grows whenever the list is written. While it stays, an upload can be skipped. */
    public long version() {
        return instances.changes.version();
    }

    /**
     * Stores in {@code ranges} the instances that have been written, in any of the list's buffers, since it was last given
     * to this method, and returns it. The first time, and after it was given to another list, that is all of them.
     */
    public ChangedRanges changes(ChangedRanges ranges) {
        ranges.cursor.catchUp(instances);
        return ranges;
    }

    /** Returns the number of instances in all batches. */
    public int instanceCount() {
        return instances.count;
    }

    /**
     * Returns the render matrices of all instances, in a read-only direct buffer in native order, from position zero to the
     * last instance's end. Its position and limit are the caller's own until the next run, so ask again in each tick. The
     * first 64 calls after a run allocate nothing in a steady state.
     */
    public FloatBuffer matrices() {
        return instances.matrices.floatView(instances.count);
    }

    /**
     * As {@link #matrices()}, with the render matrix that each instance had in the frame before, relative to today's origin.
     * It is the present one for an entity that is new, {@linkplain Renderables#teleport teleported} or enabled again.
     *
     * @throws IllegalStateException if the list has instances, and no {@link PreviousMatrixSystem} has run for them
     */
    public FloatBuffer previousMatrices() {
        return carried(PreviousMatrixStage.KEY).floatView(instances.count);
    }

    /**
     * As {@link #matrices()}, with each instance's fields of a component, side by side.
     *
     * @throws IllegalStateException if the list has instances, and no {@link InstanceValueSystem} of the type has run for them
     */
    public FloatBuffer floats(ComponentType<FloatColumn> type) {
        return carried(type.publicType()).floatView(instances.count);
    }

    /** As {@link #floats}, for a component of ints. */
    public IntBuffer ints(ComponentType<IntColumn> type) {
        return carried(type.publicType()).intView(instances.count);
    }

    /** Returns an instance's entity, which may have been destroyed since. */
    public long entity(int instance) {
        return instances.entities[Objects.checkIndex(instance, instances.count)];
    }

    /**
     * Returns the distance in world space from the camera to the centre of an instance's bounds. Under an orthographic
     * projection that is the depth along the direction of view, which is negative behind the camera.
     */
    public float distance(int instance) {
        return instances.distance(Objects.checkIndex(instance, instances.count));
    }

    /** Returns the number of batches. None is empty. */
    public int batchCount() {
        return instances.batchCount;
    }

    /** Returns a batch's mesh key, at the {@linkplain DetailLevels level of detail} that the camera has picked. */
    public int batchMesh(int batch) {
        return instances.groups[Objects.checkIndex(batch, instances.batchCount)] >> 1;
    }

    /** Returns whether a batch's matrices have a negative determinant, so that its front faces wind the other way. */
    public boolean isBatchMirrored(int batch) {
        return (instances.groups[Objects.checkIndex(batch, instances.batchCount)] & 1) != 0;
    }

    /** Returns a batch's first instance. */
    public int batchStart(int batch) {
        return instances.starts[Objects.checkIndex(batch, instances.batchCount)];
    }

    /** Returns the number of instances in a batch. */
    public int batchSize(int batch) {
        return instances.starts[Objects.checkIndex(batch, instances.batchCount) + 1] - instances.starts[batch];
    }

    /** Stores the position in world space that the list was culled from in {@code dest}, and returns that. */
    public Vector3f cameraPosition(Vector3f dest) {
        return dest.set(viewpoint.eye[0], viewpoint.eye[1], viewpoint.eye[2]);
    }

    /** Stores the view matrix that the list was culled with in {@code dest}, and returns that. */
    public Matrix4x3f view(Matrix4x3f dest) {
        float[] view = viewpoint.view;
        return dest.set(
                view[0], view[1], view[2], view[3], view[4], view[5], view[6], view[7], view[8], view[9], view[10],
                view[11]);
    }

    /** Stores the projection that the list was culled with in {@code dest}, and returns that. */
    public Matrix4f projection(Matrix4f dest) {
        return Frustum.load(viewpoint.projection, dest);
    }

    /**
     * Stores the projection x view that the list was culled with in {@code dest}, and returns that. It is 16 floats, column
     * by column, for a {@code mat4}.
     */
    public float[] viewProjection(float[] dest, int offset) {
        return viewpoint.viewProjection(dest, offset);
    }

    /**
     * As {@link #viewProjection}, of the frame before, for {@link #previousMatrices()}. It takes points that are relative to
     * today's origin. For a camera that is new, teleported or enabled again, it is the present one.
     *
     * @throws IllegalStateException as {@link #previousMatrices()} does
     */
    public float[] previousViewProjection(float[] dest, int offset) {
        carried(PreviousMatrixStage.KEY);
        return (earlier == null ? viewpoint : earlier.before).viewProjection(dest, offset);
    }

    private InstanceBuffer carried(Object key) {
        InstanceBuffer buffer = instances.carried(key);
        if (buffer == null && instances.count > 0) {
            throw new IllegalStateException("This draw list does not carry "
                    + (key instanceof ComponentType<?>
                            ? key + ". Add an InstanceValueSystem for it"
                            : "the previous matrices. Add a PreviousMatrixSystem")
                    + " to the loop, or run one after each run of InstanceSystem.");
        }
        return buffer == null ? instances.matrices : buffer;
    }

    /** Begins a frame of previous matrices, whose origin has moved by a shift. Returns whether the camera has changed. */
    boolean advanceViewpoint(Vector3dc shift, boolean teleported) {
        if (instances.fillCount() == 0) {
            return false;
        }
        boolean isNew = earlier == null;
        if (earlier == null) {
            earlier = new Earlier(new Viewpoint(), new Viewpoint());
        }
        earlier.last.shift(shift);
        earlier.before.set(isNew || teleported ? viewpoint : earlier.last);
        earlier.last.set(viewpoint);
        return !earlier.before.projectsAs(viewpoint);
    }

    private record Earlier(Viewpoint last, Viewpoint before) {}
}
