package dev.orrery.transform.internal.graph;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.transform.internal.kernel.ParentColumn;

/** Keeps each entity in the chunks that suit it: its level's or a {@linkplain Tails tail}'s, with a render matrix if needed. */
final class Levels {
    /*
     * A leaf moves at once, so that a scene built from the top never fills chunks only to empty them again. Anything
     * with a subtree waits for the flush, where all moved subtrees are re-levelled together, each node once.
     *
     * A home is a partition, doubled, plus one if the entity has a render matrix.
     */

    final Tails tails = new Tails();

    private final World world;
    private final PoseTypes types;
    private final Links links;
    private final References references;
    private final NodeFlags flags;
    private final IntList queued = new IntList();
    private final IntList stale = new IntList();
    private final IntList stack = new IntList();
    private final Query transforms;
    private final ChunkVisitor markBelowRoots = this::markBelowRoots;

    Levels(World world, PoseTypes types, Links links, References references, NodeFlags flags) {
        this.world = world;
        this.types = types;
        this.links = links;
        this.references = references;
        this.flags = flags;
        transforms = world.query().includingDisabled().all(types.local()).build();
    }

    /** For a node whose parent or references have changed. The caller may change structure. */
    void update(int node) {
        if (!stale.isEmpty()) {
            // A hook calls from within a flush, which may yet move what the node depends on.
            queue(node);
            return;
        }
        // Now, while there is little to move. A large scene may be about to be built below it.
        followWorldSize();
        int home = rightHome(node);
        if (home != home(node)) {
            if (links.firstChild(node) == 0 && references.firstEdge(node) == null) {
                move(node, home);
            } else {
                queue(node);
            }
        }
    }

    /** Has the next flush look at a node. A hook may call this. */
    void queue(int node) {
        if (flags.set(node, NodeFlags.QUEUED)) {
            queued.add(node);
        }
    }

    /** Has the next flush look at a node and at all that depends on it. */
    void queueWithDependents(int node) {
        queue(node);
        flags.set(node, NodeFlags.FORCED);
    }

    boolean isFlushed() {
        return queued.isEmpty() && stale.isEmpty();
    }

    void flush() {
        for (int i = 0; i < queued.size(); i++) {
            int node = queued.get(i);
            boolean forced = flags.has(node, NodeFlags.FORCED);
            flags.clear(node, NodeFlags.QUEUED | NodeFlags.FORCED);
            if (dropLeftovers(node) && (forced || rightHome(node) != home(node))) {
                markStale(node);
            }
        }
        queued.clear();
        settleStale(true);
        followWorldSize();
    }

    /** Without render matrices coming or going, no hook runs. */
    private void settleStale(boolean withRenderMatrices) {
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
            settle(stale.get(i), withRenderMatrices);
        }
        stale.clear();
    }

    /** Fills or empties the roots' tail if the world has become small or large. What waits for a flush goes on waiting. */
    void followWorldSize() {
        if (stale.isEmpty() && tails.followWorldSize(world.entityCount())) {
            transforms.forEach(markBelowRoots);
            settleStale(false);
        }
    }

    private void markBelowRoots(Chunk chunk, Rows rows) {
        int left = tails.smallWorld ? Tails.partition(1, false) : Tails.partition(0, true);
        for (int row = 0; row < chunk.size() && chunk.partition(ParentColumn.TYPE) == left; row++) {
            markStale(Entity.index(chunk.entity(row)));
        }
    }

    /** Lists the nodes that wait for a flush, the forced ones as negative numbers. */
    void saveQueue(IntList into) {
        into.clear();
        for (int i = 0; i < stale.size(); i++) {
            into.add(-stale.get(i));
        }
        for (int i = 0; i < queued.size(); i++) {
            into.add(flags.has(queued.get(i), NodeFlags.FORCED) ? -queued.get(i) : queued.get(i));
        }
    }

    void restoreQueue(IntList from) {
        while (!stale.isEmpty()) {
            flags.clear(stale.removeLast(), NodeFlags.STALE);
        }
        while (!queued.isEmpty()) {
            flags.clear(queued.removeLast(), NodeFlags.QUEUED | NodeFlags.FORCED);
        }
        for (int i = 0; i < from.size(); i++) {
            if (from.get(i) < 0) {
                queueWithDependents(-from.get(i));
            } else {
                queue(from.get(i));
            }
        }
    }

    /** For an entity that is about to lose its transform. */
    void forget(long entity) {
        if (tails.sizes.length > 0) {
            tails.count(world.chunkOf(entity).partition(ParentColumn.TYPE), -1);
        }
    }

    void trim() {
        tails.trim(world.entityIndexLimit());
        queued.trim();
        stale.trim();
        stack.trim();
    }

    /** Removes the components that hooks could not. Returns whether the node is a living transform. */
    private boolean dropLeftovers(int node) {
        long entity = world.entityAt(node);
        if (entity == Entity.NONE) {
            return false;
        }
        if (references.computed(node) == null) {
            world.remove(entity, References.COMPUTED);
        }
        if (references.firstEdge(node) == null && world.isAlive(entity)) {
            world.remove(entity, References.REFERENCED);
        }
        if (world.isAlive(entity) && !world.has(entity, types.local())) {
            world.remove(entity, types.render());
        }
        return world.isAlive(entity) && world.has(entity, types.local());
    }

    private void markStale(int node) {
        if (flags.set(node, NodeFlags.STALE)) {
            stale.add(node);
        }
    }

    /** Moves a node home, after the stale ones among those that it depends on. */
    private void settle(int start, boolean withRenderMatrices) {
        stack.clear();
        pushIfStale(start);
        while (!stack.isEmpty()) {
            int node = stack.last();
            int depth = stack.size();
            if (flags.has(node, NodeFlags.STALE)) {
                pushIfStale(links.parent(node));
                References.Computed computed = references.computed(node);
                for (int i = 0; computed != null && i < computed.references.length; i++) {
                    pushIfStale(computed.references[i].source);
                }
                if (stack.size() > depth) {
                    continue;
                }
                long entity = world.entityAt(node);
                if (entity != Entity.NONE && world.has(entity, types.local())) {
                    int right = rightHome(node);
                    move(node, withRenderMatrices ? right : right / 2 * 2 + home(node) % 2);
                }
                flags.clear(node, NodeFlags.STALE);
            }
            stack.removeLast();
        }
    }

    private void pushIfStale(int node) {
        if (flags.has(node, NodeFlags.STALE)) {
            stack.add(node);
        }
    }

    private int home(int node) {
        Chunk chunk = world.chunkOf(world.entityAt(node));
        return 2 * chunk.partition(ParentColumn.TYPE) + (chunk.has(types.render()) ? 1 : 0);
    }

    private int rightHome(int node) {
        int home = below(links.parent(node), world.has(world.entityAt(node), types.renderPose()) ? 1 : 0);
        References.Computed computed = references.computed(node);
        for (int i = 0; computed != null && i < computed.references.length; i++) {
            home = below(computed.references[i].source, home);
        }
        int above = Tails.levelOf(home / 2) - 1;
        if (computed != null || !tails.exists(above)) {
            return home;
        }
        int tail = Tails.partition(above, true);
        return home(node) / 2 == tail || tails.hasRoom(above) ? 2 * tail + home % 2 : home;
    }

    /** Returns a home that is at least the given one, and also right for depending on a source. */
    private int below(int source, int home) {
        if (source == 0) {
            return home;
        }
        int above = home(source);
        int under = 2 * Tails.partition(Tails.levelOf(above / 2) + 1, false);
        return Math.max(under, home) | ((above | home) & 1);
    }

    private void move(int node, int home) {
        long entity = world.entityAt(node);
        int from = home(node) / 2;
        world.setPartition(entity, ParentColumn.TYPE, home / 2);
        tails.count(from, -1);
        tails.count(home / 2, 1);
        if (home % 2 == 1) {
            world.add(entity, types.render());
        } else {
            world.remove(entity, types.render());
        }
    }
}
