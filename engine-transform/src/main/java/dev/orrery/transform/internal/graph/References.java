package dev.orrery.transform.internal.graph;

import dev.orrery.ecs.ArrayChanges;
import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.IntColumn;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.jspecify.annotations.Nullable;

/** The computed transforms of a world, and the edges to them from what they depend on, by entity index. */
public final class References {
    /*
     * The pass reaches an ordinary child from the level just above it. A computed entity may lie many levels below its
     * parent, so its parent gets an edge to it as its references do.
     */

    /** Keeps computed entities in chunks of their own. Writing a row asks for another evaluation. */
    public static final ComponentType<IntColumn> COMPUTED =
            ComponentType.ints("ComputedTransform", 1).asDerived().owned();

    /** Keeps the entities that computed ones depend on in chunks of their own, so that no other pays for them. */
    public static final ComponentType<Column> REFERENCED =
            ComponentType.tag("TransformReference").asDerived().owned();

    final ArrayChanges<@Nullable Computed[]> computedChanges = new ArrayChanges<>(Computed[]::new);
    /** A source is marked for any change to its list. */
    final ArrayChanges<@Nullable Edge[]> edgeChanges = new ArrayChanges<>(Edge[]::new);

    @Nullable
    Computed[] computed = new Computed[0];

    @Nullable
    Edge[] firstEdges = new Edge[0];

    public @Nullable Computed computed(int node) {
        return node < computed.length ? computed[node] : null;
    }

    public @Nullable Edge firstEdge(int source) {
        return source < firstEdges.length ? firstEdges[source] : null;
    }

    void put(int node, @Nullable Computed value) {
        if (node >= computed.length) {
            computed = Arrays.copyOf(computed, node + node / 2 + 16);
        }
        computedChanges.mark(node);
        computed[node] = value;
    }

    void trim(int indexLimit) {
        if (SideArrays.isOversized(computed.length, indexLimit)) {
            computed = Arrays.copyOf(computed, indexLimit);
        }
        if (SideArrays.isOversized(firstEdges.length, indexLimit)) {
            firstEdges = Arrays.copyOf(firstEdges, indexLimit);
        }
    }

    void attach(Edge edge, int source) {
        if (source >= firstEdges.length) {
            firstEdges = Arrays.copyOf(firstEdges, source + source / 2 + 16);
        }
        edgeChanges.mark(source);
        edge.source = source;
        edge.next = firstEdges[source];
        if (edge.next != null) {
            edge.next.previous = edge;
        }
        firstEdges[source] = edge;
    }

    void detach(Edge edge) {
        edgeChanges.mark(edge.source);
        if (edge.previous != null) {
            edge.previous.next = edge.next;
        } else {
            firstEdges[edge.source] = edge.next;
        }
        if (edge.next != null) {
            edge.next.previous = edge.previous;
        }
        edge.source = 0;
        edge.next = null;
        edge.previous = null;
    }

    /** One computed transform. */
    public static final class Computed {
        public final BiConsumer<Matrix4x3f, List<Matrix4x3fc>> function;
        public final boolean everyPass;
        public final Edge[] references;
        final Edge parent;

        Computed(int node, BiConsumer<Matrix4x3f, List<Matrix4x3fc>> function, boolean everyPass, int referenceCount) {
            this.function = function;
            this.everyPass = everyPass;
            references = new Edge[referenceCount];
            Arrays.setAll(references, i -> new Edge(node));
            parent = new Edge(node);
        }
    }

    /** A link in its source's list of dependents. */
    public static final class Edge {
        public final int dependent;
        /** Zero while the edge is in no list. */
        public int source;

        public @Nullable Edge next;

        @Nullable
        Edge previous;

        Edge(int dependent) {
            this.dependent = dependent;
        }
    }
}
