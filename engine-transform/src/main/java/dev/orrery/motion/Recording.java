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

    /** Takes in edits for drawing, with no step to follow. */
    final ChunkVisitor beforeDrawing = (chunk, rows) -> record(chunk, rows, false);

    private final ChunkVisitor visitor;
    private final Bodies bodies;
    private final boolean endsStep;

    Recording(World world, Bodies bodies, boolean endsStep) {
        super(world, endsStep ? "snapshot after step" : "snapshot before step", "snapshot");
        this.bodies = bodies;
        this.endsStep = endsStep;
        visitor = (chunk, rows) -> record(chunk, rows, !endsStep);
    }

    @Override
    boolean begin() {
        world.checkWrite(Redraw.TYPE);
        // At the start too, since a step that fails never reaches its end.
        bodies.endBlends();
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

    private void record(Chunk chunk, Rows rows, boolean startsStep) {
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
            boolean jumpsInStep = startsStep && history.awaitsPose(local, row, redraw.poses);
            if (!endsStep) {
                history.recordEdit(local, row, redraw.poses);
            } else if (!wholeChunk) {
                history.recordStep(local, row, step);
            }
            if (history.takeJump(row) && smoothed != null) {
                smoothed.dropError(row);
            }
            if (jumpsInStep) {
                // This marks the row again, so the end of the step takes the jump even if nothing moves the body.
                history.cut(row);
            }
        }
        redraw.mark(rows);
        bodies.markStale();
    }
}
