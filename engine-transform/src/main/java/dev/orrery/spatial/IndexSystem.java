package dev.orrery.spatial;

import dev.orrery.jobs.JobHandle;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.ResourceKeeper;
import dev.orrery.loop.Slot;
import dev.orrery.loop.StageSystem;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.render.Renderable;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.WorldTransform;
import dev.orrery.transform.internal.pass.OriginSystem;
import java.util.List;

/** Begins a phase whose systems ask about the simulation: it makes a transform pass, and updates the boxes. */
final class IndexSystem implements EngineSystem {
    static final ResourceKeeper KEEPER = (reader, present) ->
            present.stream().anyMatch(system -> system instanceof IndexSystem && system.phase() == reader.phase())
                    ? List.of()
                    : List.of(new IndexSystem(reader.phase()));

    private final TransformSystem pass;

    private IndexSystem(Phase phase) {
        pass = new TransformSystem(phase);
    }

    @Override
    public String name() {
        return "SpatialIndex";
    }

    @Override
    public Phase phase() {
        return pass.phase();
    }

    @Override
    public Slot slot() {
        return Slot.FIRST;
    }

    @Override
    public boolean enclosesPhase() {
        return true;
    }

    @Override
    public List<EngineSystem> missingFrom(List<EngineSystem> present) {
        return OriginSystem.missingFrom(present, phase(), true, LocalTransform.TYPE);
    }

    /** A loop may have a pass of its own here. Either order is right, and a user could state neither. */
    @Override
    public List<EngineSystem> predecessorsAmong(List<EngineSystem> slot) {
        return slot.stream()
                .filter(system ->
                        system instanceof StageSystem && system.access().allowsReading(WorldTransform.TYPE))
                .toList();
    }

    @Override
    public SystemAccess access() {
        return SystemAccess.builder()
                .include(pass.access())
                .read(Renderable.TYPE, Volumes.TYPE)
                .write(SpatialQueries.RESOURCE)
                .build();
    }

    @Override
    public void attach(SystemContext context) {
        pass.attach(context);
        SimulatedBoxes.of(context.world());
    }

    @Override
    public JobHandle update(SystemContext context, JobHandle dependency) {
        return SimulatedBoxes.of(context.world()).update(context.jobs(), pass.update(context, dependency));
    }
}
