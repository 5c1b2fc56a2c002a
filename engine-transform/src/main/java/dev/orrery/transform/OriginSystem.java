package dev.orrery.transform;

import dev.orrery.ecs.Command;
import dev.orrery.jobs.JobHandle;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.Slot;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.space.Following;
import java.util.List;

/**
 * Lets the origin follow its entity: as each fixed step begins, and just before a transform pass. The pass cannot do that
 * itself in a loop, since other systems may be reading fresh positions beside it.
 */
final class OriginSystem implements EngineSystem {
    private static final SystemAccess ACCESS =
            SystemAccess.builder().writeLast(TransformTypes.LOCAL).build();

    /** A command, so that listeners run while no system does, and may touch anything. */
    private static final Command ANNOUNCE =
            (world, in) -> TransformTypes.graph(world).origin.announce();

    private final Phase phase;

    @SuppressWarnings("NullAway.Init") // Each loop makes its own, and attaches it.
    private TransformGraph graph;

    private OriginSystem(Phase phase) {
        this.phase = phase;
    }

    /** Adds one for a phase in which the loop has systems, unless it is there. */
    static void addIfMissing(Phase phase, List<EngineSystem> present, List<EngineSystem> missing) {
        List<EngineSystem> inPhase =
                present.stream().filter(system -> system.phase() == phase).toList();
        if (!inPhase.isEmpty() && inPhase.stream().noneMatch(OriginSystem.class::isInstance)) {
            missing.add(new OriginSystem(phase));
        }
    }

    @Override
    public String name() {
        return enclosesPhase() ? "OriginBeforeStep" : "OriginBeforePass";
    }

    @Override
    public Phase phase() {
        return phase;
    }

    @Override
    public Slot slot() {
        return enclosesPhase() ? Slot.FIRST : Slot.MIDDLE;
    }

    @Override
    public boolean enclosesPhase() {
        return phase == Phase.FIXED_UPDATE;
    }

    @Override
    public SystemAccess access() {
        return ACCESS;
    }

    @Override
    public void attach(SystemContext context) {
        graph = TransformTypes.graph(context.world());
        graph.origin.followsInLoop = true;
    }

    @Override
    public JobHandle update(SystemContext context, JobHandle dependency) {
        Following.catchUp(graph);
        if (!graph.origin.isAnnounced()) {
            context.commands().record(ANNOUNCE);
        }
        return dependency;
    }
}
