package dev.orrery.loop;

import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;

/**
 * Work that a loop runs in one phase of each tick. Everything but {@link #update} is called once, when the loop is
 * built.
 */
public interface EngineSystem {
    /** Returns the name for messages, timings and schedules. The default is the class's. */
    default String name() {
        String simple = getClass().getSimpleName();
        return simple.isEmpty() ? getClass().getName() : simple;
    }

    /** Returns the phase to run in. */
    Phase phase();

    /** Returns the part of the phase to run in. */
    default Slot slot() {
        return Slot.MAIN;
    }

    /** Returns all that {@link #update} and its jobs read and write. */
    SystemAccess access();

    /** Tells the system its world, so that it can build its queries. The default does nothing. */
    default void attach(World world) {}

    /**
     * Does the system's work, or schedules it. Called on the ticking thread, while earlier systems' jobs may still run.
     *
     * <p>Jobs from {@link SystemContext#jobs()} wait for {@code dependency} whether or not they name it, and later
     * systems wait for them whether or not they are returned. Touching a component here first completes
     * {@code dependency} and the jobs so far. Among its own jobs, a system sets the order itself.
     *
     * @param dependency the earlier systems that this one conflicts with or is ordered after
     * @return a handle for later systems to wait for as well: the last job's, or {@code dependency}
     */
    JobHandle update(SystemContext context, JobHandle dependency);
}
