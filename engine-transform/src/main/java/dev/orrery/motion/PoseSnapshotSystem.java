package dev.orrery.motion;

import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.Jobs;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.Slot;
import dev.orrery.loop.Stage;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import java.util.List;

/**
 * Records the poses of {@linkplain Interpolated bodies} at one end of each fixed step. Interpolation needs both ends:
 * what is written between them is blended, and all else is drawn at once. In a loop they enclose the whole step.
 * Building a loop with two for one end throws {@link IllegalArgumentException}.
 *
 * <p>It visits only the bodies that were written. Its trace category is {@code snapshot}. What it records is the world's
 * state, so two systems can serve many worlds, from any thread. During a phase, a caller's system must
 * {@linkplain SystemAccess.Builder#include include} this one's access: what it leaves undeclared throws
 * {@link IllegalStateException}.
 */
public final class PoseSnapshotSystem implements EngineSystem {
    private final boolean endsStep;

    private PoseSnapshotSystem(boolean endsStep) {
        this.endsStep = endsStep;
    }

    /** Creates a system for the start of a step, before its other systems. */
    public static PoseSnapshotSystem beforeStep() {
        return new PoseSnapshotSystem(false);
    }

    /** Creates a system for the end of a step, after its other systems and their commands. */
    public static PoseSnapshotSystem afterStep() {
        return new PoseSnapshotSystem(true);
    }

    /** Takes the snapshot on the calling thread, without a loop. Nothing else may write bodies meanwhile. */
    public void record(World world) {
        stage(Bodies.of(world)).run();
    }

    /**
     * Schedules the snapshot as a parallel job, after a dependency that may write poses. Until the returned handle is
     * final, the world's structure must not change and this snapshot must not be taken of it again.
     */
    public JobHandle schedule(World world, Jobs jobs, JobHandle dependency) {
        return stage(Bodies.of(world)).schedule(jobs, dependency);
    }

    @Override
    public String name() {
        return endsStep ? "PoseSnapshotAfterStep" : "PoseSnapshotBeforeStep";
    }

    @Override
    public Phase phase() {
        return Phase.FIXED_UPDATE;
    }

    @Override
    public Slot slot() {
        return endsStep ? Slot.LAST : Slot.FIRST;
    }

    @Override
    public boolean enclosesPhase() {
        return true;
    }

    @Override
    public SystemAccess access() {
        return Recording.ACCESS;
    }

    @Override
    public List<EngineSystem> missingFrom(List<EngineSystem> present) {
        Bodies.checkAlone(this, present);
        return List.of();
    }

    @Override
    public JobHandle update(SystemContext context, JobHandle dependency) {
        Bodies bodies = Bodies.of(context.world());
        bodies.rollbacks.replaying = context.time().isReplaying();
        // A system of the step may have taken this snapshot itself.
        return endsStep && !bodies.inStep ? dependency : stage(bodies).update(context.jobs(), dependency);
    }

    private Stage stage(Bodies bodies) {
        return endsStep ? bodies.steps : bodies.edits;
    }
}
