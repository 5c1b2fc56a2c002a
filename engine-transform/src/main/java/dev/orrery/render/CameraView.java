package dev.orrery.render;

import dev.orrery.ecs.World;
import dev.orrery.render.internal.draw.Filling;
import dev.orrery.render.internal.index.Sighting;
import dev.orrery.render.internal.index.SpatialIndex;

/** One camera's results, and what the culling tells the instance stage about them. */
final class CameraView {
    final long camera;
    final Frustum frustum = new Frustum();
    final Sighting seen = new Sighting(frustum.planes);
    final Visibility visibility;

    /** The instance stage's own search, since other systems may be reading {@link #seen} meanwhile. */
    final Sighting seenAgain = new Sighting(frustum.planes);

    final DrawList list = new DrawList();
    final Filling filling = new Filling(list.instances, seen, frustum.viewpoint);
    /** The visible entities that have changed since the list was last written. */
    final EntityLog moved = new EntityLog();

    // Each stays set until a run of its stage succeeds.
    boolean needsSearch = true;
    boolean needsFilling;

    // The index's and the world's, when `seen` was found.
    long indexVersion = -1;
    long rowVersion = -1;

    CameraView(World world, long camera) {
        this.camera = camera;
        visibility = new Visibility(world, seen, frustum.viewpoint);
    }

    /** Returns whether the rows that the culling found are still where they were. If not, filling searches again. */
    boolean isCurrent(World world, SpatialIndex index) {
        return indexVersion == index.version() && rowVersion == world.rowVersion() && !needsSearch;
    }

    void trim(World world, SpatialIndex index) {
        if (!isCurrent(world, index)) {
            seen.forgetRows();
        }
        seen.trim();
        seenAgain.trim();
        list.instances.trim();
        filling.trim();
        moved.trim();
    }
}
