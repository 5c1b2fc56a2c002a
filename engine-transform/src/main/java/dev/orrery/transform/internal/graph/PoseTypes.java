package dev.orrery.transform.internal.graph;

import dev.orrery.ecs.ComponentType;
import dev.orrery.transform.internal.kernel.MatrixRows;
import dev.orrery.transform.internal.kernel.PoseRows;

/**
 * The component types whose columns are public classes, in the forms that allow writing. They are handed down, so that the
 * internal packages do not depend on the one that uses them.
 */
public record PoseTypes(
        ComponentType<? extends PoseRows> local,
        ComponentType<? extends MatrixRows> world,
        ComponentType<? extends PoseRows> renderPose,
        ComponentType<? extends MatrixRows> render) {
    /** Returns the render matrices or the world matrices. */
    public ComponentType<? extends MatrixRows> matrices(boolean forRendering) {
        return forRendering ? render : world;
    }
}
