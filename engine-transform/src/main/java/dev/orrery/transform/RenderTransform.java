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
     * interpolation does so for its bodies.
     *
     * <p>It starts as a copy of the entity's local pose once {@link Transforms#of} or any other service of this package
     * has been used for the world. Before that, it starts as the identity.
     *
     * <p>A {@code PRE_RENDER} system that writes it beside physics interpolation, which writes it too, needs
     * {@code builder.order(system, motion.interpolation())} to have its poses drawn in the same tick.
     */
    public static final ComponentType<LocalTransform> POSE = Types.RENDER_POSE;

    private RenderTransform() {}
}
