package dev.orrery.transform;

import dev.orrery.ecs.ComponentType;

/**
 * Where an entity is drawn. That is its world matrix, at no extra cost, unless it has a {@link #POSE} or depends on an
 * entity that has one, as a descendant or as a computed transform. Gameplay goes on seeing {@link WorldTransform}.
 *
 * <p>This class only names two components. A system that draws declares that it reads {@link #TYPE}, and gets matrices
 * from {@link Transforms#renderMatrix} or by chunk. Most programs never touch {@link #POSE}.
 */
public final class RenderTransform {
    /**
     * The matrices to draw with, as of the last passes: {@link TransformSystem}, and then a
     * {@link RenderTransformSystem}, alone or inside another system. Every transform has it. It can only be read.
     *
     * <p>The transform pass sets it to the world matrix for whatever has moved, and a render pass then applies the render
     * poses. So it is never stale, whichever of them a frame runs.
     */
    public static final ComponentType<WorldTransform> TYPE = TransformTypes.RENDER.publicType();

    /**
     * An optional second local pose, which is drawn in place of the entity's own while gameplay does not see it: a camera
     * shake, a recoil. It is to {@link #TYPE} what {@link LocalTransform#TYPE} is to {@link WorldTransform#TYPE}, so the
     * entity's render matrix is its parent's render matrix x this pose.
     *
     * <p>Add it with {@code world.add(entity, RenderTransform.POSE)}, and write it through
     * {@code world.write(entity, RenderTransform.POSE)}, whose column has the class of any other pose. It starts as the
     * local pose. Once its position, rotation or scale is set, that part replaces the local one, and is not an offset from it.
     * The other parts go on being drawn from the local pose. Copying an entity copies it.
     */
    public static final ComponentType<LocalTransform> POSE = TransformTypes.RENDER_POSE;

    private RenderTransform() {}
}
