package dev.orrery.loop;

import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.World;
import dev.orrery.ecs.internal.SharedBuffers;
import dev.orrery.jobs.JobGroup;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.Jobs;
import java.util.IdentityHashMap;
import java.util.function.UnaryOperator;

/**
 * What a loop gives one system, for {@code update} and its jobs to use on any thread. It and all that it returns are
 * the same objects in {@link EngineSystem#attach} and in every tick, so a system may keep them. Scheduling or recording
 * through them outside the system's run throws {@link IllegalStateException}.
 */
public final class SystemContext {
    /** What factories made for this context. There are several if the system wraps several others. */
    final IdentityHashMap<EngineSystem, UnaryOperator<JobHandle>> updates = new IdentityHashMap<>(1);

    private final World world;
    private final Jobs jobs;
    private final CommandBuffer commands;
    private final LoopTime time;

    SystemContext(World world, JobGroup jobs, LoopTime time) {
        this.world = world;
        this.jobs = jobs;
        this.time = time;
        commands = (CommandBuffer) world.service(SharedBuffers.class, unused -> {
                    throw new AssertionError("Every world has this service.");
                })
                .newBuffer(jobs);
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

    /** Returns the system's command buffer, which is played back each time the system's {@link Slot} ends. */
    public CommandBuffer commands() {
        return commands;
    }

    /** Returns the loop's clock, which holds still during a phase. */
    public LoopTime time() {
        return time;
    }
}
