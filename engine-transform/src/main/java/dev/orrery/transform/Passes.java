package dev.orrery.transform;

import dev.orrery.ecs.World;
import dev.orrery.loop.Stage;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.kernel.Kernel;
import dev.orrery.transform.internal.pass.Propagation;
import java.util.function.Function;

/** The two passes of one world. */
record Passes(Propagation transform, Propagation render) {
    static Function<World, Stage> stages(Kernel kernel, boolean render) {
        return world -> (render ? of(world).render : of(world).transform).stage(kernel);
    }

    static Passes of(World world) {
        return world.service(Passes.class, owner -> {
            TransformGraph graph = TransformTypes.graph(owner);
            return new Passes(new Propagation(graph, false), new Propagation(graph, true));
        });
    }
}
