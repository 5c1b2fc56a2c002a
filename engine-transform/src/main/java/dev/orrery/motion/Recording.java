package dev.orrery.motion;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.Jobs;
import dev.orrery.loop.SystemAccess;
import dev.orrery.transform.LocalTransform;

/** Takes written poses into the bodies' history: as the result of a fixed step, or as edits made outside one. */
final class Recording extends Stage {
    static final SystemAccess ACCESS = SystemAccess.builder()
            .read(LocalTransform.TYPE)
            .write(Interpolated.TYPE, Smoothed.TYPE, Redraw.TYPE)
            .build();

    final ChunkVisitor visitor = this::record;

    private final Bodies bodies;
    private final boolean endsStep;

    Recording(World world, Bodies bodies, boolean endsStep) {
        super(world, endsStep ? "snapshot after step" : "snapshot before step", "snapshot");
        this.bodies = bodies;
        this.endsStep = endsStep;
    }

    @Override
    boolean begin() {
        world.checkWrite(Redraw.TYPE);
        if (endsStep) {
            bodies.step++;
            bodies.markStale();
        }
        return bodies.mayBeWritten();
    }

    @Override
    void sweep() {
        bodies.written.forEach(visitor);
    }

    @Override
    JobHandle sweep(Jobs jobs) {
        return bodies.written.schedule(jobs, options, visitor, JobHandle.DONE);
    }

    private void record(Chunk chunk, Rows rows) {
        LocalTransform local = chunk.read(LocalTransform.TYPE);
        Interpolated history = chunk.write(Interpolated.TYPE);
        Redraw redraw = chunk.write(Redraw.TYPE);
        Smoothed smoothed = chunk.has(Smoothed.TYPE) ? chunk.write(Smoothed.TYPE) : null;
        long step = bodies.step;
        boolean wholeChunk = endsStep && rows.count() == chunk.size();
        if (wholeChunk) {
            history.recordStep(local, step);
        }
        for (int row = rows.first(); row >= 0; row = rows.next(row)) {
            if (!endsStep) {
                history.recordEdit(local, row, redraw.poses);
            } else if (!wholeChunk) {
                history.recordStep(local, row, step);
            }
            if (history.takeTeleport(row) && smoothed != null) {
                smoothed.dropError(row);
            }
        }
        redraw.mark(rows);
        bodies.markStale();
    }
}
