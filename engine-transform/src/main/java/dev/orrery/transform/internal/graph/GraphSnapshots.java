package dev.orrery.transform.internal.graph;

import dev.orrery.ecs.ArrayChanges;
import dev.orrery.ecs.Digest;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.SnapshotPart;
import dev.orrery.ecs.World;
import org.joml.Vector3d;

/** What a graph keeps outside columns, as a part of its world's snapshots: links, references, levels to settle, the origin. */
final class GraphSnapshots implements SnapshotPart<GraphSnapshots.State> {
    private final TransformGraph graph;
    private final Levels levels;

    GraphSnapshots(TransformGraph graph, Levels levels) {
        this.graph = graph;
        this.levels = levels;
    }

    @Override
    public State newState() {
        return new State(
                graph.links.changes.newCopy(), levels.tails.changes.newCopy(), new SavedReferences(graph.references));
    }

    @Override
    public void save(State into) {
        graph.links.changes.save(graph.links.fields, into.links);
        into.references.save();
        levels.saveQueue(into.queue);
        levels.tails.changes.save(levels.tails.sizes, into.tails);
        into.smallWorld = levels.tails.smallWorld;
        into.origin.set(graph.origin.position);
        into.followed = graph.origin.followed;
        into.followDistance = graph.origin.followDistance;
    }

    @Override
    public void restore(State from) {
        graph.links.fields = graph.links.changes.restore(graph.links.fields, from.links);
        from.references.restore();
        levels.restoreQueue(from.queue);
        levels.tails.sizes = levels.tails.changes.restore(levels.tails.sizes, from.tails);
        levels.tails.smallWorld = from.smallWorld;
        graph.origin.position.set(from.origin);
        graph.origin.followed = from.followed;
        graph.origin.followDistance = from.followDistance;
    }

    /** The origin stays out, since each player may have it follow a camera of their own. */
    @Override
    public void digest(Digest digest) {
        World world = graph.world;
        Links links = graph.links;
        for (int node = 1; node < world.entityIndexLimit(); node++) {
            References.Computed computed = graph.references.computed(node);
            if ((links.firstChild(node) == 0 && computed == null) || isIgnored(node)) {
                continue;
            }
            long entity = world.entityAt(node);
            for (int child = links.firstChild(node); child != 0; child = links.nextSibling(child)) {
                if (!isIgnored(child)) {
                    digest.add(entity).add(world.entityAt(child));
                }
            }
            if (computed != null) {
                digest.add(Entity.NONE).add(entity).add(computed.everyPass).add(computed.references.length);
                for (References.Edge edge : computed.references) {
                    digest.add(world.entityAt(edge.source));
                }
            }
        }
    }

    private boolean isIgnored(int node) {
        return graph.world.has(graph.world.entityAt(node), Digest.IGNORED);
    }

    static final class State {
        final ArrayChanges.Copy<int[]> links;
        final ArrayChanges.Copy<int[]> tails;
        final SavedReferences references;
        final IntList queue = new IntList();
        final Vector3d origin = new Vector3d();
        boolean smallWorld = true;
        long followed;
        double followDistance;

        State(ArrayChanges.Copy<int[]> links, ArrayChanges.Copy<int[]> tails, SavedReferences references) {
            this.links = links;
            this.tails = tails;
            this.references = references;
        }
    }
}
