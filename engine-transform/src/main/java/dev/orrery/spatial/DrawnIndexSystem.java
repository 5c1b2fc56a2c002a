package dev.orrery.spatial;

import dev.orrery.ecs.Resource;
import dev.orrery.jobs.JobHandle;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.ResourceKeeper;
import dev.orrery.loop.Slot;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.render.BoundsSystem;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.WorldTransform;
import java.util.List;

/**
 * Follows a transform pass that runs earlier in the tick than a system that picks. Such a pass moves render matrices, the
 * camera's among them, and perhaps to a new origin. This takes the boxes there too.
 */
final class DrawnIndexSystem implements EngineSystem {
    /** Only {@link SpatialQueries#PICKING} has this. It brings these systems. */
    static final Resource RESOURCE = Resource.keptBy("Picking", (ResourceKeeper) DrawnIndexSystem::missingFor);

    /** Only an exclusive system may read it. */
    private static final Resource UNDECLARED = Resource.named("Undeclared");

    private final BoundsSystem bounds = new BoundsSystem();
    private final Turn turn;

    private record Turn(Phase phase, boolean atStart) {}

    private DrawnIndexSystem(Turn turn) {
        this.turn = turn;
    }

    private static List<EngineSystem> missingFor(EngineSystem picker, List<EngineSystem> present) {
        if (picker.phase().compareTo(Phase.PRE_RENDER) >= 0) {
            return List.of();
        }
        return present.stream()
                .filter(system -> system.phase().compareTo(picker.phase()) <= 0)
                .filter(system -> system instanceof TransformSystem || bringsPass(system))
                .map(system -> new Turn(system.phase(), !(system instanceof TransformSystem)))
                .distinct()
                .filter(turn -> present.stream()
                        .noneMatch(system -> system instanceof DrawnIndexSystem other && other.turn.equals(turn)))
                .<EngineSystem>map(DrawnIndexSystem::new)
                .toList();
    }

    /** Returns whether a system's phase begins with a pass for its sake. The loop may not have added that yet. */
    private static boolean bringsPass(EngineSystem system) {
        SystemAccess access = system.access();
        return (system.phase() == Phase.FIXED_UPDATE && access.allowsReading(WorldTransform.TYPE))
                || (access.allowsReading(SpatialQueries.RESOURCE) && !access.allowsReading(UNDECLARED));
    }

    @Override
    public String name() {
        return "BoundsBeforePicking";
    }

    @Override
    public Phase phase() {
        return turn.phase;
    }

    @Override
    public Slot slot() {
        return turn.atStart ? Slot.FIRST : Slot.MIDDLE;
    }

    @Override
    public boolean enclosesPhase() {
        return turn.atStart;
    }

    @Override
    public SystemAccess access() {
        return bounds.access();
    }

    @Override
    public void attach(SystemContext context) {
        bounds.attach(context);
    }

    @Override
    public JobHandle update(SystemContext context, JobHandle dependency) {
        return bounds.update(context, dependency);
    }
}
