package dev.orrery.render;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Stage;
import dev.orrery.transform.RenderTransform;
import java.util.concurrent.atomic.AtomicLong;

/** The stage of {@link BoundsSystem}: one step over the chunks with changed rows. */
final class BoundsStage extends Stage {
    /** One chunk measured no slower than eight, and the longest batch is on the critical path. */
    private static final JobOptions CHUNKS =
            RenderState.jobsNamed("bounds chunks").withBatchSize(1);

    private final World world;
    private final HiddenSubtrees hidden;
    private final Query changed;
    private final ChunkVisitor visitor = this::update;
    private final AtomicLong computed = new AtomicLong();
    private long computedBefore;

    BoundsStage(World world, HiddenSubtrees hidden) {
        super(RenderState.jobsNamed("bounds"));
        this.world = world;
        this.hidden = hidden;
        changed = world.query()
                .changed(RenderTransform.TYPE, RenderTypes.RENDERABLE)
                .build();
    }

    /** Returns a number that grows whenever any bounds are computed. */
    long version() {
        return computed.get();
    }

    @Override
    protected boolean begin() {
        world.checkWrite(RenderTypes.BOUNDS);
        return !changed.isEmpty() && changed.mayHaveChanges();
    }

    @Override
    protected boolean step(int step) {
        computedBefore = computed.get();
        visit(CHUNKS, changed, visitor);
        return false;
    }

    private void update(Chunk chunk, Rows rows) {
        chunk.write(RenderTypes.BOUNDS)
                .update(rows, chunk.read(RenderTransform.TYPE), chunk.read(RenderTypes.RENDERABLE), hidden);
        computed.addAndGet(rows.count());
    }

    @Override
    protected int end() {
        return (int) (computed.get() - computedBefore);
    }
}
