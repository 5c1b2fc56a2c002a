package dev.orrery.transform;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The computed transforms of a world, and the edges to them from what they depend on, by entity index. */
final class References {
    /*
     * The pass reaches an ordinary child from the level just above it. A computed entity may lie many levels below its
     * parent, so its parent gets an edge to it as its references do.
     */

    private @Nullable Computed[] computed = new Computed[0];
    private @Nullable Edge[] firstEdges = new Edge[0];
    private int count;

    boolean isEmpty() {
        return count == 0;
    }

    @Nullable
    Computed computed(int node) {
        return node < computed.length ? computed[node] : null;
    }

    @Nullable
    Edge firstEdge(int source) {
        return source < firstEdges.length ? firstEdges[source] : null;
    }

    void put(int node, @Nullable Computed value) {
        if (node >= computed.length) {
            computed = Arrays.copyOf(computed, node + node / 2 + 16);
        }
        count += (value == null ? 0 : 1) - (computed[node] == null ? 0 : 1);
        computed[node] = value;
    }

    void attach(Edge edge, int source) {
        if (source >= firstEdges.length) {
            firstEdges = Arrays.copyOf(firstEdges, source + source / 2 + 16);
        }
        edge.source = source;
        edge.next = firstEdges[source];
        if (edge.next != null) {
            edge.next.previous = edge;
        }
        firstEdges[source] = edge;
    }

    void detach(Edge edge) {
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
    static final class Computed {
        final TransformFunction function;
        final boolean everyPass;
        final Edge[] references;
        final Edge parent;

        Computed(int node, TransformFunction function, boolean everyPass, int referenceCount) {
            this.function = function;
            this.everyPass = everyPass;
            references = new Edge[referenceCount];
            Arrays.setAll(references, i -> new Edge(node));
            parent = new Edge(node);
        }
    }

    /** A link in its source's list of dependents. */
    static final class Edge {
        final int dependent;
        /** Zero while the edge is in no list. */
        int source;

        @Nullable
        Edge next;

        @Nullable
        Edge previous;

        Edge(int dependent) {
            this.dependent = dependent;
        }
    }
}
