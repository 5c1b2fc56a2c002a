package dev.orrery.motion;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Stage;
import dev.orrery.loop.SystemAccess;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.internal.kernel.Anchors;

/** Takes written poses into the bodies' history: as the result of a fixed step, or as edits made outside one. */
final class Recording extends Stage {
    static final SystemAccess ACCESS = SystemAccess.builder()
            .read(LocalTransform.TYPE)
            .write(Interpolated.TYPE, Smoothed.TYPE, StalePoses.TYPE)
            .build();

    /** Takes in edits for drawing, with no step to follow. */
    final ChunkVisitor beforeDrawing = (chunk, rows) -> record(chunk, rows, false);

    private final World world;
    private final ChunkVisitor visitor;
    private final Bodies bodies;
    private final boolean endsStep;

    Recording(World world, Bodies bodies, boolean endsStep) {
        super(JobOptions.named(endsStep ? "snapshot after step" : "snapshot before step")
                .withCategory("snapshot"));
        this.world = world;
        this.bodies = bodies;
        this.endsStep = endsStep;
        visitor = (chunk, rows) -> record(chunk, rows, !endsStep);
    }

    @Override
    protected boolean begin() {
        world.checkWrite(StalePoses.TYPE);
        if (!endsStep && !bodies.rollbacks.replaying) {
            bodies.rollbacks.absorb();
        }
        bodies.noteSnapshot(endsStep);
        return bodies.mayBeWritten();
    }

    @Override
    protected boolean step(int index) {
        visit(options, bodies.written, visitor);
        return false;
    }

    private void record(Chunk chunk, Rows rows, boolean startsStep) {
        LocalTransform local = chunk.read(LocalTransform.TYPE);
        Interpolated history = chunk.write(Interpolated.TYPE);
        StalePoses stale = chunk.write(StalePoses.TYPE);
        Smoothed smoothed = chunk.has(Smoothed.TYPE) ? chunk.write(Smoothed.TYPE) : null;
        long step = bodies.step;
        boolean wholeChunk = endsStep && rows.count() == chunk.size();
        if (wholeChunk) {
            history.copyStep(local);
        }
        AnchorHistory anchors = endsStep ? history.anchors(Anchors.mayBeIn(local)) : null;
        for (int row = rows.first(); row >= 0; row = rows.next(row)) {
            if (anchors != null) {
                anchors.copy(row, AnchorHistory.CURRENT, AnchorHistory.PREVIOUS);
                anchors.takeIn(local, row);
            }
            if (endsStep && !wholeChunk) {
                history.copyStep(local, row);
            }
            boolean jumped = endsStep
                    ? history.endStep(local, row, step)
                    : history.recordEdit(local, row, startsStep ? step - 1 : step, startsStep);
            if (jumped && smoothed != null) {
                smoothed.dropError(row);
            }
        }
        stale.mark(rows);
        bodies.markStale();
    }
}
