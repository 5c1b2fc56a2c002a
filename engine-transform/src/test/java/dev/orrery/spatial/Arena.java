package dev.orrery.spatial;

import dev.orrery.ecs.World;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.render.Cameras;
import dev.orrery.render.Renderables;
import dev.orrery.transform.Disabling;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** A world with its services, and the start of a loop with 50 steps a second. */
class Arena {
    static final long STEP = 20_000_000;

    final World world = new World();
    final Transforms transforms = Transforms.of(world);
    final Hierarchy hierarchy = Hierarchy.of(world);
    final Renderables renderables = Renderables.of(world);
    final Cameras cameras = Cameras.of(world);
    final Volumes volumes = Volumes.of(world);
    final Disabling disabling = Disabling.of(world);
    final EngineLoop.Builder builder =
            EngineLoop.builder().world(world).workers(0).fixedRate(50);
    final Hits hits = new Hits();

    /** Creates a renderable of size one. */
    long box(float x, float y, float z) {
        long entity = transforms.create();
        renderables.add(entity, 0);
        transforms.setPosition(entity, x, y, z);
        return entity;
    }

    SpatialQueries resolved() {
        new TransformSystem().resolve(world);
        return SpatialQueries.of(world);
    }

    List<Long> around(SpatialQueries space, float x, float y, float z, float radius) {
        space.overlapSphere(new Vector3f(x, y, z), radius, -1, hits);
        return entities(hits);
    }

    void add(Phase phase, SystemAccess.Builder access, Consumer<SystemContext> body) {
        builder.add(EngineSystem.of("Script", phase, access.build(), (context, dependency) -> {
            body.accept(context);
            return dependency;
        }));
    }

    static List<Long> entities(Hits hits) {
        return IntStream.range(0, hits.count()).mapToObj(hits::entity).toList();
    }
}
