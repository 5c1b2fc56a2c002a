package dev.orrery.render;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Disabled;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.SnapshotPart;
import dev.orrery.ecs.World;
import dev.orrery.motion.Interpolated;
import dev.orrery.transform.internal.graph.IntList;
import dev.orrery.transform.internal.graph.References;
import dev.orrery.transform.internal.graph.TransformGraph;
import java.util.BitSet;

/** The entities that did not travel to where they are now, by index, since the previous matrices were last taken. */
final class Teleports implements SnapshotPart<Teleports> {
    private static final ChunkVisitor IGNORE = (chunk, rows) -> {};

    private final World world;
    private final TransformGraph graph;
    /** A body's history is marked only when its blend is cut, as by a teleport, and by a restore. */
    private final Query cutBodies;

    private final ChunkVisitor adder = this::addAll;

    // The same indices twice.
    private BitSet contained = new BitSet();
    private IntList listed = new IntList();

    Teleports(World world) {
        this.world = world;
        graph = TransformGraph.in(world);
        cutBodies = world.query().changed(Interpolated.TYPE).build();
        world.onRemove(Disabled.TYPE, this::add);
        world.onRestore(Disabled.TYPE, this::add, entity -> {});
        world.addSnapshotPart(this);
        world.onRestore((came, went) -> cutBodies.forEach(IGNORE));
    }

    /** Any number of threads may call this at once. */
    synchronized void add(long entity) {
        addIndex(Entity.index(entity));
    }

    private void addAll(Chunk chunk, Rows rows) {
        for (int row = rows.first(); row >= 0; row = rows.next(row)) {
            addIndex(Entity.index(chunk.entity(row)));
        }
    }

    private void addIndex(int index) {
        if (!contained.get(index)) {
            listed.add(index);
            contained.set(index);
        }
    }

    boolean mayHaveAny() {
        return !listed.isEmpty() || (!cutBodies.isEmpty() && cutBodies.mayHaveChanges());
    }

    /** Adds the bodies, and all that the listed entities take along: descendants, and computed transforms that refer to them. */
    void complete() {
        cutBodies.forEach(adder);
        for (int i = 0; i < listed.size(); i++) {
            int node = listed.get(i);
            for (int child = graph.links.firstChild(node); child != 0; child = graph.links.nextSibling(child)) {
                addIndex(child);
            }
            for (References.Edge edge = graph.references.firstEdge(node); edge != null; edge = edge.next) {
                addIndex(edge.dependent);
            }
        }
    }

    int size() {
        return listed.size();
    }

    int index(int number) {
        return listed.get(number);
    }

    boolean contains(long entity) {
        return contained.get(Entity.index(entity));
    }

    void clear() {
        while (!listed.isEmpty()) {
            contained.clear(listed.removeLast());
        }
    }

    void trim() {
        if (listed.isEmpty() && contained.size() > 3L * world.entityIndexLimit() + 8192) {
            contained = new BitSet();
            listed = new IntList();
        }
    }

    @Override
    public Teleports newState() {
        return this;
    }

    @Override
    public void save(Teleports into) {}

    /** The marks that the restore makes are thrown away after it, so that a rollback keeps the bodies' motion. */
    @Override
    public void beforeRestore() {
        cutBodies.forEach(adder);
    }

    @Override
    public void restore(Teleports from) {}
}
