package dev.orrery.loop;

import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.Jobs;
import java.util.Objects;
import java.util.function.Function;

/**
 * A system that runs one {@link Stage} of a world. Add it to a loop, or run it yourself with {@code resolve} or
 * {@code schedule}.
 *
 * <p>What is out of date is the world's state. So any thread may run the system, and on several worlds at once, but a world
 * takes one run at a time. A run begins with {@link World#flush()}. During a phase, the caller's system must
 * {@linkplain SystemAccess.Builder#include include} this one's access, or the run throws {@link IllegalStateException}.
 */
public abstract class StageSystem implements EngineSystem {
    volatile int lastCount;

    private final Phase phase;
    private final SystemAccess access;
    private final Function<World, Stage> stages;

    /**
     * Creates a system.
     *
     * @param stages returns a world's stage, the same object each time; {@link World#service} can hold it
     */
    protected StageSystem(Phase phase, SystemAccess access, Function<World, Stage> stages) {
        this.phase = Objects.requireNonNull(phase, "phase");
        this.access = Objects.requireNonNull(access, "access");
        this.stages = Objects.requireNonNull(stages, "stages");
    }

    /** Returns what {@link Stage#end} gave in this system's last run, or zero if that was skipped. Any thread may ask. */
    protected final int lastCount() {
        return lastCount;
    }

    /** Runs the stage on the calling thread. Nothing else may use what it writes, or write what it reads, meanwhile. */
    public final void resolve(World world) {
        prepare(world).runFor(this, null).runToEnd();
    }

    /** As {@link #resolve(World)}, with the workers' help. It is allowed inside a job too. */
    public final void resolve(World world, Jobs jobs) {
        prepare(world).runFor(this, Objects.requireNonNull(jobs, "jobs")).runToEnd();
    }

    /**
     * Schedules the stage after a dependency, which may write what it reads. The world's structure must not change from
     * this call until the returned handle is final. What the stage throws fails that handle.
     */
    public final JobHandle schedule(World world, Jobs jobs, JobHandle dependency) {
        return prepare(world).runFor(this, Objects.requireNonNull(jobs, "jobs")).schedule(dependency);
    }

    @Override
    public final Phase phase() {
        return phase;
    }

    @Override
    public final SystemAccess access() {
        return access;
    }

    @Override
    public void attach(SystemContext context) {
        prepare(context.world());
    }

    @Override
    public final JobHandle update(SystemContext context, JobHandle dependency) {
        return prepare(context.world()).runFor(this, context.jobs()).update(dependency);
    }

    private Stage prepare(World world) {
        Stage stage = stages.apply(world);
        world.flush();
        return stage;
    }
}
