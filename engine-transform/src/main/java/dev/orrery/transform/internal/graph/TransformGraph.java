package dev.orrery.transform.internal.graph;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.internal.kernel.Anchors;
import dev.orrery.transform.internal.kernel.ParentColumn;
import dev.orrery.transform.internal.kernel.PoseRows;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** One world's links and references, and every edit of them. Its hooks keep them consistent with the world. */
public final class TransformGraph {
    /** The sibling index that means "after the others". */
    public static final int LAST = -1;

    public final World world;
    public final PoseTypes types;
    public final Links links = new Links();
    public final References references = new References();
    public final Origin origin = new Origin();
    public final List<LongConsumer> reparentHooks = new CopyOnWriteArrayList<>();
    public final List<KeepWorldHook> keepWorldHooks = new CopyOnWriteArrayList<>();

    /** Set by any thread of a transform pass that lets derived render poses lapse, for the stage that derives them. */
    public boolean posesLapsed;

    private final NodeFlags flags = new NodeFlags();
    public final CycleCheck cycles = new CycleCheck(links, references, flags);
    final Levels levels;

    public TransformGraph(World world, PoseTypes types) {
        this.world = world;
        this.types = types;
        levels = new Levels(world, types, links, references, flags);
        world.onDestroy(this::destroyChildren);
        world.afterRemoveHooks(types.local(), this::losesTransform);
        world.onCopy(this::copyLinks);
        world.onAdd(types.renderPose(), this::gainsRenderPose);
        world.onRemove(types.renderPose(), this::losesRenderPose);
        world.onAdd(types.render(), this::gainsRenderMatrix);
        world.onStructureChanged(levels::flush);
        world.onTrim(this::trim);
        world.addSnapshotPart(new GraphSnapshots(this, levels));
    }

    private void trim() {
        int limit = world.entityIndexLimit();
        links.trim(limit);
        references.trim(limit);
        flags.trim(limit);
        levels.trim();
        cycles.trim();
    }

    /** Returns the graph of a world that has had a transform, or has been asked for one of their services. */
    public static TransformGraph in(World world) {
        return world.service(TransformGraph.class, unused -> {
            throw new AssertionError("The world has no transforms.");
        });
    }

    /** Throws if some entity may lie on a wrong level until the next flush, where a pass would give it a wrong matrix. */
    public void checkFlushed() {
        if (!levels.isFlushed()) {
            throw new IllegalStateException("A pass began in the middle of a change to the hierarchy. Finish changing"
                    + " structure before the call that runs or schedules the pass, and not in its dependency.");
        }
    }

    /** Returns the parent of a living entity, or none. */
    public long parentOf(long entity) {
        return world.entityAt(links.parent(Entity.index(entity)));
    }

    /**
     * Stores the absolute position from which an entity's matrices start, and returns that: its root's anchor, or the origin
     * at and below a computed transform.
     */
    public Vector3d baseOf(long entity, Vector3d dest) {
        int node = Entity.index(entity);
        while (references.computed(node) == null) {
            if (links.parent(node) == 0) {
                long root = world.entityAt(node);
                return world.has(root, types.local())
                        ? Anchors.get(world.read(root, types.local()), world.rowOf(root), dest)
                        : dest.set(0);
            }
            node = links.parent(node);
        }
        return dest.set(origin.position);
    }

    /** Returns the index of an entity, or throws if it is not alive. */
    public int nodeOf(long entity) {
        world.rowOf(entity);
        return Entity.index(entity);
    }

    /** Throws if the link would be refused. */
    public void checkLink(long child, long parent, int siblingIndex) {
        world.declareStructuralChange("setParent");
        int node = nodeOf(child);
        if (parent == Entity.NONE) {
            return;
        }
        int above = nodeOf(parent);
        if (cycles.dependsOn(above, node)) {
            throw cycle("Cannot put " + Entity.toString(child) + " under " + Entity.toString(parent), child, parent);
        }
        int others = links.childCount(above) - (links.parent(node) == above ? 1 : 0);
        if (siblingIndex > others) {
            throw new IndexOutOfBoundsException("The sibling index of " + Entity.toString(child) + " under "
                    + Entity.toString(parent) + " must be from 0 to " + others + ", but is " + siblingIndex + ".");
        }
    }

    private static IllegalArgumentException cycle(String refusal, long upper, long lower) {
        return new IllegalArgumentException(refusal
                + (upper == lower
                        ? ": nothing can depend on itself."
                        : ", which already depends on it as a descendant or through a reference. Unlink that first."));
    }

    public void setParent(long child, long parent, int siblingIndex) {
        setParent(child, parent, siblingIndex, 0);
    }

    /** Makes an entity the next sibling of another, in constant time, or a root if that is one. */
    public void linkAfter(long entity, long sibling) {
        setParent(entity, parentOf(sibling), LAST, Entity.index(sibling));
    }

    private void setParent(long child, long parent, int siblingIndex, int previous) {
        checkLink(child, parent, siblingIndex);
        if (parent != Entity.NONE && giveTransforms(child, parent)) {
            // Add hooks ran, and may have changed anything.
            setParent(child, parent, siblingIndex, previous);
            return;
        }
        int node = Entity.index(child);
        int above = Entity.index(parent);
        boolean sameParent = links.parent(node) == above;
        if (sameParent && (above == 0 || (siblingIndex == LAST && previous == 0))) {
            return;
        }
        links.unlink(node);
        if (above != 0) {
            boolean last = siblingIndex == LAST || siblingIndex == links.childCount(above);
            links.link(node, above, last ? links.nextSibling(previous) : links.child(above, siblingIndex));
        }
        if (!sameParent) {
            recordParent(child, above);
            References.Computed computed = references.computed(node);
            if (computed != null) {
                attach(computed.parent, above);
            }
            RuntimeException thrown = null;
            try {
                levels.update(node);
            } catch (RuntimeException fromAddHook) {
                thrown = fromAddHook;
            }
            rethrow(announceReparent(child, thrown));
        }
    }

    private boolean giveTransforms(long a, long b) {
        boolean added = world.add(a, types.local());
        return world.add(b, types.local()) || added;
    }

    private void recordParent(long child, int parent) {
        world.write(child, ParentColumn.TYPE).setParent(world.rowOf(child), parent);
        touch(child);
        References.Computed computed = references.computed(Entity.index(child));
        if (computed != null) {
            detach(computed.parent);
        }
    }

    /** Calls every hook, and returns the first exception so far. */
    private @Nullable RuntimeException announceReparent(long child, @Nullable RuntimeException earlier) {
        RuntimeException first = earlier;
        for (int i = 0; i < reparentHooks.size() && world.isAlive(child); i++) {
            try {
                reparentHooks.get(i).accept(child);
            } catch (RuntimeException thrown) {
                first = first != null ? first : thrown;
            }
        }
        return first;
    }

    private static void rethrow(@Nullable RuntimeException thrown) {
        if (thrown != null) {
            throw thrown;
        }
    }

    /** Has the next pass compute an entity and all that depends on it. */
    public void touch(long entity) {
        Raw.touch(world.write(entity, types.local()), world.rowOf(entity), 1);
    }

    public void setComputed(
            long entity, BiConsumer<Matrix4x3f, List<Matrix4x3fc>> function, boolean everyPass, long[] sources) {
        world.declareStructuralChange("ComputedTransforms.set");
        int node = nodeOf(entity);
        for (long source : sources) {
            if (cycles.dependsOn(nodeOf(source), node)) {
                throw cycle(
                        "Cannot compute " + Entity.toString(entity) + " from " + Entity.toString(source),
                        entity,
                        source);
            }
        }
        boolean added = world.add(entity, types.local());
        for (long source : sources) {
            added |= world.add(source, types.local());
        }
        if (added) {
            setComputed(entity, function, everyPass, sources);
            return;
        }
        switchOff(node);
        switchOn(entity, function, everyPass, sources);
        levels.update(node);
    }

    /** For an entity that has no function, and references that have transforms and do not depend on it. */
    void switchOn(long entity, BiConsumer<Matrix4x3f, List<Matrix4x3fc>> function, boolean everyPass, long[] sources) {
        int node = Entity.index(entity);
        References.Computed computed = new References.Computed(node, function, everyPass, sources.length);
        references.put(node, computed);
        for (int i = 0; i < sources.length; i++) {
            attach(computed.references[i], Entity.index(sources[i]));
        }
        attach(computed.parent, links.parent(node));
        world.add(entity, References.COMPUTED);
        touch(entity);
    }

    /** Returns whether the node was computed. A hook may call this. */
    public boolean switchOff(int node) {
        References.Computed computed = references.computed(node);
        if (computed == null) {
            return false;
        }
        for (References.Edge edge : computed.references) {
            detach(edge);
        }
        detach(computed.parent);
        references.put(node, null);
        touch(world.entityAt(node));
        levels.queue(node);
        return true;
    }

    private void attach(References.Edge edge, int source) {
        if (source != 0) {
            references.attach(edge, source);
            world.add(world.entityAt(source), References.REFERENCED);
        }
    }

    private void detach(References.Edge edge) {
        if (edge.source != 0) {
            levels.queue(edge.source);
            references.detach(edge);
        }
    }

    private void destroyChildren(long entity) {
        int node = Entity.index(entity);
        if (links.parent(node) != 0) {
            flags.set(node, NodeFlags.DOOMED);
        }
        for (int child = links.firstChild(node); child != 0; child = links.nextSibling(child)) {
            world.destroyWith(entity, world.entityAt(child));
        }
    }

    private Consumer<long[]> copyLinks(World source, long[] originals) {
        TransformGraph from = source.service(TransformGraph.class, other -> new TransformGraph(other, types));
        return new CopiedLinks(from, originals, this)::applyTo;
    }

    private void losesTransform(long entity) {
        int node = Entity.index(entity);
        levels.forget(entity);
        links.unlink(node);
        switchOff(node);
        for (References.Edge edge = references.firstEdge(node); edge != null; edge = references.firstEdge(node)) {
            if (edge == Objects.requireNonNull(references.computed(edge.dependent)).parent) {
                detach(edge);
            } else {
                switchOff(edge.dependent);
            }
        }
        if (world.has(entity, types.render())) {
            levels.queue(node);
        }
        flags.clear(node, NodeFlags.DOOMED);
        for (int child = links.firstChild(node); child != 0; child = links.nextSibling(child)) {
            // The doomed ones unlink themselves when their turn comes.
            if (!flags.has(child, NodeFlags.DOOMED)) {
                releaseChildren(node);
                return;
            }
        }
    }

    /** Makes the children that survive roots. */
    private void releaseChildren(int node) {
        long[] children = IntStream.iterate(links.firstChild(node), child -> child != 0, links::nextSibling)
                .filter(child -> !flags.has(child, NodeFlags.DOOMED))
                .mapToLong(world::entityAt)
                .toArray();
        for (long child : children) {
            links.unlink(Entity.index(child));
            recordParent(child, 0);
            levels.queue(Entity.index(child));
        }
        RuntimeException thrown = null;
        for (long child : children) {
            thrown = announceReparent(child, thrown);
        }
        rethrow(thrown);
    }

    private void gainsRenderPose(long entity) {
        startAtLocalPose(entity, Raw.unsetParts(world.read(entity, types.renderPose()), world.rowOf(entity)));
        levels.queueWithDependents(Entity.index(entity));
    }

    /** Gives some parts of an entity's render pose the values of its local pose, and has them count as unset. */
    public void startAtLocalPose(long entity, int parts) {
        int row = world.rowOf(entity);
        PoseRows pose = world.write(entity, types.renderPose());
        float[] local = Raw.floats(world.read(entity, types.local()));
        Raw.touch(pose, row, 1);
        Raw.copyParts(parts, local, row * Raw.POSE, Raw.floats(pose), row * Raw.POSE);
        Raw.watch(pose, row, parts);
    }

    private void gainsRenderMatrix(long entity) {
        int at = world.rowOf(entity) * Raw.MATRIX;
        float[] drawn = Raw.floats(world.write(entity, types.render()));
        System.arraycopy(Raw.floats(world.read(entity, types.world())), at, drawn, at, Raw.MATRIX);
        // The render pass, and every reader of render matrices, follows changes of the world matrix.
        Raw.touch(world.write(entity, types.world()), world.rowOf(entity), 1);
    }

    private void losesRenderPose(long entity) {
        touch(entity);
        levels.queueWithDependents(Entity.index(entity));
    }

    /** Hears that an entity is about to get another parent, and a pose that keeps it where it is. It changes no structure. */
    @FunctionalInterface
    public interface KeepWorldHook {
        void before(long entity, long newParent, float[] newPose, Vector3dc newAnchor);
    }
}
