package dev.orrery.bench;

import dev.orrery.ecs.World;
import dev.orrery.render.Renderable;
import dev.orrery.spatial.Hits;
import dev.orrery.spatial.SpatialQueries;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import org.joml.Vector3f;

/** Queries of the simulation, on one thread. A tick includes the transform pass, which the peers do not have. */
final class OrreryFinder extends Finder {
    private final World world = new World();
    private final Transforms transforms = Transforms.of(world);
    private final SpatialQueries space = SpatialQueries.of(world);
    private final TransformSystem pass = new TransformSystem();
    private final Hits hits = new Hits();
    private final Vector3f point = new Vector3f();
    private final Vector3f direction = new Vector3f();
    private final long[] entities;

    OrreryFinder(FrameScene scene) {
        super(scene);
        entities = new long[x.length];
        for (int box = 0; box < x.length; box++) {
            entities[box] = world.create(Renderable.TYPE);
            move(box, x[box], z[box]);
        }
        endMoves();
    }

    @Override
    double ray(float fromX, float fromZ, float towardX, float towardZ) {
        return space.raycast(point.set(fromX, 0, fromZ), direction.set(towardX, 0, towardZ), RAY_LENGTH, -1, hits)
                ? hits.distance(0)
                : -1;
    }

    @Override
    int sphere(float atX, float atZ) {
        return space.overlapSphere(point.set(atX, 0, atZ), RADIUS, -1, hits);
    }

    @Override
    double nearest(float atX, float atZ) {
        return hits.distance(space.nearest(point.set(atX, 0, atZ), NEIGHBOURS, -1, hits) - 1);
    }

    @Override
    void move(int box, float toX, float toZ) {
        transforms.setPosition(entities[box], toX, 0, toZ);
    }

    @Override
    void endMoves() {
        pass.resolve(world);
    }
}
