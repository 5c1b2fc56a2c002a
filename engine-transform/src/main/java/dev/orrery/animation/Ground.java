package dev.orrery.animation;

import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** How the bone of root motion lies in its animator's entity. An armature between them is often turned and scaled. */
final class Ground {
    /** From the space of the bone's parent to the entity's, and back. */
    final Matrix4x3dc toEntity;

    final Matrix4x3dc fromEntity;
    /** In the space of the bone's parent, the axis of a positive turn about the entity's Y. */
    final Vector3dc axis;

    final float[] rest;
    final boolean turns;

    Ground(Matrix4x3d toEntity, float[] rest, boolean turns) {
        this.toEntity = toEntity;
        this.rest = rest;
        this.turns = turns;
        fromEntity = toEntity.invert(new Matrix4x3d());
        // A mirror reverses the sense of a turn.
        axis = fromEntity
                .transformDirection(new Vector3d(0, Math.signum(toEntity.determinant()), 0))
                .normalize();
    }
}
