package dev.orrery.render;

import dev.orrery.ecs.ArrayChanges;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.SnapshotPart;
import dev.orrery.ecs.World;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import java.util.Arrays;

/** Which entities have the hidden tag or lie below one. Hooks keep it exact, so it changes only with structure. */
final class HiddenSubtrees implements SnapshotPart<HiddenSubtrees.Saved> {
    private final World world;
    private final Hierarchy hierarchy;
    private final Query tagged;
    private final ChunkVisitor spreader = (chunk, rows) -> {
        for (int row = 0; row < chunk.size(); row++) {
            spread(chunk.entity(row), true, false);
        }
    };
    private final ArrayChanges<long[]> changes = new ArrayChanges<>(long[]::new);
    /** A bit for each entity index. */
    private long[] bits = new long[0];

    private int count;

    HiddenSubtrees(World world) {
        this.world = world;
        hierarchy = Hierarchy.of(world);
        // No bounds have been computed yet, so these rows need no mark.
        tagged = world.query().all(RenderTypes.HIDDEN).includingDisabled().build();
        tagged.forEach(spreader);
        world.addSnapshotPart(this);
        world.onAdd(RenderTypes.HIDDEN, entity -> spread(entity, true, true));
        world.onRemove(RenderTypes.HIDDEN, this::inherit);
        world.afterRemoveHooks(LocalTransform.TYPE, entity -> set(entity, false));
        hierarchy.onReparent(entity -> {
            if (any() && !world.has(entity, RenderTypes.HIDDEN)) {
                inherit(entity);
            }
        });
    }

    @Override
    public Saved newState() {
        return new Saved(changes.newCopy());
    }

    @Override
    public void save(Saved into) {
        changes.save(bits, into.bits);
        into.count = count;
        into.filled = true;
    }

    /** Rows were marked as their state changed, so the restore has marked them again. */
    @Override
    public void restore(Saved from) {
        bits = changes.restore(bits, from.bits);
        count = from.count;
        if (!from.filled) {
            // The snapshot is older than this object, and may have hidden entities all the same.
            tagged.forEach(spreader);
        }
    }

    boolean any() {
        return count > 0;
    }

    boolean contains(long entity) {
        int index = Entity.index(entity);
        return index >> 6 < bits.length && (bits[index >> 6] >>> index & 1) != 0;
    }

    private void inherit(long entity) {
        spread(entity, contains(hierarchy.parent(entity)), true);
    }

    /** Gives a subtree a state. It skips branches that have it already, and those that are hidden by their own tag. */
    private void spread(long root, boolean hidden, boolean mark) {
        long entity = root;
        while (entity != Entity.NONE) {
            boolean follows = hidden || entity == root || !world.has(entity, RenderTypes.HIDDEN);
            long child = Entity.NONE;
            if (follows && set(entity, hidden)) {
                if (mark && world.has(entity, RenderTypes.RENDERABLE)) {
                    world.write(entity, RenderTypes.RENDERABLE).touch(world.rowOf(entity));
                }
                child = hierarchy.firstChild(entity);
            }
            entity = child != Entity.NONE ? child : afterBranch(root, entity);
        }
    }

    private long afterBranch(long root, long branch) {
        for (long entity = branch; entity != root; entity = hierarchy.parent(entity)) {
            long sibling = hierarchy.nextSibling(entity);
            if (sibling != Entity.NONE) {
                return sibling;
            }
        }
        return Entity.NONE;
    }

    /** Returns whether that was a change. */
    private boolean set(long entity, boolean hidden) {
        if (contains(entity) == hidden) {
            return false;
        }
        int index = Entity.index(entity);
        if (index >> 6 >= bits.length) {
            bits = Arrays.copyOf(bits, 2 * (index >> 6) + 1);
        }
        changes.mark(index >> 6);
        bits[index >> 6] ^= 1L << index;
        count += hidden ? 1 : -1;
        return true;
    }

    static final class Saved {
        final ArrayChanges.Copy<long[]> bits;
        int count;
        boolean filled;

        Saved(ArrayChanges.Copy<long[]> bits) {
            this.bits = bits;
        }
    }
}
