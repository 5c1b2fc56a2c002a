package dev.orrery.animation;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;

/**
 * Finds the animators that write the same entity, as one for a face inside one for a body may. Those run one after the
 * other, so the result never depends on the workers. Suspecting too many costs only time.
 */
final class BoneOwners {
    private static final long SEVERAL = -1;

    private final World world;
    /** By the bone's index, the entity of the animator that writes it. */
    private long[] owners = {};

    private long epoch = 1;

    BoneOwners(World world) {
        this.world = world;
        // A bone that comes back may find another's claim under its index.
        world.onRestore((came, went) -> epoch += came.hasRemaining() ? 1 : 0);
    }

    /** Drops a table that has become too large. Animators claim their bones again when they next run. */
    void trim(boolean unused) {
        if (owners.length > (unused ? 0 : 4L * world.entityIndexLimit())) {
            owners = new long[0];
            epoch++;
        }
    }

    void claim(Animator animator) {
        if (animator.claimEpoch == epoch) {
            return;
        }
        animator.claimEpoch = epoch;
        animator.contested = false;
        byte[] parts = animator.rig.clips.layout.parts;
        for (int i = 0; i < animator.bones.length; i++) {
            if ((parts[i] & Raw.ALL_PARTS) != 0 && world.isAlive(animator.bones[i])) {
                claim(animator, animator.bones[i]);
            }
        }
        if (animator.rig.ground != null) {
            claim(animator, animator.entity);
        }
    }

    private void claim(Animator animator, long bone) {
        int index = Entity.index(bone);
        if (index >= owners.length) {
            owners = Arrays.copyOf(owners, index + index / 2 + 1);
        }
        long owner = owners[index];
        boolean rival = owner != animator.entity && world.isAlive(owner) && world.has(owner, AnimatorColumn.TYPE);
        if (rival) {
            world.read(owner, AnimatorColumn.TYPE).get(world.rowOf(owner)).contested = true;
        }
        owners[index] = rival || owner == SEVERAL ? SEVERAL : animator.entity;
        animator.contested |= owners[index] == SEVERAL;
    }
}
