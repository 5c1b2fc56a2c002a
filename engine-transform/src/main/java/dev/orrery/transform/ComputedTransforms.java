package dev.orrery.transform;

import dev.orrery.ecs.World;
import dev.orrery.transform.internal.graph.TransformGraph;

/**
 * Entities whose world matrix a function works out from other entities': sockets, billboards, look-ats, midpoints.
 *
 * <p>The function runs in the same pass as everything else, after the references, and the entity's descendants follow
 * its result. That is never stored in {@link LocalTransform}. Destroying a reference, or removing its transform,
 * switches the function off. Setting and clearing are structural changes, which {@link TransformCommands} can record.
 * While structure is frozen they throw {@link IllegalStateException}. A dead entity throws
 * {@link IllegalArgumentException}, and changes nothing.
 */
public final class ComputedTransforms {
    private final TransformGraph graph;

    private ComputedTransforms(World world) {
        graph = TransformTypes.graph(world);
    }

    /**
     * Returns a world's computed transforms, the same object each time. Any thread may call it while structure holds
     * still.
     */
    public static ComputedTransforms of(World world) {
        return world.service(ComputedTransforms.class, ComputedTransforms::new);
    }

    /**
     * Computes an entity whenever it, its parent or a reference has moved, in place of any earlier function. An entity
     * or a reference that has no transform gets the identity.
     *
     * @throws IllegalArgumentException if an entity is dead, or a reference depends on the entity
     */
    public void set(long entity, TransformFunction function, long... references) {
        graph.setComputed(entity, new FunctionCall(function), false, references);
    }

    /** As {@link #set}, and also in every pass, for a function that depends on something else, such as the time. */
    public void setEveryPass(long entity, TransformFunction function, long... references) {
        graph.setComputed(entity, new FunctionCall(function), true, references);
    }

    /** Makes a living entity an ordinary one again. Returns false if it already was. */
    public boolean clear(long entity) {
        graph.world.declareStructuralChange("ComputedTransforms.clear");
        return graph.switchOff(graph.nodeOf(entity));
    }

    /** Returns whether a living entity has a function that is switched on. Any thread may ask, with no declared access. */
    public boolean isComputed(long entity) {
        return graph.references.computed(graph.nodeOf(entity)) != null;
    }
}
