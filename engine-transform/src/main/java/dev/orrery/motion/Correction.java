package dev.orrery.motion;

import static dev.orrery.motion.Poses.FLOATS;
import static dev.orrery.motion.Poses.ROTATION;
import static dev.orrery.motion.Poses.SCALE;

import dev.orrery.ecs.World;
import dev.orrery.transform.LocalTransform;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;

/** Carries out a network correction. One for each thread. */
final class Correction {
    /*
     * The drawn pose is the error applied to the blend. The whole history moves by the correction and the error by its
     * inverse, so the drawn pose does not move, whatever alpha is, and on either side of a step.
     */

    /** The right position and rotation. */
    final float[] after = new float[FLOATS];

    private final float[] before = new float[FLOATS];
    private final float[] turn = new float[4];
    private final float[] turnBack = new float[4];

    void aimAt(Vector3fc position, Quaternionfc rotation) {
        after[0] = position.x();
        after[1] = position.y();
        after[2] = position.z();
        Poses.store(rotation.x(), rotation.y(), rotation.z(), rotation.w(), after, ROTATION);
    }

    void apply(World world, long entity) {
        Smoothed smoothed = world.write(entity, Smoothed.TYPE);
        Interpolated history = world.write(entity, Interpolated.TYPE);
        LocalTransform local = world.write(entity, LocalTransform.TYPE);
        int row = world.rowOf(entity);
        local.get(row, 1, before, 0);
        System.arraycopy(before, SCALE, after, SCALE, 3);
        local.set(row, 1, after, 0);
        // The stored rotation is normalised.
        local.get(row, 1, after, 0);

        Poses.invert(before, ROTATION, turn, 0);
        Poses.multiply(after, ROTATION, turn, 0, turn, 0);
        Poses.invert(turn, 0, turnBack, 0);
        if (smoothed.addError(row, before, after, turnBack)) {
            history.shift(row, before, after, turn);
        } else {
            history.cut(row);
        }
    }
}
