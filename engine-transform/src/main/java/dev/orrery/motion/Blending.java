package dev.orrery.motion;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Stage;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.internal.kernel.Anchors;
import dev.orrery.transform.internal.kernel.Raw;
import dev.orrery.transform.internal.pass.DerivedPoses;

/** Takes in the edits made since the last step, and writes the render poses that are out of date. */
final class Blending extends Stage {
    /*
     * The moving bodies are the changed rows of StalePoses. A row that is drawn away from its local pose marks itself
     * again, and one that has come to rest does not, so the world's change tracking is the list of work, through any
     * move of rows.
     */

    static final String CATEGORY = "interpolation";

    /** For the next run. */
    float alpha;

    private final World world;
    private final Bodies bodies;
    private final Query outOfDate;
    private final ChunkVisitor visitor = this::blend;
    private float drawnAlpha;

    Blending(World world, Bodies bodies) {
        super(JobOptions.named("blend poses").withCategory(CATEGORY));
        this.world = world;
        this.bodies = bodies;
        outOfDate = world.query()
                .includingDisabled()
                .all(Interpolated.TYPE)
                .changed(StalePoses.TYPE)
                .build();
    }

    @Override
    protected boolean begin() {
        world.checkWrite(StalePoses.TYPE);
        world.checkWrite(DerivedPoses.TYPE);
        bodies.rollbacks.absorb();
        return bodies.mayBeWritten() || isDue();
    }

    /** While the loop is paused, moving bodies keep their marks and their poses. */
    private boolean isDue() {
        return (bodies.stale || bodies.graph.posesLapsed || alpha != drawnAlpha)
                && !bodies.written.isEmpty()
                && outOfDate.mayHaveChanges();
    }

    @Override
    protected boolean step(int index) {
        if (index == 0 && bodies.mayBeWritten()) {
            visit(options, bodies.written, bodies.edits.beforeDrawing);
        } else if (index == 1 && isDue()) {
            bodies.stale = false;
            bodies.graph.posesLapsed = false;
            drawnAlpha = alpha;
            visit(options, outOfDate, visitor);
        }
        return index == 0;
    }

    private void blend(Chunk chunk, Rows rows) {
        Interpolated history = chunk.read(Interpolated.TYPE);
        Smoothed smoothed = chunk.has(Smoothed.TYPE) ? chunk.read(Smoothed.TYPE) : null;
        LocalTransform drawn = chunk.write(RenderTransform.POSE);
        StalePoses stale = chunk.write(StalePoses.TYPE);
        long[] mask = stale.maskOf(rows);
        if (rows.count() == chunk.size()) {
            Raw.touch(drawn, 0, chunk.size());
        } else {
            Raw.touch(drawn, mask);
        }
        chunk.write(DerivedPoses.TYPE).add(mask);

        float[] poses = Raw.floats(drawn);
        AnchorHistory anchors = history.anchors(Anchors.mayBeIn(drawn));
        long step = bodies.step;
        float t = alpha;
        for (int word = 0; word < mask.length; word++) {
            long moving = 0;
            for (long bits = mask[word]; bits != 0; bits &= bits - 1) {
                int row = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                if (history.blend(row, step, t, poses, row * Poses.FLOATS)) {
                    moving |= 1L << row;
                }
                // Whatever a program had set here is overwritten, and must lapse with the blend.
                Raw.watch(drawn, row, Raw.ALL_PARTS);
                if (anchors != null) {
                    boolean written = history.wasWrittenIn(row, step);
                    if (anchors.blend(row, written ? 1.0 - t : 0, drawn) && written) {
                        moving |= 1L << row;
                    }
                }
                if (smoothed != null && smoothed.displace(row, poses, row * Poses.FLOATS)) {
                    moving |= 1L << row;
                }
            }
            mask[word] = moving;
        }
        stale.markMask();
    }
}
