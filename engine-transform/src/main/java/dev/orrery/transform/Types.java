package dev.orrery.transform;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;

/** The component types of this package, in the forms that allow writing. */
final class Types {
    static final ComponentType<WorldTransform> WORLD =
            ComponentType.of("WorldTransform", WorldTransform::new).owned();

    /** Its partition is the entity's level: zero, or one more than the deepest of its parent and its references. */
    static final ComponentType<ParentColumn> PARENT =
            ComponentType.of("TransformParent", ParentColumn::new).partitioned().owned();

    static final ComponentType<LocalTransform> LOCAL =
            ComponentType.of("LocalTransform", LocalTransform::new).requiring(WORLD, PARENT);

    /** On the entities that have a render pose, and on all that depend on one. */
    static final ComponentType<WorldTransform> RENDER =
            ComponentType.of("RenderTransform", WorldTransform::new).ownedWithStandIn(WORLD);

    static final ComponentType<LocalTransform> RENDER_POSE =
            ComponentType.of("RenderPose", LocalTransform::new).requiring(LOCAL, RENDER);

    /** Keeps computed entities in chunks of their own. Marking a row asks for another evaluation. */
    static final ComponentType<MarkColumn> COMPUTED =
            ComponentType.of("ComputedTransform", MarkColumn::new).owned();

    /** Keeps the entities that computed ones depend on in chunks of their own, so that no other pays for them. */
    static final ComponentType<Column> REFERENCED =
            ComponentType.tag("TransformReference").owned();

    private Types() {}
}
