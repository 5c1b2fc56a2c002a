package dev.orrery.transform.internal.graph;

import dev.orrery.ecs.ArrayChanges;
import dev.orrery.transform.internal.graph.References.Computed;
import dev.orrery.transform.internal.graph.References.Edge;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A world's computed transforms as one snapshot has them. It shares their objects, and keeps the order of each source's edges,
 * on which the order of rows depends.
 */
final class SavedReferences {
    private final References live;
    private final ArrayChanges.Copy<@Nullable Computed[]> computed;
    private final ArrayChanges.Copy<@Nullable Edge[]> firstEdges;
    /** The edges that are in a list, source by source and in order, and beside each its source. */
    private final ArrayList<Edge> edges = new ArrayList<>();

    private final IntList sources = new IntList();
    /** The parents' edges of the computed roots. */
    private final ArrayList<Edge> loose = new ArrayList<>();

    SavedReferences(References live) {
        this.live = live;
        computed = live.computedChanges.newCopy();
        firstEdges = live.edgeChanges.newCopy();
    }

    private boolean differs() {
        return live.computedChanges.differsFrom(computed) || live.edgeChanges.differsFrom(firstEdges);
    }

    void save() {
        if (!differs()) {
            return;
        }
        live.computedChanges.save(live.computed, computed);
        live.edgeChanges.save(live.firstEdges, firstEdges);
        edges.clear();
        sources.clear();
        loose.clear();
        for (Edge first : live.firstEdges) {
            for (Edge edge = first; edge != null; edge = edge.next) {
                edges.add(edge);
                sources.add(edge.source);
            }
        }
        for (Computed each : live.computed) {
            if (each != null && each.parent.source == 0) {
                loose.add(each.parent);
            }
        }
    }

    void restore() {
        if (!differs()) {
            return;
        }
        live.computed = live.computedChanges.restore(live.computed, computed);
        live.firstEdges = live.edgeChanges.restore(live.firstEdges, firstEdges);
        for (int i = 0; i < edges.size(); i++) {
            Edge edge = edges.get(i);
            edge.source = sources.get(i);
            edge.previous = i > 0 && sources.get(i - 1) == edge.source ? edges.get(i - 1) : null;
            edge.next = i + 1 < edges.size() && sources.get(i + 1) == edge.source ? edges.get(i + 1) : null;
        }
        for (int i = 0; i < loose.size(); i++) {
            Edge edge = loose.get(i);
            edge.source = 0;
            edge.previous = null;
            edge.next = null;
        }
    }
}
