package dev.orrery.animation;

import org.jspecify.annotations.Nullable;

/** What a {@link ClipSet} has learnt from the entities that it was bound to. Immutable; copies of an animator share it. */
final class Rig {
    static final Rig EMPTY = new Rig(ClipSet.EMPTY, new float[0], new boolean[1][0], null);

    final ClipSet clips;
    /** In the set's layout. */
    final float[] rest;
    /** By layer and target. */
    final boolean[][] masks;
    /** Null without root motion. */
    final @Nullable Ground ground;

    Rig(ClipSet clips, float[] rest, boolean[][] masks, @Nullable Ground ground) {
        this.clips = clips;
        this.rest = rest;
        this.masks = masks;
        this.ground = ground;
    }
}
