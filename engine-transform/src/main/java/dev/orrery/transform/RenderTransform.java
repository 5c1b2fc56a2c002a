package dev.orrery.transform;

import dev.orrery.ecs.ComponentType;

/**
 * Where an entity is drawn. That is its world matrix, at no extra cost, unless it has a {@link #POSE} or depends on an
 * entity that has one, as a descendant or as a computed transform. Gameplay goes on seeing {@link WorldTransform}.
 */
public final class RenderTransform {
    /** The matrices, as of the last {@link RenderTransformSystem} run. Every transform has it. It can only be read. */
    public static final ComponentType<WorldTransform> TYPE = Types.RENDER.publicType();

    /**
     * A local pose to draw in place of {@link LocalTransform}. Whoever adds it keeps it up to date; physics
     * interpolation does so for its bodies. It starts as a copy of the entity's local pose.
     */
    public static final ComponentType<LocalTransform> POSE = Types.RENDER_POSE;

    private RenderTransform() {}
}
