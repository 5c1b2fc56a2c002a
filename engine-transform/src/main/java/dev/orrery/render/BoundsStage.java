package dev.orrery.render;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Stage;
import dev.orrery.render.internal.index.BoxKernel;
import dev.orrery.render.internal.index.Pool;
import dev.orrery.render.internal.index.SpatialIndex;
import dev.orrery.transform.RenderTransform;
import java.util.ArrayList;

/** The stage of {@link BoundsSystem}: makes movers of the changed rows, computes their boxes, and lets the index settle. */
final class BoundsStage extends Stage {
    private static final JobOptions CHUNKS = RenderState.jobsNamed("bounds chunks");

    /** Reaching a chunk's arrays takes about as long as computing this many of its rows. */
    private static final int ROWS_IN_A_VISIT = 8;

    private final World world;
    private final HiddenSubtrees hidden;
    private final SpatialIndex index;
    private final EntityLog log;
    private final Query changed;
    private final Query all;
    private final ArrayList<Chunk> chunks = new ArrayList<>();
    private final Pool<BoxKernel> kernels = new Pool<>(Chunk.maxRows(), BoxKernel::new);
    private final ChunkVisitor collect = this::collect;
    private final Range compute = this::compute;
    private int rowCount;

    /** Whether a run was cut short after it had taken its changes from the query. The next then computes every row. */
    private boolean unfinished;

    BoundsStage(World world, HiddenSubtrees hidden, SpatialIndex index, EntityLog log) {
        super(RenderState.jobsNamed("bounds"));
        this.world = world;
        this.hidden = hidden;
        this.index = index;
        this.log = log;
        changed = world.query()
                .changed(RenderTransform.TYPE, RenderTypes.RENDERABLE)
                .build();
        all = world.query().all(RenderTypes.RENDERABLE).build();
    }

    @Override
    protected boolean begin() {
        world.checkWrite(RenderTypes.BOUNDS);
        return !changed.isEmpty() && (changed.mayHaveChanges() || unfinished || index.needsSettling());
    }

    @Override
    protected boolean step(int step) {
        Query due = unfinished ? all : changed;
        unfinished = true;
        chunks.clear();
        rowCount = 0;
        due.forEach(collect);
        share(CHUNKS, chunks.size(), rowCount / 2 + (long) chunks.size() * ROWS_IN_A_VISIT, compute);
        return false;
    }

    private void collect(Chunk chunk, Rows rows) {
        WorldBounds bounds = chunk.write(RenderTypes.BOUNDS);
        index.wake(bounds.boxes, rows.copyTo(bounds.due), bounds.entities);
        if (log.makeRoom(rows.count())) {
            for (int row = rows.first(); row >= 0; row = rows.next(row)) {
                log.add(chunk.entity(row));
            }
        }
        kernels.reserve(BoxKernel.scratchFor(rows.count(), chunk.size()));
        chunks.add(chunk);
        rowCount += rows.count();
    }

    private void compute(int from, int to) {
        BoxKernel kernel = kernels.take();
        for (int i = from; i < to; i++) {
            Chunk chunk = chunks.get(i);
            chunk.write(RenderTypes.BOUNDS)
                    .update(RenderState.matrices(chunk), chunk.read(RenderTypes.RENDERABLE), hidden, kernel);
        }
        kernels.give(kernel);
    }

    @Override
    protected int end() {
        chunks.clear();
        unfinished = false;
        if (index.needsSettling()) {
            index.settle();
        }
        return rowCount;
    }

    void trim() {
        chunks.clear();
        kernels.trim();
    }
}
