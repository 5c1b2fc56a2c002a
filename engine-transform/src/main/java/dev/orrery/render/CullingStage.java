package dev.orrery.render;

import dev.orrery.ecs.Disabled;
import dev.orrery.ecs.World;
import dev.orrery.render.internal.index.SpatialIndex;
import dev.orrery.transform.RenderTransform;
import java.util.List;

/**
 * The stage of {@link CullingSystem}. A camera that stands still looks only at the entities in the log, and while none of
 * them comes into view or leaves it, that is all. Any other camera searches the index.
 */
final class CullingStage extends SearchingStage {
    private final World world;
    private final List<CameraView> views;
    private final EntityLog log;
    private long tested;

    // Whether every camera moved in this run, and in the one before.
    private boolean allMove;
    private boolean allMoved;

    CullingStage(World world, List<CameraView> views, SpatialIndex index, EntityLog log) {
        super("culling", index);
        this.world = world;
        this.views = views;
        this.log = log;
    }

    @Override
    protected boolean begin() {
        if (views.isEmpty()) {
            return false;
        }
        // An access check that fails must do so before anything is taken as seen.
        world.checkWrite(Visibility.RESOURCE);
        world.checkRead(RenderTypes.CAMERA);
        world.checkRead(RenderTransform.TYPE);
        world.checkRead(WorldBounds.TYPE);
        boolean due = !log.isEmpty();
        allMoved = allMove;
        allMove = true;
        for (int i = 0; i < views.size(); i++) {
            CameraView view = views.get(i);
            int row = world.rowOf(view.camera);
            CameraSettings settings =
                    world.read(view.camera, RenderTypes.CAMERA).get(row);
            boolean enabled = !world.has(view.camera, Disabled.TYPE);
            boolean moves = view.frustum.follow(settings, enabled, world.read(view.camera, RenderTransform.TYPE), row);
            allMove &= moves;
            view.needsSearch |= moves;
            due |= view.needsSearch;
        }
        return due;
    }

    @Override
    protected boolean step(int step) {
        if (step > 0) {
            shareGathering();
            return false;
        }
        forgetCameras();
        tested = 0;
        boolean any = false;
        for (int i = 0; i < views.size(); i++) {
            CameraView view = views.get(i);
            view.needsSearch = view.needsSearch || !catchUp(view);
            if (view.needsSearch) {
                view.needsFilling = true;
                search(view.seen);
                tested += view.seen.testedCount();
                any = true;
            }
        }
        if (any) {
            shareTests();
        }
        return any;
    }

    /** Passes the log's visible entities on to be patched. Returns false unless the camera sees the same ones as before. */
    private boolean catchUp(CameraView view) {
        if (log.hasOverflowed() || log.size() > EntityLog.limitFor(view.seen.count())) {
            return false;
        }
        tested += log.size();
        for (int i = 0; i < log.size(); i++) {
            long entity = log.get(i);
            boolean visible = RenderState.isRenderable(world, entity)
                    && view.frustum.planes.sees(world.read(entity, WorldBounds.TYPE).boxes, world.rowOf(entity));
            if (visible != view.seen.contains(entity)) {
                return false;
            }
            if (visible) {
                view.moved.add(entity);
            }
        }
        return true;
    }

    @Override
    protected int end() {
        int mostVisible = 0;
        for (int i = 0; i < views.size(); i++) {
            CameraView view = views.get(i);
            if (view.needsSearch) {
                view.needsSearch = false;
                view.indexVersion = index.version();
                view.rowVersion = world.rowVersion();
            }
            mostVisible = Math.max(mostVisible, view.seen.count());
        }
        if (allMove && allMoved) {
            // They will most likely go on moving, and then nobody reads the log.
            log.close();
        } else {
            log.reset(mostVisible);
        }
        forgetCameras();
        return (int) Math.min(tested, Integer.MAX_VALUE);
    }
}
