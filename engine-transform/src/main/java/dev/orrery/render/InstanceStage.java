package dev.orrery.render;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.render.internal.draw.Filling;
import dev.orrery.render.internal.draw.Staging;
import dev.orrery.render.internal.index.Pool;
import dev.orrery.render.internal.index.SpatialIndex;
import java.util.ArrayList;
import java.util.List;

/**
 * The stage of {@link InstanceSystem}. A list whose entities and batches still hold is patched in place. The others are
 * filled anew, all at once.
 */
final class InstanceStage extends SearchingStage {
    private static final JobOptions SORT =
            RenderState.jobsNamed("instances sort").withBatchSize(1);
    private static final JobOptions FILL =
            RenderState.jobsNamed("instances fill").withBatchSize(1);

    private final World world;
    private final List<CameraView> views;
    private final EntityLog log;
    /** Sees the mesh keys that a system sets after the bounds. */
    private final Query edited;

    private final long[] editedRows = new long[Chunk.maxRows() / Long.SIZE];
    private final ArrayList<CameraView> stale = new ArrayList<>();
    private final Parts<Filling> slices = new Parts<>();
    private final Pool<Staging> scratch = new Pool<>(Filling.SLICE, Staging::new);
    private final ChunkVisitor noteEdits = this::noteEdits;
    private final Parts.Task<Filling> sortTask = (filling, from, to) -> runSlices(filling, from, to, false);
    private final Parts.Task<Filling> fillTask = (filling, from, to) -> runSlices(filling, from, to, true);
    private final Range sort = (from, to) -> slices.run(from, to, sortTask);
    private final Range fill = (from, to) -> slices.run(from, to, fillTask);
    private int editCount;
    private long instances;
    private long patched;

    InstanceStage(World world, List<CameraView> views, SpatialIndex index, EntityLog log) {
        super("instances", index);
        this.world = world;
        this.views = views;
        this.log = log;
        edited = world.query().changed(RenderTypes.RENDERABLE).build();
    }

    @Override
    protected boolean begin() {
        if (views.isEmpty()) {
            return false;
        }
        world.checkWrite(DrawList.RESOURCE);
        world.checkRead(Visibility.RESOURCE);
        boolean due = edited.mayHaveChanges();
        for (int i = 0; i < views.size(); i++) {
            CameraView view = views.get(i);
            view.list.instances.recycleViews();
            due |= view.needsFilling || !view.moved.isEmpty();
        }
        return due;
    }

    @Override
    protected boolean step(int step) {
        switch (step) {
            case 0 -> findStaleLists();
            case 1 -> shareGathering();
            case 2 -> shareSorting();
            default -> shareFilling();
        }
        return step < 3 && !stale.isEmpty();
    }

    private void findStaleLists() {
        forgetCameras();
        editCount = 0;
        patched = 0;
        if (edited.mayHaveChanges()) {
            edited.forEach(noteEdits);
        }
        for (int i = 0; i < views.size(); i++) {
            CameraView view = views.get(i);
            view.needsFilling = view.needsFilling || !patch(view);
            view.moved.reset(view.seen.count());
            if (view.needsFilling) {
                stale.add(view);
                if (!view.isCurrent(world, index)) {
                    search(view.seenAgain);
                }
            }
        }
        shareTests();
    }

    private void noteEdits(Chunk chunk, Rows rows) {
        int[] meshes = chunk.read(RenderTypes.RENDERABLE).meshes;
        index.copyMeshes(chunk.read(WorldBounds.TYPE).boxes, rows.copyTo(editedRows), meshes);
        editCount += rows.count();
        for (int i = 0; i < views.size(); i++) {
            CameraView view = views.get(i);
            view.needsFilling |= editCount > EntityLog.limitFor(view.seen.count());
            for (int row = rows.first(); row >= 0 && !view.needsFilling; row = rows.next(row)) {
                view.needsFilling = view.list.instances.hasOtherMesh(chunk.entity(row), meshes[row]);
            }
        }
    }

    /** Rewrites the instances that moved. Returns false if that is not enough. */
    private boolean patch(CameraView view) {
        EntityLog moved = view.moved;
        if (moved.isEmpty() || moved.hasOverflowed()) {
            return moved.isEmpty();
        }
        for (int i = 0; i < moved.size(); i++) {
            long entity = moved.get(i);
            if (!RenderState.isRenderable(world, entity)) {
                return false;
            }
            Chunk chunk = world.chunkOf(entity);
            int row = world.rowOf(entity);
            int mesh = chunk.read(RenderTypes.RENDERABLE).meshes[row];
            if (!view.list.instances.patch(
                    chunk.read(WorldBounds.TYPE).boxes, row, RenderState.matrices(chunk), mesh)) {
                return false;
            }
        }
        patched += moved.size();
        return true;
    }

    private void shareSorting() {
        for (int i = 0; i < stale.size(); i++) {
            CameraView view = stale.get(i);
            slices.add(view.filling, view.filling.begin(view.isCurrent(world, index) ? view.seen : view.seenAgain));
            scratch.reserve(view.filling.sliceSize());
            instances += view.filling.count();
        }
        // Sorting takes less than a row for each, but whole ticks measured faster with both steps shared from one size
        // on.
        share(SORT, slices.total(), instances, sort);
    }

    private void shareFilling() {
        for (int i = 0; i < stale.size(); i++) {
            stale.get(i).filling.merge();
        }
        share(FILL, slices.total(), instances, fill);
    }

    private void runSlices(Filling filling, int from, int to, boolean sorted) {
        Staging staging = scratch.take();
        for (int slice = from; slice < to; slice++) {
            if (sorted) {
                filling.fill(slice, staging);
            } else {
                filling.sort(slice, staging);
            }
        }
        scratch.give(staging);
    }

    @Override
    protected int end() {
        for (int i = 0; i < stale.size(); i++) {
            CameraView view = stale.get(i);
            view.filling.end();
            view.list.viewpoint.set(view.frustum.viewpoint);
            view.seenAgain.clear();
            // Boxes that changed after the culling may have put other entities in the list than the next one expects.
            view.needsFilling = !log.isEmpty() && !view.isCurrent(world, index);
        }
        long written = instances + patched;
        forgetCameras();
        return (int) Math.min(written, Integer.MAX_VALUE);
    }

    @Override
    void forgetCameras() {
        super.forgetCameras();
        stale.clear();
        slices.clear();
        instances = 0;
    }

    @Override
    void trim() {
        super.trim();
        scratch.trim();
    }
}
