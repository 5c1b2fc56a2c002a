package dev.orrery.ecs.internal;

import dev.orrery.jobs.JobGroup;

/** A service of every world, which makes the command buffers of systems. */
@FunctionalInterface
public interface SharedBuffers {
    /**
     * Returns a buffer that all the jobs of a group may record in at once. Play it back or clear it after each round.
     */
    Object newBuffer(JobGroup group);
}
