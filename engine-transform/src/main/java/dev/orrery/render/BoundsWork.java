package dev.orrery.render;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.Jobs;
import dev.orrery.transform.RenderTransform;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The work of {@link BoundsSystem}: one step over the chunks with changed rows. */
final class BoundsWork extends Work {
    private static final JobOptions CHUNKS = named("bounds chunks").withBatchSize(2);

    private final World world;
    private final HiddenSubtrees hidden;
    private final Query changed;
    private final ChunkVisitor visitor = this::update;
    private final AtomicLong computed = new AtomicLong();
    private long computedBefore;

    BoundsWork(World world, HiddenSubtrees hidden) {
        super("bounds");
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
    boolean prepare() {
        return !changed.isEmpty() && changed.mayHaveChanges();
    }

    @Override
    @Nullable
    JobHandle step(int step, @Nullable Jobs jobs) {
        if (step > 0) {
            return null;
        }
        computedBefore = computed.get();
        if (jobs != null && world.entityCount() > INLINE_ENTITIES) {
            return changed.schedule(jobs, CHUNKS, visitor, JobHandle.DONE);
        }
        changed.forEach(visitor);
        return JobHandle.DONE;
    }

    private void update(Chunk chunk, Rows rows) {
        chunk.write(RenderTypes.BOUNDS)
                .update(rows, chunk.read(RenderTransform.TYPE), chunk.read(RenderTypes.RENDERABLE), hidden);
        computed.addAndGet(rows.count());
    }

    @Override
    int finish() {
        return (int) (computed.get() - computedBefore);
    }
}
