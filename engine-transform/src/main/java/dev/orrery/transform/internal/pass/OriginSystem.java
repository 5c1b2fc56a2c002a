package dev.orrery.transform.internal.pass;

import dev.orrery.ecs.Command;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.Resource;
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
 * Lets the origin follow its entity, just before a transform pass or as a phase begins. The pass cannot do that itself in a
 * loop, since other systems may be reading fresh positions beside it.
 */
public final class OriginSystem implements EngineSystem {
    /** A command, so that listeners run while no system does, and may touch anything. */
    private static final Command ANNOUNCE =
            (world, in) -> TransformGraph.in(world).origin.announce();

    private final Phase phase;
    private final boolean atStart;
    private final SystemAccess access;

    @SuppressWarnings("NullAway.Init") // Each loop makes its own, and attaches it.
    private TransformGraph graph;

    private OriginSystem(Phase phase, boolean atStart, Resource localPoses) {
        this.phase = phase;
        this.atStart = atStart;
        access = SystemAccess.builder().writeLast(localPoses).build();
    }

    /** Returns one for the start or the middle of a phase in which the loop has systems, unless it is there. */
    public static List<EngineSystem> missingFrom(
            List<EngineSystem> present, Phase phase, boolean atStart, Resource localPoses) {
        List<EngineSystem> inPhase =
                present.stream().filter(system -> system.phase() == phase).toList();
        boolean isThere =
                inPhase.stream().anyMatch(system -> system instanceof OriginSystem other && other.atStart == atStart);
        return inPhase.isEmpty() || isThere ? List.of() : List.of(new OriginSystem(phase, atStart, localPoses));
    }

    @Override
    public String name() {
        return !atStart ? "OriginBeforePass" : phase == Phase.FIXED_UPDATE ? "OriginBeforeStep" : "OriginBeforePhase";
    }

    @Override
    public Phase phase() {
        return phase;
    }

    @Override
    public Slot slot() {
        return atStart ? Slot.FIRST : Slot.MIDDLE;
    }

    @Override
    public boolean enclosesPhase() {
        return atStart;
    }

    @Override
    public SystemAccess access() {
        return access;
    }

    @Override
    public void attach(SystemContext context) {
        graph = TransformGraph.in(context.world());
        graph.origin.followsInLoop = true;
    }

    @Override
    public boolean isIdle() {
        return graph.origin.followed == Entity.NONE && graph.origin.isAnnounced();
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
