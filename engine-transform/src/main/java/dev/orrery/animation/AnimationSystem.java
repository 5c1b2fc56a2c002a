package dev.orrery.animation;

import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.Jobs;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.transform.LocalTransform;
import java.util.List;
import java.util.Objects;

/**
 * The stage that advances {@link Animators} by game time, and writes their bones' local poses. It passes over those that
 * are paused or finished. The bits are the same for any number of workers. Its trace category is {@code animation}.
 *
 * <p>One system can serve many worlds, but a world takes one run at a time. Building a loop with two of these throws
 * {@link IllegalArgumentException}, as does a time that is negative or not finite.
 */
public final class AnimationSystem implements EngineSystem {
    private static final SystemAccess ACCESS = SystemAccess.builder()
            .write(AnimatorColumn.TYPE, LocalTransform.TYPE)
            .build();

    private final Phase phase;

    /** Creates a system for {@link Phase#ANIMATION}. */
    public AnimationSystem() {
        this(Phase.ANIMATION);
    }

    /** Creates a system for a phase. In {@link Phase#FIXED_UPDATE}, poses and events belong to the simulation. */
    public AnimationSystem(Phase phase) {
        this.phase = Objects.requireNonNull(phase, "phase");
    }

    /** Lets some time pass, on the calling thread and without a loop. With none, it only shows edits, such as a seek. */
    public void advance(World world, double seconds) {
        stage(world, seconds).run();
    }

    /** As {@link #advance(World, double)}, with the workers' help. What the stage throws fails the job that is waited for. */
    public void advance(World world, double seconds, Jobs jobs) {
        stage(world, seconds).update(jobs, JobHandle.DONE).complete();
    }

    /**
     * As {@link #advance(World, double)}, as jobs after a dependency. Until the returned handle is final, the world's
     * structure must not change and it must not be advanced again.
     */
    public JobHandle schedule(World world, double seconds, Jobs jobs, JobHandle dependency) {
        return stage(world, seconds).schedule(jobs, dependency);
    }

    @Override
    public Phase phase() {
        return phase;
    }

    @Override
    public SystemAccess access() {
        return ACCESS;
    }

    @Override
    public List<EngineSystem> missingFrom(List<EngineSystem> present) {
        if (present.stream().filter(AnimationSystem.class::isInstance).count() > 1) {
            throw new IllegalArgumentException("The loop has two AnimationSystems, so time would pass twice."
                    + " AnimationChain.install adds one, and takes a phase.");
        }
        return List.of();
    }

    @Override
    public void attach(SystemContext context) {
        AnimationStage.of(context.world());
    }

    @Override
    public JobHandle update(SystemContext context, JobHandle dependency) {
        AnimationStage stage = stage(context.world(), context.time().deltaSeconds());
        return stage.animators.isEmpty() ? dependency : stage.update(context.jobs(), dependency);
    }

    private static AnimationStage stage(World world, double seconds) {
        AnimationStage stage = AnimationStage.of(world);
        stage.seconds = Checks.seconds("The time to animate", seconds);
        return stage;
    }
}
