package dev.orrery.transform;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.Command;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Disabled;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.SnapshotPart;
import dev.orrery.ecs.World;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Switches a world's subtrees off and on, as a pool does with what it holds. An entity is {@link Disabled} while it or an
 * ancestor is switched off. It then leaves queries and all that finds its work by them, and keeps its components and its
 * place in the hierarchy. Its matrices stay right. A copy of an entity that is switched off is switched off too.
 *
 * <p>Switching is a structural change, and takes time by the subtree. A dead entity throws {@link IllegalArgumentException}.
 * If a hook throws, the rest of the subtree still follows, and the first exception comes out afterwards.
 */
public final class Disabling {
    /** On the entities that are switched off themselves. */
    static final ComponentType<Column> OFF = ComponentType.tag("SwitchedOff").withSetUp(Disabling::of);

    private static final Command SET = (world, in) -> of(world).setEnabled(in.nextEntity(), in.nextLong() != 0);

    private final World world;
    private final Hierarchy hierarchy;

    /** By index: those whose parent has lost its transform. That happens in a hook, so they wait for the flush. */
    private BitSet orphans = new BitSet();

    /** The subtrees that are being switched. A hook may switch another, which goes on top. */
    private long[] pending = new long[0];

    private int pendingCount;
    private int mostPending;

    private Disabling(World world) {
        this.world = world;
        hierarchy = Hierarchy.of(world);
        world.onAdd(OFF, this::spread);
        world.onRemove(LocalTransform.TYPE, this::losesTransform);
        hierarchy.onReparent(entity -> {
            if (hierarchy.parent(entity) != Entity.NONE || !orphans.get(Entity.index(entity))) {
                spread(entity);
            }
        });
        world.onStructureChanged(this::releaseOrphans);
        world.onTrim(this::trim);
        world.addSnapshotPart(new Orphans());
    }

    /** Returns a world's switches, the same object each time. Any thread may call it. */
    public static Disabling of(World world) {
        return world.service(Disabling.class, Disabling::new);
    }

    /** Switches an entity on or off, with all below it. What is switched off itself stays so when an ancestor comes back. */
    public void setEnabled(long entity, boolean enabled) {
        if (!enabled) {
            world.add(entity, OFF);
        } else if (world.remove(entity, OFF)) {
            spread(entity);
        }
    }

    /** Records {@link #setEnabled(long, boolean)}, under the buffer's rules for threads. */
    public static void setEnabled(CommandBuffer commands, long entity, boolean enabled) {
        commands.record(SET, entity).putLong(enabled ? 1 : 0);
    }

    /** Returns an entity's own switch, whatever its ancestors' are. It needs no declared access. */
    public boolean isEnabled(long entity) {
        return !world.has(entity, OFF);
    }

    /** Returns whether an entity and all its ancestors are switched on. It takes constant time and needs no declared access. */
    public boolean isEnabledInHierarchy(long entity) {
        return !world.has(entity, Disabled.TYPE);
    }

    private boolean belongsDisabled(long entity) {
        long parent = hierarchy.parent(entity);
        return world.has(entity, OFF) || (parent != Entity.NONE && world.has(parent, Disabled.TYPE));
    }

    /** Lists the subtree first, parents before children, since the tag's hooks may change it. */
    private void spread(long root) {
        if (!world.isAlive(root) || belongsDisabled(root) == world.has(root, Disabled.TYPE)) {
            return;
        }
        int start = pendingCount;
        push(root);
        for (int at = start; at < pendingCount; at++) {
            for (long child = hierarchy.firstChild(pending[at]);
                    child != Entity.NONE;
                    child = hierarchy.nextSibling(child)) {
                if (!world.has(child, OFF)) {
                    push(child);
                }
            }
        }
        RuntimeException first = null;
        for (int at = start; at < pendingCount; at++) {
            try {
                if (world.isAlive(pending[at])) {
                    Disabled.set(world, pending[at], belongsDisabled(pending[at]));
                }
            } catch (RuntimeException fromHook) {
                first = first != null ? first : fromHook;
            }
        }
        pendingCount = start;
        if (first != null) {
            throw first;
        }
    }

    private void push(long entity) {
        if (pendingCount == pending.length) {
            pending = Arrays.copyOf(pending, 2 * pendingCount + 16);
        }
        pending[pendingCount++] = entity;
        mostPending = Math.max(mostPending, pendingCount);
    }

    private void losesTransform(long entity) {
        if (world.has(entity, Disabled.TYPE)) {
            orphans.set(Entity.index(entity));
            for (long child = hierarchy.firstChild(entity);
                    child != Entity.NONE;
                    child = hierarchy.nextSibling(child)) {
                orphans.set(Entity.index(child));
            }
        }
    }

    private void releaseOrphans() {
        for (int index = orphans.nextSetBit(0); index >= 0; index = orphans.nextSetBit(index + 1)) {
            orphans.clear(index);
            spread(world.entityAt(index));
        }
    }

    private void trim() {
        if (pending.length > 3 * mostPending + 1024) {
            pending = new long[0];
        }
        mostPending = 0;
        if (orphans.size() > 3L * world.entityIndexLimit() + 8192) {
            orphans = new BitSet();
        }
    }

    private final class Orphans implements SnapshotPart<BitSet> {
        @Override
        public BitSet newState() {
            return new BitSet();
        }

        @Override
        public void save(BitSet into) {
            into.clear();
            into.or(orphans);
        }

        @Override
        public void restore(BitSet from) {
            orphans.clear();
            orphans.or(from);
        }
    }
}
