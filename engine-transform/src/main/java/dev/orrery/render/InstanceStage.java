package dev.orrery.render;

import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Stage;
import java.util.ArrayList;
import java.util.List;

/** The stage of {@link InstanceSystem}: the three steps of {@link CameraView}'s sort, each for all cameras at once. */
final class InstanceStage extends Stage {
    private static final JobOptions COUNT =
            RenderState.jobsNamed("instances count").withBatchSize(1);
    private static final JobOptions MERGE = RenderState.jobsNamed("instances merge");
    private static final JobOptions FILL =
            RenderState.jobsNamed("instances fill").withBatchSize(1);

    /** Merging the counts of one range of chunks for one range of groups takes about as long as this many rows. */
    private static final int ROWS_PER_MERGE = 8;

    private final World world;
    private final List<CameraView> views;
    /** Sees the mesh keys that a system sets after the culling. */
    private final Query edited;

    private final ArrayList<CameraView> stale = new ArrayList<>();
    private final ArrayList<SortRange> slices = new ArrayList<>();
    private final ArrayList<GroupRange> pages = new ArrayList<>();
    private final ChunkVisitor noteEdit = (chunk, rows) -> anyEdited = true;
    private final Range count = this::count;
    private final Range merge = this::merge;
    private final Range fill = this::fill;
    private long instances;
    private boolean anyEdited;

    InstanceStage(World world, List<CameraView> views) {
        super(RenderState.jobsNamed("instances"));
        this.world = world;
        this.views = views;
        edited = world.query().changed(RenderTypes.RENDERABLE).build();
    }

    @Override
    protected boolean begin() {
        stale.clear();
        if (views.isEmpty()) {
            return false;
        }
        world.checkWrite(DrawList.RESOURCE);
        if (edited.mayHaveChanges()) {
            edited.forEach(noteEdit);
        }
        for (int i = 0; i < views.size(); i++) {
            CameraView view = views.get(i);
            view.visibility.checkCurrent();
            if (anyEdited || view.shownVersion != view.visibility.version) {
                stale.add(view);
            }
        }
        return !stale.isEmpty();
    }

    @Override
    protected boolean step(int step) {
        switch (step) {
            case 0 -> startCounting();
            case 1 -> startMerging();
            default -> startFilling();
        }
        return step < 2;
    }

    private void startCounting() {
        slices.clear();
        instances = 0;
        for (int i = 0; i < stale.size(); i++) {
            stale.get(i).slice(slices);
            instances += stale.get(i).visibility.count();
        }
        share(COUNT, slices.size(), instances, count);
    }

    private void startMerging() {
        pages.clear();
        long merges = 0;
        for (int i = 0; i < stale.size(); i++) {
            CameraView view = stale.get(i);
            view.gatherPages(pages);
            merges += (long) view.usedPages.size() * view.sliceCount;
        }
        share(MERGE, pages.size(), merges * ROWS_PER_MERGE, merge);
    }

    private void startFilling() {
        for (int i = 0; i < stale.size(); i++) {
            stale.get(i).placePages();
        }
        share(FILL, slices.size(), instances, fill);
    }

    private void count(int from, int to) {
        for (int i = from; i < to; i++) {
            slices.get(i).count();
        }
    }

    private void merge(int from, int to) {
        for (int i = from; i < to; i++) {
            pages.get(i).merge();
        }
    }

    private void fill(int from, int to) {
        for (int i = from; i < to; i++) {
            slices.get(i).fill();
        }
    }

    @Override
    protected int end() {
        for (int i = 0; i < stale.size(); i++) {
            stale.get(i).finish();
        }
        // Nothing here may keep a camera's buffers once the camera is gone.
        stale.clear();
        slices.clear();
        pages.clear();
        anyEdited = false;
        return (int) Math.min(instances, Integer.MAX_VALUE);
    }
}
