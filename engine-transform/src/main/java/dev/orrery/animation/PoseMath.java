package dev.orrery.animation;

import dev.orrery.transform.internal.kernel.Raw;

/**
 * Arithmetic on poses in a {@link PoseLayout}. A <i>difference</i> is a pose too: a shift, a turn in the bone's own space,
 * factors of scale, and amounts to add to the plain floats.
 */
final class PoseMath {
    private static final int ROTATION = 3;
    private static final int SCALE = 7;

    private PoseMath() {}

    /**
     * Moves a whole pose towards another, whose rotations may change their signs. Both need rotations of unit length, and the
     * result's are shorter until {@link #normalise}. That leaves one plain loop over all floats, which the compiler vectorises.
     */
    static void mix(PoseLayout layout, float[] pose, float[] other, float weight) {
        int poses = layout.floatStarts[0];
        for (int at = ROTATION; at < poses; at += Raw.POSE) {
            float x = other[at];
            float y = other[at + 1];
            float z = other[at + 2];
            float w = other[at + 3];
            if ((pose[at] * x + pose[at + 1] * y) + (pose[at + 2] * z + pose[at + 3] * w) < 0) {
                other[at] = -x;
                other[at + 1] = -y;
                other[at + 2] = -z;
                other[at + 3] = -w;
            }
        }
        lerp(pose, other, 0, layout.neutral.length, weight);
    }

    static void normalise(PoseLayout layout, float[] pose) {
        for (int at = ROTATION, poses = layout.floatStarts[0]; at < poses; at += Raw.POSE) {
            Rotations.storeUnit(pose[at], pose[at + 1], pose[at + 2], pose[at + 3], pose, at);
        }
    }

    private static void mixBone(float[] pose, float[] other, int at, float weight) {
        pose[at] += weight * (other[at] - pose[at]);
        pose[at + 1] += weight * (other[at + 1] - pose[at + 1]);
        pose[at + 2] += weight * (other[at + 2] - pose[at + 2]);
        Rotations.mix(pose, at + ROTATION, other[at + 3], other[at + 4], other[at + 5], other[at + 6], weight);
        pose[at + 7] += weight * (other[at + 7] - pose[at + 7]);
        pose[at + 8] += weight * (other[at + 8] - pose[at + 8]);
        pose[at + 9] += weight * (other[at + 9] - pose[at + 9]);
    }

    private static void lerp(float[] pose, float[] other, int from, int to, float weight) {
        for (int i = from; i < to; i++) {
            pose[i] += weight * (other[i] - pose[i]);
        }
    }

    /** Lays a layer's pose or difference over the targets of a mask. It uses a difference up. */
    static void apply(PoseLayout layout, float[] pose, float[] layer, float weight, boolean[] mask, boolean additive) {
        for (int target = 0; target < mask.length; target++) {
            if (!mask[target]) {
                continue;
            }
            int from = layout.floatStarts[target];
            int to = layout.floatStarts[target + 1];
            if (additive) {
                addBone(pose, layer, target * Raw.POSE, weight);
                for (int i = from; i < to; i++) {
                    pose[i] += weight * layer[i];
                }
            } else {
                mixBone(pose, layer, target * Raw.POSE, weight);
                lerp(pose, layer, from, to, weight);
            }
        }
    }

    private static void addBone(float[] pose, float[] difference, int at, float weight) {
        for (int i = at; i < at + 3; i++) {
            pose[i] += weight * difference[i];
            pose[i + SCALE] *= 1 + weight * (difference[i + SCALE] - 1);
        }
        int turn = at + ROTATION;
        Rotations.mix(difference, turn, 0, 0, 0, 1, 1 - weight);
        Rotations.premultiply(pose[turn], pose[turn + 1], pose[turn + 2], pose[turn + 3], difference, turn);
        System.arraycopy(difference, turn, pose, turn, 4);
    }

    /** Replaces some parts of one target by their difference from a base. A base scale of zero gives a factor of one. */
    static void subtract(PoseLayout layout, int target, int parts, float[] pose, float[] base) {
        int at = target * Raw.POSE;
        for (int i = at; i < at + 3; i++) {
            if ((parts & Raw.POSITION_PART) != 0) {
                pose[i] -= base[i];
            }
            if ((parts & Raw.SCALE_PART) != 0) {
                pose[i + SCALE] = base[i + SCALE] == 0 ? 1 : pose[i + SCALE] / base[i + SCALE];
            }
        }
        if ((parts & Raw.ROTATION_PART) != 0) {
            Rotations.premultiply(-base[at + 3], -base[at + 4], -base[at + 5], base[at + 6], pose, at + ROTATION);
        }
        if ((parts & Track.Part.FLOATS.bit) != 0) {
            for (int i = layout.floatStarts[target]; i < layout.floatStarts[target + 1]; i++) {
                pose[i] -= base[i];
            }
        }
    }
}
