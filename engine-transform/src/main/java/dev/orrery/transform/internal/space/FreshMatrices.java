package dev.orrery.transform.internal.space;

import dev.orrery.ecs.Entity;
import dev.orrery.transform.internal.graph.Evaluator;
import dev.orrery.transform.internal.graph.IntList;
import dev.orrery.transform.internal.graph.References;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.kernel.Raw;
import dev.orrery.transform.internal.kernel.RowKernel;
import java.util.function.ObjLongConsumer;

/** Works out a world matrix from the poses as they are now, with the bits that a pass would give. One for each thread. */
public final class FreshMatrices {
    private static final int FLOATS = Raw.MATRIX;

    /** The result of the last call. */
    public final float[] matrix = new float[FLOATS];

    private final float[] pose = new float[Raw.POSE];
    private final RowKernel kernel = new RowKernel();
    private final IntList stack = new IntList();
    private final Evaluator evaluator = new Evaluator();
    private final KnownMatrices known = new KnownMatrices();

    private final ObjLongConsumer<float[]> adjust;

    public FreshMatrices() {
        this((pose, entity) -> {});
    }

    /** Creates one that lets a function change the copy of each entity's pose before it is used. */
    public FreshMatrices(ObjLongConsumer<float[]> adjust) {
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
        graph.world.read(entity, graph.types.local());
        applyPose(graph, Entity.index(entity), true);
        return matrix;
    }

    /** Multiplies {@link #matrix} by a node's pose, or for a root replaces it. */
    private void applyPose(TransformGraph graph, int node, boolean root) {
        long entity = graph.world.entityAt(node);
        float[] poses = Raw.floats(graph.world.read(entity, graph.types.local()));
        System.arraycopy(poses, graph.world.rowOf(entity) * Raw.POSE, pose, 0, Raw.POSE);
        adjust.accept(pose, entity);
        kernel.apply(pose, root, matrix);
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
                if (computed != null) {
                    evaluate(computed, graph.world.entityAt(node));
                }
                known.put(node, matrix);
            }
        }
    }

    private void evaluate(References.Computed computed, long entity) {
        evaluator.begin();
        for (References.Edge edge : computed.references) {
            evaluator.addReference(known.values, known.offsetOf(edge.source));
        }
        evaluator.apply(computed.function, entity, matrix, 0);
    }

    private void pushIfUnknown(int node) {
        if (node != 0 && known.offsetOf(node) < 0) {
            stack.add(node);
        }
    }
}
