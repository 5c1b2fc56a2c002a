package dev.orrery.transform;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;

/** Keeps each entity in the chunks that suit it: those of its level, with a render matrix if it needs one. */
final class Levels {
    /*
     * A leaf moves at once, so that a scene built from the top never fills chunks only to empty them again. Anything
     * with a subtree waits for the flush, where all moved subtrees are re-levelled together, each node once.
     *
     * A place is a level, doubled, plus one if the entity has a render matrix.
     */

    private final World world;
    private final Links links;
    private final References references;
    private final Flags flags;
    private final IntList queued = new IntList();
    private final IntList stale = new IntList();
    private final IntList stack = new IntList();

    Levels(World world, Links links, References references, Flags flags) {
        this.world = world;
        this.links = links;
        this.references = references;
        this.flags = flags;
    }

    /** For a node whose parent or references have changed. The caller may change structure. */
    void update(int node) {
        if (!stale.isEmpty()) {
            // A hook calls from within a flush, which may yet move what the node depends on.
            queue(node);
            return;
        }
        int place = rightPlace(node);
        if (place != place(node)) {
            if (links.firstChild(node) == 0 && references.firstEdge(node) == null) {
                move(node, place);
            } else {
                queue(node);
            }
        }
    }

    /** Has the next flush look at a node. A hook may call this. */
    void queue(int node) {
        if (flags.set(node, Flags.QUEUED)) {
            queued.add(node);
        }
    }

    /** Has the next flush look at a node and at all that depends on it. */
    void queueWithDependents(int node) {
        queue(node);
        flags.set(node, Flags.FORCED);
    }

    void flush() {
        for (int i = 0; i < queued.size(); i++) {
            int node = queued.get(i);
            boolean forced = flags.has(node, Flags.FORCED);
            flags.clear(node, Flags.QUEUED | Flags.FORCED);
            if (dropLeftovers(node) && (forced || rightPlace(node) != place(node))) {
                markStale(node);
            }
        }
        queued.clear();
        for (int i = 0; i < stale.size(); i++) {
            int node = stale.get(i);
            for (int child = links.firstChild(node); child != 0; child = links.nextSibling(child)) {
                markStale(child);
            }
            for (References.Edge edge = references.firstEdge(node); edge != null; edge = edge.next) {
                markStale(edge.dependent);
            }
        }
        // If a user's hook throws in here, the lists stay as they are, and the next flush carries on.
        for (int i = 0; i < stale.size(); i++) {
            settle(stale.get(i));
        }
        stale.clear();
    }

    /** Removes the components that hooks could not. Returns whether the node is a living transform. */
    private boolean dropLeftovers(int node) {
        long entity = world.entityAt(node);
        if (entity == Entity.NONE) {
            return false;
        }
        dropUnless(references.computed(node) != null, entity, Types.COMPUTED);
        dropUnless(references.firstEdge(node) != null, entity, Types.REFERENCED);
        boolean transform = world.has(entity, Types.LOCAL);
        dropUnless(transform, entity, Types.RENDER);
        return transform;
    }

    private void dropUnless(boolean needed, long entity, ComponentType<?> type) {
        if (!needed && world.has(entity, type)) {
            world.remove(entity, type);
        }
    }

    private void markStale(int node) {
        if (flags.set(node, Flags.STALE)) {
            stale.add(node);
        }
    }

    /** Places a node, after the stale ones among those that it depends on. */
    private void settle(int start) {
        stack.clear();
        pushIfStale(start);
        while (!stack.isEmpty()) {
            int node = stack.last();
            int depth = stack.size();
            if (flags.has(node, Flags.STALE)) {
                pushIfStale(links.parent(node));
                References.Computed computed = references.computed(node);
                for (int i = 0; computed != null && i < computed.references.length; i++) {
                    pushIfStale(computed.references[i].source);
                }
                if (stack.size() > depth) {
                    continue;
                }
                long entity = world.entityAt(node);
                if (entity != Entity.NONE && world.has(entity, Types.LOCAL)) {
                    move(node, rightPlace(node));
                }
                flags.clear(node, Flags.STALE);
            }
            stack.removeLast();
        }
    }

    private void pushIfStale(int node) {
        if (flags.has(node, Flags.STALE)) {
            stack.add(node);
        }
    }

    private int place(int node) {
        Chunk chunk = world.chunkOf(world.entityAt(node));
        return 2 * chunk.partition(Types.PARENT) + (chunk.has(Types.RENDER) ? 1 : 0);
    }

    private int rightPlace(int node) {
        int place = below(links.parent(node), world.has(world.entityAt(node), Types.RENDER_POSE) ? 1 : 0);
        References.Computed computed = references.computed(node);
        for (int i = 0; computed != null && i < computed.references.length; i++) {
            place = below(computed.references[i].source, place);
        }
        return place;
    }

    /** Returns a place that is at least the given one, and also right for depending on a source. */
    private int below(int source, int place) {
        if (source == 0) {
            return place;
        }
        int under = place(source) + 2;
        return Math.max(under, place) | ((under | place) & 1);
    }

    private void move(int node, int place) {
        long entity = world.entityAt(node);
        world.setPartition(entity, Types.PARENT, place / 2);
        if (place % 2 == 1) {
            world.add(entity, Types.RENDER);
        } else {
            dropUnless(false, entity, Types.RENDER);
        }
    }
}
