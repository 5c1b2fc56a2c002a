package dev.orrery.render;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Disabled;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Stage;
import dev.orrery.render.internal.index.BoxKernel;
import dev.orrery.render.internal.index.Pool;
import dev.orrery.render.internal.index.SpatialIndex;
import dev.orrery.transform.RenderTransform;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stage of {@link BoundsSystem}: computes the boxes of the changed rows, makes movers of them, and lets the index settle. */
final class BoundsStage extends Stage {
    private static final JobOptions CHUNKS = RenderState.jobsNamed("bounds chunks");

    /** A box takes about half the time of a stage's usual row. */
    private static final int MOST_INLINE_ROWS = 4096;

    private final World world;
    private final HiddenSubtrees hidden;
    private final SpatialIndex index;
    private final EntityLog log;
    private final Query changed;
    private final Query all;
    private final Pool<BoxKernel> kernels = new Pool<>(Chunk.maxRows(), BoxKernel::new);
    private final ChunkVisitor visitor = this::compute;
    private final ChunkVisitor wakeAll = this::wakeAll;

    // What the visits found, under this object's lock: the chunks that need serial work, by index; the number of all
    // rows; and of those that were at rest.
    private final BitSet noted = new BitSet();
    private @Nullable Chunk[] chunks = new Chunk[0];
    private int rowCount;
    private int restingCount;

    /** Whether a run was cut short after it had taken its changes from the query. The next then computes every row. */
    private boolean unfinished;

    BoundsStage(World world, HiddenSubtrees hidden, SpatialIndex index, EntityLog log) {
        super(RenderState.jobsNamed("bounds"));
        this.world = world;
        this.hidden = hidden;
        this.index = index;
        this.log = log;
        changed = world.query()
                .includingDisabled()
                .changed(RenderTransform.TYPE, RenderTypes.RENDERABLE)
                .build();
        all = world.query().includingDisabled().all(RenderTypes.RENDERABLE).build();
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
        forgetChunks();
        rowCount = restingCount = 0;
        kernels.reserve(Math.min(world.entityCount(), Chunk.maxRows()));
        visit(CHUNKS, due, visitor, MOST_INLINE_ROWS);
        return false;
    }

    private void compute(Chunk chunk, Rows rows) {
        WorldBounds bounds = chunk.write(RenderTypes.BOUNDS);
        int resting = bounds.boxes.touch(rows.copyTo(bounds.due), bounds.entities);
        bounds.update(
                RenderState.matrices(chunk),
                chunk.read(RenderTypes.RENDERABLE),
                hidden,
                chunk.has(Disabled.TYPE),
                kernels);
        note(chunk, rows.count(), resting);
    }

    private synchronized void note(Chunk chunk, int rows, int resting) {
        rowCount += rows;
        restingCount += Math.max(resting, 0);
        if (resting >= 0 || log.hasRoomFor(rowCount)) {
            if (chunk.index() >= chunks.length) {
                chunks = Arrays.copyOf(chunks, 2 * chunk.index() + 1);
            }
            chunks[chunk.index()] = chunk;
            noted.set(chunk.index());
        }
    }

    /** The index and the log change in storage order, so they do not depend on which thread came first. */
    @Override
    protected int end() {
        if (rowCount > 0) {
            index.noteChange();
        }
        boolean emptied = index.emptiesTreeFor(restingCount);
        boolean logging = log.makeRoom(rowCount);
        for (int at = noted.nextSetBit(0); at >= 0; at = noted.nextSetBit(at + 1)) {
            WorldBounds bounds = Objects.requireNonNull(chunks[at]).write(RenderTypes.BOUNDS);
            index.wake(bounds.boxes, bounds.due);
            if (logging) {
                bounds.logDueRows(log);
            }
        }
        if (emptied) {
            all.forEach(wakeAll);
        }
        forgetChunks();
        unfinished = false;
        if (index.needsSettling()) {
            index.settle();
        }
        return rowCount;
    }

    private void wakeAll(Chunk chunk, Rows rows) {
        index.wakeAll(chunk.write(RenderTypes.BOUNDS).boxes, chunk.size());
    }

    private void forgetChunks() {
        for (int at = noted.nextSetBit(0); at >= 0; at = noted.nextSetBit(at + 1)) {
            chunks[at] = null;
        }
        noted.clear();
    }

    void trim() {
        forgetChunks();
        kernels.trim();
    }
}
