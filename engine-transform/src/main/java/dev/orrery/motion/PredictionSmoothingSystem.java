package dev.orrery.motion;

import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.Jobs;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import java.util.List;

/**
 * Fades the errors of {@link Smoothed} bodies by game time, so a pause holds them. Run it before
 * {@link PhysicsInterpolationSystem}, which draws them. Building a loop with two of these throws
 * {@link IllegalArgumentException}.
 *
 * <p>It visits only the bodies that have an error. Its trace category is {@code interpolation}. The errors are the
 * world's state, so one system can serve many worlds, from any thread. During a phase, a caller's system must
 * {@linkplain SystemAccess.Builder#include include} this one's access: what it leaves undeclared throws
 * {@link IllegalStateException}.
 */
public final class PredictionSmoothingSystem implements EngineSystem {
    private static final SystemAccess ACCESS =
            SystemAccess.builder().write(Smoothed.TYPE, StalePoses.TYPE).build();

    /** Whether a loop added it unasked. It then leaves the fading to a program that does that itself. */
    private final boolean standsIn;

    /** Creates a system for {@link Phase#PRE_RENDER}. */
    public PredictionSmoothingSystem() {
        this(false);
    }

    PredictionSmoothingSystem(boolean standsIn) {
        this.standsIn = standsIn;
    }

    /**
     * Lets some time pass, on the calling thread and without a loop. Nothing else may use bodies meanwhile.
     *
     * @throws IllegalArgumentException if the time is negative or not finite
     */
    public void advance(World world, double seconds) {
        stage(world, seconds).run();
    }

    /**
     * As {@link #advance}, as a parallel job after a dependency that may make corrections. Until the returned handle is
     * final, the world's structure must not change and it must not be advanced again.
     *
     * @throws IllegalArgumentException if the time is negative or not finite
     */
    public JobHandle schedule(World world, double seconds, Jobs jobs, JobHandle dependency) {
        return stage(world, seconds).schedule(jobs, dependency);
    }

    @Override
    public Phase phase() {
        return Phase.PRE_RENDER;
    }

    @Override
    public SystemAccess access() {
        return ACCESS;
    }

    @Override
    public List<EngineSystem> missingFrom(List<EngineSystem> present) {
        Bodies.checkAlone(this, present);
        return List.of();
    }

    @Override
    public JobHandle update(SystemContext context, JobHandle dependency) {
        Fading fading = Bodies.of(context.world()).fading;
        if (standsIn && fading.asked.getAndSet(false)) {
            return dependency;
        }
        fading.seconds = context.time().deltaSeconds();
        return fading.isMoot() ? dependency : fading.update(context.jobs(), dependency);
    }

    private static Fading stage(World world, double seconds) {
        if (!(seconds >= 0) || Double.isInfinite(seconds)) {
            throw new IllegalArgumentException(
                    "The time to smooth over must be finite and not negative, but is " + seconds + " s.");
        }
        Fading fading = Bodies.of(world).fading;
        fading.seconds = seconds;
        fading.asked.set(true);
        return fading;
    }
}
