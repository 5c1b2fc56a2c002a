package dev.orrery.render;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.transform.LocalTransform;

/** The component types of this package, in the forms that allow writing. */
final class RenderTypes {
    static final ComponentType<WorldBounds> BOUNDS =
            ComponentType.of("WorldBounds", WorldBounds::new).asDerived().owned();

    /** Not partitioned by mesh: meshes times levels would leave a few rows in each chunk. */
    static final ComponentType<Renderable> RENDERABLE =
            ComponentType.of("Renderable", Renderable::new).asCosmetic().requiring(LocalTransform.TYPE, BOUNDS);

    static final ComponentType<Column> HIDDEN =
            ComponentType.tag("Hidden").asCosmetic().requiring(LocalTransform.TYPE);

    static final ComponentType<CameraColumn> CAMERA =
            ComponentType.of("Camera", CameraColumn::new).asCosmetic().requiring(LocalTransform.TYPE);

    private RenderTypes() {}
}
