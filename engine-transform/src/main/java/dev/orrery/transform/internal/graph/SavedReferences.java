package dev.orrery.transform.internal.graph;

import dev.orrery.ecs.ArrayChanges;
import dev.orrery.transform.internal.graph.References.Computed;
import dev.orrery.transform.internal.graph.References.Edge;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A world's computed transforms as one snapshot has them. It shares their objects, and keeps the order of each source's edges,
 * on which the order of rows depends.
 */
final class SavedReferences {
    private static final @Nullable Edge[] NO_EDGES = {};

    private final References live;
    private final ArrayChanges.Copy<@Nullable Computed[]> computed;
    private final ArrayChanges.Copy<@Nullable Edge[]> firstEdges;
    /** By source: its edges in order, and then nulls. */
    private @Nullable Edge[][] lists = {};

    SavedReferences(References live) {
        this.live = live;
        computed = live.computedChanges.newCopy();
        firstEdges = live.edgeChanges.newCopy();
    }

    void save() {
        coverLiveSources();
        for (int source = nextChanged(0); source < lists.length; source = nextChanged(source + 1)) {
            saveList(source);
        }
        live.computedChanges.save(live.computed, computed);
        live.edgeChanges.save(live.firstEdges, firstEdges);
    }

    void restore() {
        coverLiveSources();
        // All are taken out before any is put back, since an edge may have gone from one list to another.
        for (int source = nextChanged(0); source < lists.length; source = nextChanged(source + 1)) {
            for (Edge edge = live.firstEdge(source), next; edge != null; edge = next) {
                next = edge.next;
                edge.source = 0;
                edge.previous = null;
                edge.next = null;
            }
        }
        for (int source = nextChanged(0); source < lists.length; source = nextChanged(source + 1)) {
            restoreList(source);
        }
        live.computed = live.computedChanges.restore(live.computed, computed);
        live.firstEdges = live.edgeChanges.restore(live.firstEdges, firstEdges);
    }

    private void coverLiveSources() {
        int covered = lists.length;
        if (covered < live.firstEdges.length) {
            lists = Arrays.copyOf(lists, live.firstEdges.length);
            Arrays.fill(lists, covered, lists.length, NO_EDGES);
        }
    }

    private int nextChanged(int from) {
        return live.edgeChanges.nextChanged(firstEdges, from, lists.length);
    }

    private void saveList(int source) {
        int count = 0;
        for (Edge edge = live.firstEdge(source); edge != null; edge = edge.next) {
            if (count == lists[source].length) {
                lists[source] = Arrays.copyOf(lists[source], 2 * count + 2);
            }
            lists[source][count++] = edge;
        }
        Arrays.fill(lists[source], count, lists[source].length, null);
    }

    private void restoreList(int source) {
        Edge previous = null;
        for (Edge edge : lists[source]) {
            if (edge == null) {
                return;
            }
            edge.source = source;
            edge.previous = previous;
            if (previous != null) {
                previous.next = edge;
            }
            previous = edge;
        }
    }
}
