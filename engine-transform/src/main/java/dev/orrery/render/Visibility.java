package dev.orrery.render;

import dev.orrery.ecs.Resource;
import dev.orrery.ecs.World;
import dev.orrery.render.internal.index.Block;
import dev.orrery.render.internal.index.Sighting;

/**
 * What one camera saw in the last {@link CullingSystem} run, for work that only visible entities need, such as skinning
 * or choosing a level of detail. It holds until the next run, whatever happens to the world. Get it from
 * {@link Cameras#visibility} in each tick, which checks access; any number of threads may then read it.
 */
public final class Visibility {
    /** Stands for all cameras' visibility in declarations. Reading it puts a system after {@link CullingSystem}. */
    public static final Resource RESOURCE = Resource.named("Visibility");

    private final World world;
    private final Sighting seen;
    private final Viewpoint viewpoint;

    Visibility(World world, Sighting seen, Viewpoint viewpoint) {
        this.world = world;
        this.seen = seen;
        this.viewpoint = viewpoint;
    }

    /** Returns the number of entities that the camera saw in the last run. */
    public int count() {
        return seen.count();
    }

    /**
     * Returns whether the camera saw an entity in the last run. It is false for one that has been created since, or is dead
     * now. The first call after a run takes time by {@link #count()}, and the others constant time.
     */
    public boolean contains(long entity) {
        return world.isAlive(entity) && seen.contains(entity);
    }

    /**
     * Returns an entity's {@linkplain DrawList#distance distance} as of the last runs, whether or not it was seen. It reads
     * {@link WorldBounds#TYPE}.
     *
     * @throws IllegalArgumentException if the entity is dead or not renderable
     */
    public float distance(long entity) {
        Block boxes = world.read(entity, WorldBounds.TYPE).boxes;
        int row = world.rowOf(entity);
        return viewpoint.distance(boxes.x[row], boxes.y[row], boxes.z[row]);
    }
}
