package dev.orrery.loop;

import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobGroup;
import dev.orrery.jobs.Jobs;

/** What a loop gives one system. It is the same object in every tick, for {@code update} and its jobs to use. */
public final class SystemContext {
    private final World world;
    private final Jobs jobs;
    private final CommandBuffer commands;
    private final LoopTime time;

    SystemContext(World world, JobGroup jobs, LoopTime time) {
        this.world = world;
        this.jobs = jobs;
        this.time = time;
        commands = world.newCommandBuffer(jobs);
    }

    /** Returns the loop's world. */
    public World world() {
        return world;
    }

    /**
     * Returns where the system schedules its jobs. Their handles expire when the tick returns. Work that should outlive
     * the phase, such as a background job, goes to {@link Jobs#scheduler()} instead, and cannot touch components.
     */
    public Jobs jobs() {
        return jobs;
    }

    /** Returns the system's command buffer, which is played back when the phase or fixed step ends. */
    public CommandBuffer commands() {
        return commands;
    }

    /** Returns the loop's clock, which holds still during a phase. */
    public LoopTime time() {
        return time;
    }
}
