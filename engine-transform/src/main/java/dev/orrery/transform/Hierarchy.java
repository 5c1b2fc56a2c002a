package dev.orrery.transform;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.internal.graph.Links;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.kernel.Anchors;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * A world's parents and ordered children. Its depth is limited only by the number of entities.
 *
 * <p>Destroying an entity, by any route, destroys its subtree. Removing its {@link LocalTransform} unlinks it, and makes
 * its children roots. Linking is a structural change, which {@link TransformCommands} can record. Reading links needs no
 * declared access, and any thread may do it while structure holds still. Links change at once, so the getters are always
 * fresh.
 *
 * <p>A dead entity or a cycle throws {@link IllegalArgumentException}, and an index out of range
 * {@link IndexOutOfBoundsException}. Neither changes anything. While structure is frozen, linking and copying throw
 * {@link IllegalStateException}.
 */
public final class Hierarchy {
    private final TransformGraph graph;
    private final World world;
    private final Links links;

    private Hierarchy(World world) {
        this.world = world;
        graph = TransformTypes.graph(world);
        links = graph.links;
    }

    /** Returns a world's hierarchy, the same object each time. Any thread may call it while structure holds still. */
    public static Hierarchy of(World world) {
        return world.service(Hierarchy.class, Hierarchy::new);
    }

    /**
     * Makes an entity the last child of another, or with {@link Entity#NONE} a root. Its local pose stays, and counts as
     * changed. An end that has no transform gets the identity. Naming the parent that it has does nothing.
     * An {@linkplain LargeWorld anchor} stays too, and counts again once the entity is a root.
     */
    public void setParent(long child, long parent) {
        graph.setParent(child, parent, TransformGraph.LAST);
    }

    /**
     * As {@link #setParent(long, long)}, so that the child ends up at an index among its siblings. This also reorders the
     * children of one parent. Roots have no order, so for them the index is ignored.
     */
    public void setParent(long child, long parent, int siblingIndex) {
        graph.setParent(child, parent, checkIndex(siblingIndex));
    }

    /**
     * As {@link #setParent(long, long)}, and sets the local pose that keeps the fresh world matrix, mirrors included.
     * The position is always kept. For a computed entity, what is kept is the matrix that its function starts from. An
     * {@linkplain LargeWorld anchor} goes into the local position, and an entity that leaves an anchored root to become a
     * root gets one.
     *
     * @return false if the rest is inexact, because a pose cannot hold the shear
     * @throws IllegalArgumentException also if the new parent's world matrix has no inverse, or if it has another anchor and
     *     is so far away that floats would move the entity by more than 0.001
     */
    public boolean setParentKeepingWorld(long child, long parent) {
        return reparentKeepingWorld(child, parent, TransformGraph.LAST);
    }

    /** As {@link #setParentKeepingWorld(long, long)}, at an index among the siblings. */
    public boolean setParentKeepingWorld(long child, long parent, int siblingIndex) {
        return reparentKeepingWorld(child, parent, checkIndex(siblingIndex));
    }

    boolean reparentKeepingWorld(long child, long parent, int siblingIndex) {
        graph.checkLink(child, parent, siblingIndex);
        boolean exact = true;
        if (parent(child) != parent) {
            AbsoluteSpace space = AbsoluteSpace.current();
            exact = space.keepWorld(graph, child, parent);
            // An add hook may use this thread's scratch.
            boolean hooksRun = !world.has(child, TransformTypes.LOCAL);
            float[] pose = hooksRun ? space.pose.clone() : space.pose;
            Vector3d anchor = hooksRun ? new Vector3d(space.anchor) : space.anchor;
            world.add(child, TransformTypes.LOCAL);
            for (int i = 0; i < graph.keepWorldHooks.size(); i++) {
                graph.keepWorldHooks.get(i).before(child, parent, pose, anchor);
            }
            LocalTransform local = world.write(child, TransformTypes.LOCAL);
            local.set(world.rowOf(child), 1, pose, 0);
            Anchors.store(local, world.rowOf(child), anchor.x, anchor.y, anchor.z);
        }
        graph.setParent(child, parent, siblingIndex);
        return exact;
    }

    /**
     * Copies an entity of a world, which may be this one, with its subtree and their components, and returns the copy, a
     * root. Entity references are remapped as by {@link World#copyFrom}. A computed transform that refers outside the
     * subtree keeps its reference within one world, and is switched off across worlds. Nothing may write the source
     * meanwhile.
     *
     * <p>Poses are copied, a {@link RenderTransform#POSE} too. Matrices are not: the copies get theirs from the next passes.
     *
     * <p>Add hooks run before the copies are linked. If a hook throws, all the copies are destroyed again. An older entity
     * that was linked under one meanwhile becomes a root.
     */
    public long instantiate(World source, long root) {
        return instantiate(source, root, (original, copy) -> {});
    }

    /**
     * As {@link #instantiate(World, long)}, and tells a callback of each original and its copy, parents first, once all are
     * linked. It leaves out copies that a hook has destroyed. If it throws, all the copies are destroyed again.
     *
     * @param onCopy takes the original and then the copy, as a map's {@code put} does
     */
    public long instantiate(World source, long root, BiConsumer<Long, Long> onCopy) {
        Objects.requireNonNull(onCopy, "onCopy");
        long[] originals = Hierarchy.of(source).subtree(root);
        return world.copyFrom(source, originals, copies -> {
            for (int i = 0; i < copies.length; i++) {
                if (world.isAlive(copies[i])) {
                    onCopy.accept(originals[i], copies[i]);
                }
            }
        })[0];
    }

    /**
     * Copies an entity with its subtree as {@link #instantiate(World, long)} does, and returns the copy. That is the
     * original's next sibling, with the same local pose, or a root if the original is one.
     */
    public long duplicate(long entity) {
        return world.copyFrom(world, subtree(entity), copies -> {
            if (world.isAlive(entity) && world.isAlive(copies[0])) {
                graph.linkAfter(copies[0], entity);
            }
        })[0];
    }

    private long[] subtree(long root) {
        int top = graph.nodeOf(root);
        return IntStream.iterate(top, node -> node != 0, node -> links.nextInSubtree(top, node))
                .mapToLong(world::entityAt)
                .toArray();
    }

    /**
     * Calls a hook after an entity gets another parent, or loses its parent and keeps its own transform. Where the parent
     * is losing its transform, the rules of a {@linkplain World#onRemove remove hook} apply. If a hook throws, the link is
     * made and the others still run. Hooks run on the thread that changes structure, and any thread may add one.
     */
    public void onReparent(LongConsumer hook) {
        graph.reparentHooks.add(Objects.requireNonNull(hook, "hook"));
    }

    /** Returns the parent, or {@link Entity#NONE}. */
    public long parent(long entity) {
        return world.entityAt(links.parent(graph.nodeOf(entity)));
    }

    /** Returns the first child, or {@link Entity#NONE}. */
    public long firstChild(long entity) {
        return world.entityAt(links.firstChild(graph.nodeOf(entity)));
    }

    /** Returns the parent's next child, or {@link Entity#NONE}. */
    public long nextSibling(long entity) {
        return world.entityAt(links.nextSibling(graph.nodeOf(entity)));
    }

    /** Returns the number of children. */
    public int childCount(long entity) {
        return links.childCount(graph.nodeOf(entity));
    }

    /** Returns a child by its index, in time that grows with the distance from the nearer end. */
    public long child(long entity, int index) {
        if (index < 0 || index >= childCount(entity)) {
            throw new IndexOutOfBoundsException("There is no child " + index + " of " + Entity.toString(entity)
                    + ", which has " + childCount(entity) + ".");
        }
        return world.entityAt(links.child(Entity.index(entity), index));
    }

    /** Returns the number of earlier siblings, by counting them. It is zero for a root. */
    public int siblingIndex(long entity) {
        int node = graph.nodeOf(entity);
        int index = 0;
        for (int at = links.firstChild(links.parent(node)); at != node && at != 0; at = links.nextSibling(at)) {
            index++;
        }
        return index;
    }

    /** Returns the number of ancestors, by counting them. */
    public int depth(long entity) {
        int depth = 0;
        for (int at = links.parent(graph.nodeOf(entity)); at != 0; at = links.parent(at)) {
            depth++;
        }
        return depth;
    }

    /** Returns the topmost ancestor, or the entity itself if it is a root. */
    public long root(long entity) {
        int node = graph.nodeOf(entity);
        while (links.parent(node) != 0) {
            node = links.parent(node);
        }
        return world.entityAt(node);
    }

    /**
     * Returns the entity after {@code current} in a walk of a subtree, parents first and children in order, or
     * {@link Entity#NONE} at its end:
     *
     * <pre>{@code for (long e = root; e != Entity.NONE; e = hierarchy.nextInSubtree(root, e)) { ... }}</pre>
     */
    public long nextInSubtree(long root, long current) {
        return world.entityAt(links.nextInSubtree(graph.nodeOf(root), graph.nodeOf(current)));
    }

    static int checkIndex(int siblingIndex) {
        if (siblingIndex < 0) {
            throw new IndexOutOfBoundsException("A sibling index must not be negative, but is " + siblingIndex + ".");
        }
        return siblingIndex;
    }
}
