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

    // What the visits found, under this object's lock: the chunks that need serial work, by index, and all rows'
    // number.
    private final BitSet noted = new BitSet();
    private @Nullable Chunk[] chunks = new Chunk[0];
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
        rowCount = 0;
        kernels.reserve(Math.min(world.entityCount(), Chunk.maxRows()));
        visit(CHUNKS, due, visitor, MOST_INLINE_ROWS);
        return false;
    }

    private void compute(Chunk chunk, Rows rows) {
        WorldBounds bounds = chunk.write(RenderTypes.BOUNDS);
        boolean wakes = bounds.boxes.touch(rows.copyTo(bounds.due), bounds.entities);
        bounds.update(
                RenderState.matrices(chunk),
                chunk.read(RenderTypes.RENDERABLE),
                hidden,
                chunk.has(Disabled.TYPE),
                kernels);
        note(chunk, rows.count(), wakes);
    }

    private synchronized void note(Chunk chunk, int rows, boolean wakes) {
        rowCount += rows;
        if (wakes || log.hasRoomFor(rowCount)) {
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
        boolean logging = log.makeRoom(rowCount);
        for (int at = noted.nextSetBit(0); at >= 0; at = noted.nextSetBit(at + 1)) {
            WorldBounds bounds = Objects.requireNonNull(chunks[at]).write(RenderTypes.BOUNDS);
            index.wake(bounds.boxes, bounds.due);
            if (logging) {
                bounds.logDueRows(log);
            }
        }
        forgetChunks();
        unfinished = false;
        if (index.needsSettling()) {
            index.settle();
        }
        return rowCount;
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
