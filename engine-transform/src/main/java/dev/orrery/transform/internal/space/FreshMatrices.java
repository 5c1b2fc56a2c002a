package dev.orrery.transform.internal.space;

import dev.orrery.ecs.Entity;
import dev.orrery.transform.internal.graph.Evaluator;
import dev.orrery.transform.internal.graph.IntList;
import dev.orrery.transform.internal.graph.References;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.kernel.Anchors;
import dev.orrery.transform.internal.kernel.PoseRows;
import dev.orrery.transform.internal.kernel.Raw;
import dev.orrery.transform.internal.kernel.RowKernel;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Works out a world matrix from the poses as they are now, with the bits that a pass would give. One for each thread. */
public final class FreshMatrices {
    private static final int FLOATS = Raw.MATRIX;

    /** The result of the last call. */
    public final float[] matrix = new float[FLOATS];

    private final float[] pose = new float[Raw.POSE];
    private final Vector3d anchor = new Vector3d();
    private final Space link = new Space();
    private final RowKernel kernel = new RowKernel();
    private final IntList stack = new IntList();
    private final Evaluator evaluator = new Evaluator();
    private final KnownMatrices known = new KnownMatrices();

    private final Adjustment adjust;
    private boolean inFunction;

    public FreshMatrices() {
        this((entity, pose, anchor) -> {});
    }

    /** Creates one that lets a function change the copy of each entity's pose before it is used. */
    public FreshMatrices(Adjustment adjust) {
        this.adjust = adjust;
    }

    /** Returns an entity's world matrix. */
    public float[] compute(TransformGraph graph, long entity) {
        graph.world.read(entity, graph.types.local());
        stack.clear();
        for (int node = Entity.index(entity); node != 0; node = graph.links.parent(node)) {
            if (graph.references.computed(node) != null) {
                computeWithReferences(graph, Entity.index(entity));
                return matrix;
            }
            stack.add(node);
        }
        for (boolean root = true; !stack.isEmpty(); root = false) {
            applyPose(graph, stack.removeLast(), root);
        }
        return matrix;
    }

    /** Returns an entity's local matrix. */
    public float[] computeLocal(TransformGraph graph, long entity) {
        loadPose(graph, entity);
        kernel.apply(pose, true, matrix);
        return matrix;
    }

    /**
     * Stores an entity's space, multiplied out in doubles and relative to an absolute position, and returns that. No entity,
     * and one without a transform, have absolute space itself.
     */
    public Space spaceOf(TransformGraph graph, long entity, Vector3dc base, Space dest) {
        dest.reset();
        if (entity == Entity.NONE || !graph.world.has(entity, graph.types.local())) {
            dest.origin.sub(base);
            return dest;
        }
        for (long at = entity; at != Entity.NONE; at = graph.parentOf(at)) {
            if (graph.references.computed(Entity.index(at)) != null) {
                link.set(compute(graph, at))
                        .origin
                        .add(anchor.set(graph.origin.position).sub(base));
                return dest.putUnder(link);
            }
            dest.putUnder(localSpace(graph, at, base, link));
        }
        return dest;
    }

    /** Stores an entity's space relative to its parent, or a root's to an absolute position, and returns that. */
    public Space localSpace(TransformGraph graph, long entity, Vector3dc base, Space dest) {
        dest.set(computeLocal(graph, entity));
        if (graph.links.parent(Entity.index(entity)) == 0) {
            dest.origin.add(anchor.sub(base));
        }
        return dest;
    }

    /** Multiplies {@link #matrix} by a node's pose, or for a root replaces it, and then applies its function. */
    private void applyPose(TransformGraph graph, int node, boolean root) {
        loadPose(graph, graph.world.entityAt(node));
        kernel.apply(pose, root, matrix);
        References.Computed computed = graph.references.computed(node);
        if (computed != null) {
            evaluate(graph, computed, graph.world.entityAt(node), root);
        } else if (root) {
            Vector3d origin = graph.origin.position;
            matrix[9] = Anchors.relative(matrix[9], anchor.x, origin.x);
            matrix[10] = Anchors.relative(matrix[10], anchor.y, origin.y);
            matrix[11] = Anchors.relative(matrix[11], anchor.z, origin.z);
        }
    }

    private void loadPose(TransformGraph graph, long entity) {
        PoseRows poses = graph.world.read(entity, graph.types.local());
        int row = graph.world.rowOf(entity);
        System.arraycopy(Raw.floats(poses), row * Raw.POSE, pose, 0, Raw.POSE);
        adjust.apply(entity, pose, Anchors.get(poses, row, anchor));
    }

    /** References make the way up a graph rather than a line, so each result is kept for all that share it. */
    private void computeWithReferences(TransformGraph graph, int start) {
        known.clear();
        stack.clear();
        stack.add(start);
        while (!stack.isEmpty()) {
            int node = stack.last();
            int depth = stack.size();
            References.Computed computed = graph.references.computed(node);
            int above = graph.links.parent(node);
            pushIfUnknown(above);
            for (int i = 0; computed != null && i < computed.references.length; i++) {
                pushIfUnknown(computed.references[i].source);
            }
            if (stack.size() == depth && known.offsetOf(stack.removeLast()) < 0) {
                if (above != 0) {
                    System.arraycopy(known.values, known.offsetOf(above), matrix, 0, FLOATS);
                }
                applyPose(graph, node, above == 0);
                known.put(node, matrix);
            }
        }
    }

    private void evaluate(TransformGraph graph, References.Computed computed, long entity, boolean root) {
        evaluator.begin();
        for (References.Edge edge : computed.references) {
            evaluator.addReference(known.values, known.offsetOf(edge.source));
        }
        inFunction = true;
        try {
            if (root) {
                evaluator.applyToRoot(computed.function, entity, matrix, 0, anchor, graph.origin.position);
            } else {
                evaluator.apply(computed.function, entity, matrix, 0);
            }
        } finally {
            inFunction = false;
        }
    }

    /** Returns whether this is calling a transform function, whose own queries must then use another. */
    public boolean isInFunction() {
        return inFunction;
    }

    private void pushIfUnknown(int node) {
        if (node != 0 && known.offsetOf(node) < 0) {
            stack.add(node);
        }
    }

    /** Changes the copies of an entity's pose and anchor before they are used. */
    @FunctionalInterface
    public interface Adjustment {
        void apply(long entity, float[] pose, Vector3d anchor);
    }
}
