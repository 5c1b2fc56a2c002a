package dev.orrery.motion;

import dev.orrery.ecs.Disabled;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.loop.EngineSystem;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.kernel.Anchors;
import dev.orrery.transform.internal.kernel.Raw;
import dev.orrery.transform.internal.pass.DerivedPoses;
import java.util.List;
import org.joml.Vector3dc;

/** What the stages of one world share, and the hooks that keep its bodies consistent with its structure. */
final class Bodies {
    /**
     * The bodies that were written or teleported. All stages share this one reader, so each write is taken in once, by
     * the stage that comes next, and that tells whether it was made inside a step.
     */
    final Query written;

    final Recording edits;
    final Recording steps;
    final Fading fading;
    final Blending blending;
    final Rollbacks rollbacks;

    /** Grows with each fixed step. Only the rows that were recorded under this number blend. */
    long step = 1;
    /** Set from the snapshot before a step to the one after it. */
    boolean inStep;

    /** Whether a render pose may be out of date even at the same alpha. Its writers declare {@link StalePoses}. */
    boolean stale;

    private final World world;
    final TransformGraph graph;
    private final float[] identity = new float[Poses.FLOATS];
    /** The body whose blend has been taken along to the parent that it is getting now. */
    private long carried = Entity.NONE;

    private Bodies(World world) {
        this.world = world;
        written = world.query()
                .includingDisabled()
                .changed(LocalTransform.TYPE, Interpolated.TYPE)
                .build();
        edits = new Recording(world, this, false);
        steps = new Recording(world, this, true);
        fading = new Fading(world, this);
        blending = new Blending(world, this);
        Hierarchy.of(world).onReparent(this::reparented);
        graph = TransformGraph.in(world);
        rollbacks = new Rollbacks(world, this);
        Raw.identity(identity);
        graph.keepWorldHooks.add(this::keepsWorld);
        world.onAdd(Interpolated.TYPE, this::becomesBody);
        world.onRemove(Interpolated.TYPE, this::followLocalPose);
        world.onRemove(Smoothed.TYPE, this::losesError);
        world.onRemove(Disabled.TYPE, this::returns);
    }

    static Bodies in(World world) {
        return world.service(Bodies.class, Bodies::new);
    }

    /** Returns a world's bodies, with its structure brought up to date. */
    static Bodies of(World world) {
        Bodies bodies = in(world);
        world.flush();
        return bodies;
    }

    /**
     * Refuses a loop's second system of a kind. A second smoothing would fade errors twice as fast, and a second
     * interpolation would overrule the first's settings.
     */
    static void checkAlone(EngineSystem system, List<EngineSystem> present) {
        if (present.stream().anyMatch(other -> other != system && isSameKind(system, other))) {
            throw new IllegalArgumentException(
                    "System '" + system.name() + "' is in this loop twice. Motion.install adds"
                            + " one, and so does RenderChain.install: call one of the two, once, and use"
                            + " the systems that it returns.");
        }
    }

    static boolean isSameKind(EngineSystem a, EngineSystem b) {
        return a.getClass() == b.getClass() && a.slot() == b.slot();
    }

    /** Returns, in constant time, false if no body can have been written. */
    boolean mayBeWritten() {
        return !written.isEmpty() && written.mayHaveChanges();
    }

    /** Any number of a stage's threads may call this at once, since they all store the same. */
    void markStale() {
        if (!stale) {
            stale = true;
        }
    }

    /**
     * Notes the start or the end of a fixed step. A start brings every body to rest, so a step that fails leaves them there.
     * Without a loop a step may have no start, and then its end does that.
     */
    void noteSnapshot(boolean endsStep) {
        if (!endsStep || !inStep) {
            step++;
            markStale();
        }
        inStep = !endsStep;
    }

    private void becomesBody(long entity) {
        followLocalPose(entity);
        LocalTransform local = world.write(entity, LocalTransform.TYPE);
        int row = world.rowOf(entity);
        int set = Raw.differingParts(Raw.floats(local), row * Poses.FLOATS, identity, 0)
                | (Anchors.has(local, row) ? Raw.POSITION_PART : 0);
        Raw.watch(local, row, Raw.ALL_PARTS & ~set);
    }

    /** A body's render pose is interpolation's. Whatever it was before, or is left as, gives way to the local pose. */
    private void followLocalPose(long entity) {
        graph.startAtLocalPose(entity, Raw.ALL_PARTS);
        graph.touch(entity);
        world.write(entity, DerivedPoses.TYPE).remove(world.rowOf(entity));
    }

    private void keepsWorld(long entity, long newParent, float[] newPose, Vector3dc newAnchor) {
        if (world.has(entity, Interpolated.TYPE)
                && StepStart.current().carry(this, entity, newParent, newPose, newAnchor)) {
            carried = entity;
            if (world.has(entity, Smoothed.TYPE)) {
                world.write(entity, Smoothed.TYPE).dropError(world.rowOf(entity));
            }
        }
    }

    private void reparented(long entity) {
        if (entity == carried) {
            carried = Entity.NONE;
        } else if (world.has(entity, Interpolated.TYPE)) {
            world.write(entity, Interpolated.TYPE).cut(world.rowOf(entity));
        }
    }

    private void returns(long entity) {
        if (world.has(entity, Interpolated.TYPE)) {
            world.write(entity, Interpolated.TYPE).reappear(world.rowOf(entity));
        }
    }

    private void losesError(long entity) {
        world.write(entity, StalePoses.TYPE).mark(world.rowOf(entity));
        markStale();
    }
}
