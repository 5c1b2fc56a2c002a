package dev.orrery.motion;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Stage;
import java.util.concurrent.atomic.AtomicBoolean;

/** Shrinks the errors that corrections left. */
final class Fading extends Stage {
    /** The game time that the next run covers. */
    double seconds;

    /** Set when a program runs it by hand. */
    final AtomicBoolean asked = new AtomicBoolean();

    private final World world;
    private final Bodies bodies;
    private final Query errors;
    private final ChunkVisitor visitor = this::fade;

    Fading(World world, Bodies bodies) {
        super(JobOptions.named("prediction smoothing").withCategory(Blending.CATEGORY));
        this.world = world;
        this.bodies = bodies;
        errors = world.query().includingDisabled().changed(Smoothed.TYPE).build();
    }

    /** Returns whether there is nothing to do, whatever earlier jobs may still write. It needs no access. */
    boolean isMoot() {
        return seconds == 0 || errors.isEmpty();
    }

    @Override
    protected boolean begin() {
        world.checkWrite(StalePoses.TYPE);
        return !isMoot() && errors.mayHaveChanges();
    }

    @Override
    protected boolean step(int index) {
        visit(options, errors, visitor);
        return false;
    }

    private void fade(Chunk chunk, Rows rows) {
        Smoothed smoothed = chunk.write(Smoothed.TYPE);
        float halfLife = 0;
        float share = 0;
        for (int row = rows.first(); row >= 0; row = rows.next(row)) {
            if (smoothed.halfLifeSeconds(row) != halfLife) {
                halfLife = smoothed.halfLifeSeconds(row);
                share = Smoothed.remainder(seconds, halfLife);
            }
            smoothed.fade(row, share);
        }
        chunk.write(StalePoses.TYPE).mark(rows);
        bodies.markStale();
    }
}
