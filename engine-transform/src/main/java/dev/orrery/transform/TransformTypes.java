package dev.orrery.transform;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.World;
import dev.orrery.transform.internal.graph.PoseTypes;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.kernel.ParentColumn;
import dev.orrery.transform.internal.pass.DerivedPoses;

/** The component types of this package, in the forms that allow writing, and the graph that keeps them consistent. */
final class TransformTypes {
    static final ComponentType<WorldTransform> WORLD =
            ComponentType.of("WorldTransform", WorldTransform::new).asDerived().owned();

    static final ComponentType<LocalTransform> LOCAL = ComponentType.of(
                    "LocalTransform", () -> new LocalTransform(false))
            .requiring(WORLD, ParentColumn.TYPE)
            .withSetUp(TransformTypes::graph);

    /** On the entities that have a render pose, and on all that depend on one. */
    static final ComponentType<WorldTransform> RENDER =
            ComponentType.of("RenderTransform", WorldTransform::new).asDerived().ownedWithStandIn(WORLD);

    /** Its rows are watched: until one is set, the entity is drawn from its local pose. */
    static final ComponentType<LocalTransform> RENDER_POSE = ComponentType.of(
                    "RenderPose", () -> new LocalTransform(true))
            .asCosmetic()
            .requiring(LOCAL, RENDER, DerivedPoses.TYPE);

    private static final PoseTypes ALL = new PoseTypes(LOCAL, WORLD, RENDER_POSE, RENDER);

    private TransformTypes() {}

    static TransformGraph graph(World world) {
        return world.service(TransformGraph.class, owner -> new TransformGraph(owner, ALL));
    }
}
