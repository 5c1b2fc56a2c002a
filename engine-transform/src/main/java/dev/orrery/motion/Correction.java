package dev.orrery.motion;

import static dev.orrery.motion.Poses.FLOATS;
import static dev.orrery.motion.Poses.ROTATION;
import static dev.orrery.motion.Poses.SCALE;

import dev.orrery.ecs.Command;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LargeWorld;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.internal.kernel.Anchors;
import java.util.Objects;
import org.joml.Quaternionfc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Carries out a network correction. One for each thread. */
final class Correction {
    /*
     * The drawn pose is the error applied to the blend. The whole history moves by the correction and the error by its
     * inverse, so the drawn pose does not move, whatever alpha is, and on either side of a step.
     */

    /** The right position and rotation. */
    final float[] after = new float[FLOATS];

    /** The absolute position, for {@link #applyAbsolute}. */
    final Vector3d target = new Vector3d();

    private final Vector3d oldAnchor = new Vector3d();
    private final Vector3d anchorShift = new Vector3d();
    private final Vector3f underParent = new Vector3f();
    private final float[] before = new float[FLOATS];
    private final float[] turn = new float[4];
    private final float[] turnBack = new float[4];

    void aimAt(Vector3fc position, Quaternionfc rotation) {
        after[0] = position.x();
        after[1] = position.y();
        after[2] = position.z();
        Poses.store(rotation.x(), rotation.y(), rotation.z(), rotation.w(), after, ROTATION);
    }

    /** Checks the pose that was aimed at, and records it for {@link #readPose}. */
    Command.Writer record(CommandBuffer commands, Command command, long entity) {
        Poses.check(entity, after, 0);
        Command.Writer out = commands.record(command, entity);
        for (int i = 0; i < SCALE; i++) {
            out.putFloat(after[i]);
        }
        return out;
    }

    Correction readPose(Command.Reader in) {
        for (int i = 0; i < SCALE; i++) {
            after[i] = in.nextFloat();
        }
        return this;
    }

    void aimAt(long entity, Vector3dc position, Quaternionfc rotation) {
        Anchors.check("position", entity, position.x(), position.y(), position.z());
        target.set(position);
        aimAt(underParent.set(0), rotation);
    }

    /** As {@link #apply(World, long)}, to {@link #target}. */
    void applyAbsolute(World world, long entity) {
        long parent = Hierarchy.of(world).parent(entity);
        if (parent != Entity.NONE) {
            LargeWorld.of(world).pointToLocal(parent, target, underParent);
            after[0] = underParent.x;
            after[1] = underParent.y;
            after[2] = underParent.z;
        }
        apply(world, entity, parent == Entity.NONE);
    }

    void apply(World world, long entity) {
        apply(world, entity, false);
    }

    private void apply(World world, long entity, boolean movesAnchor) {
        Smoothed smoothed = world.write(entity, Smoothed.TYPE);
        Interpolated history = world.write(entity, Interpolated.TYPE);
        LocalTransform local = world.write(entity, LocalTransform.TYPE);
        int row = world.rowOf(entity);
        local.get(row, 1, before, 0);
        System.arraycopy(before, SCALE, after, SCALE, 3);
        local.set(row, 1, after, 0);
        // The stored rotation is normalised.
        local.get(row, 1, after, 0);

        anchorShift.set(0);
        if (movesAnchor) {
            target.sub(Anchors.get(local, row, oldAnchor), anchorShift);
            Anchors.set(local, row, target.x, target.y, target.z);
        }
        Poses.invert(before, ROTATION, turn, 0);
        Poses.multiply(after, ROTATION, turn, 0, turn, 0);
        Poses.invert(turn, 0, turnBack, 0);
        if (smoothed.addError(row, before, after, anchorShift, turnBack)) {
            history.shift(row, before, after, turn);
            if (!Anchors.isZero(anchorShift)) {
                Objects.requireNonNull(history.anchors(true)).shift(row, oldAnchor, target);
            }
        } else {
            history.cut(row);
        }
    }
}
