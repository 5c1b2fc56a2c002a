package dev.orrery.render;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Stage;
import dev.orrery.transform.RenderTransform;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The stage of {@link CullingSystem}: one step over every pair of a chunk and a camera that is out of date. */
final class CullingStage extends Stage {
    /** From 1 to 16 measured alike. Most chunks of a large world are settled by their hull, at next to no cost. */
    private static final JobOptions CHUNKS =
            RenderState.jobsNamed("culling chunks").withBatchSize(4);

    private final World world;
    private final List<CameraView> views;
    private final ChunkList chunks;
    private final BoundsStage bounds;
    private final ArrayList<Visibility> stale = new ArrayList<>();
    private final Range test = this::test;
    private final AtomicLong tested = new AtomicLong();
    private long boundsVersion;

    CullingStage(World world, List<CameraView> views, ChunkList chunks, BoundsStage bounds) {
        super(RenderState.jobsNamed("culling"));
        this.world = world;
        this.views = views;
        this.chunks = chunks;
        this.bounds = bounds;
    }

    @Override
    protected boolean begin() {
        stale.clear();
        if (views.isEmpty()) {
            return false;
        }
        // An access check that fails must do so before anything is taken as seen.
        world.checkWrite(Visibility.RESOURCE);
        world.checkRead(RenderTypes.CAMERA);
        world.checkRead(RenderTransform.TYPE);
        boolean chunksChanged = chunks.refresh();
        boolean boundsChanged = boundsVersion != bounds.version();
        boundsVersion = bounds.version();
        for (int i = 0; i < views.size(); i++) {
            Visibility visibility = views.get(i).visibility;
            if (visibility.prepare(boundsChanged, chunksChanged)) {
                stale.add(visibility);
            }
        }
        return !stale.isEmpty();
    }

    @Override
    protected boolean step(int step) {
        tested.set(0);
        int pairs = Math.multiplyExact(stale.size(), chunks.size());
        // Testing a box takes about a quarter as long as computing a matrix, and a chunk's hull settles most.
        share(
                CHUNKS,
                pairs,
                Math.min((long) stale.size() * world.entityCount(), (long) pairs * Chunk.maxRows()) / 4,
                test);
        return false;
    }

    /** A chunk's cameras are neighbours, so that its bounds are fetched from memory once for them all. */
    private void test(int from, int to) {
        long rows = 0;
        for (int pair = from; pair < to; pair++) {
            rows += stale.get(pair % stale.size()).test(pair / stale.size());
        }
        tested.addAndGet(rows);
    }

    @Override
    protected int end() {
        for (int i = 0; i < stale.size(); i++) {
            stale.get(i).finish();
        }
        stale.clear();
        return (int) Math.min(tested.get(), Integer.MAX_VALUE);
    }
}
