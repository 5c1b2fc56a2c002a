package dev.orrery.motion;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.RenderTransform;
import java.util.Arrays;

/** What the stages of one world share, and the hooks that keep its bodies consistent with its structure. */
final class Bodies {
    private static final long NO_LOOP = -1;

    /**
     * The bodies that were written or teleported. All stages share this one reader, so each write is taken in once, by
     * the stage that comes next, and that tells whether it was made inside a step.
     */
    final Query written;

    final Recording edits;
    final Recording steps;
    final Fading fading;
    final Blending blending;

    /** Grows at each end of a fixed step. Only the rows that were recorded under this number blend. */
    long step = 1;
    /** Whether a render pose may be out of date even at the same alpha. Its writers declare {@link Redraw}. */
    boolean stale;

    private final World world;
    private final Query formerBodies;
    private long loopStep = NO_LOOP;
    private long[] former = new long[0];
    private int formerCount;

    private Bodies(World world) {
        this.world = world;
        written = world.query().changed(LocalTransform.TYPE, Interpolated.TYPE).build();
        formerBodies = world.query().all(Redraw.TYPE).none(Interpolated.TYPE).build();
        edits = new Recording(world, this, false);
        steps = new Recording(world, this, true);
        fading = new Fading(world, this);
        blending = new Blending(world, this);
        if (!formerBodies.isEmpty()) {
            world.beginStructuralChange("Motion");
        }
        Hierarchy.of(world).onReparent(this::reparented);
        world.onRemove(Smoothed.TYPE, this::losesError);
        world.onStructureChanged(this::removeLeftoverPoses);
    }

    /** Returns a world's bodies, with its structure brought up to date. */
    static Bodies of(World world) {
        Bodies bodies = world.service(Bodies.class, Bodies::new);
        world.flush();
        return bodies;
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

    /** Brings every body to rest at its latest pose. */
    void endBlends() {
        step++;
        markStale();
    }

    /** Notes that a loop's step has come as far as its last snapshot. */
    void loopEnded(long stepCount) {
        loopStep = stepCount;
    }

    /** Ends the blends if the loop has counted a step that failed, which may have been before either snapshot. */
    void catchUpWithLoop(long stepCount) {
        if (loopStep != NO_LOOP && loopStep != stepCount) {
            loopStep = stepCount;
            endBlends();
        }
    }

    private void reparented(long entity) {
        if (world.has(entity, Interpolated.TYPE)) {
            world.write(entity, Interpolated.TYPE).cut(world.rowOf(entity));
        }
    }

    private void losesError(long entity) {
        world.write(entity, Redraw.TYPE).mark(world.rowOf(entity));
        markStale();
    }

    /** Former bodies come from removals, whose hooks may not change structure, and from copies, so each flush looks. */
    private void removeLeftoverPoses() {
        if (formerBodies.isEmpty()) {
            return;
        }
        formerCount = 0;
        formerBodies.forEach(this::listFormer);
        for (int i = 0; i < formerCount; i++) {
            // Users' hooks run in between, and may do anything to the entities that are still to come.
            long entity = former[i];
            if (isFormerBody(entity) && world.has(entity, RenderTransform.POSE)) {
                world.remove(entity, RenderTransform.POSE);
            }
            if (isFormerBody(entity)) {
                world.remove(entity, Redraw.TYPE);
            }
        }
    }

    private boolean isFormerBody(long entity) {
        return world.isAlive(entity) && !world.has(entity, Interpolated.TYPE);
    }

    private void listFormer(Chunk chunk, Rows rows) {
        if (former.length < formerCount + rows.count()) {
            former = Arrays.copyOf(former, 2 * (formerCount + rows.count()));
        }
        for (int row = rows.first(); row >= 0; row = rows.next(row)) {
            former[formerCount++] = chunk.entity(row);
        }
    }
}
