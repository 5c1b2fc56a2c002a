package dev.orrery.loop;

import dev.orrery.ecs.Resource;
import java.util.List;

/**
 * For modules: brings the systems that keep a resource up to date into the loops that read it, and into no other. Give it
 * to {@link Resource#keptBy}.
 */
@FunctionalInterface
public interface ResourceKeeper {
    /**
     * Returns the systems that a loop must also have, which it then adds.
     *
     * @param reader a system that declares reading the resource; an exclusive system declares nothing
     * @param present the loop's systems so far
     */
    List<EngineSystem> missingFor(EngineSystem reader, List<EngineSystem> present);
}
