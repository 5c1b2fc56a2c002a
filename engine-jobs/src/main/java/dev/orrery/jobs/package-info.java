/**
 * Jobs, their dependencies and the threads that run them. Start at {@link dev.orrery.jobs.JobScheduler}, schedule
 * through {@link dev.orrery.jobs.Jobs}, and wait on a {@link dev.orrery.jobs.JobHandle}.
 * Null is allowed only where it is marked {@code @Nullable}.
 */
@NullMarked
package dev.orrery.jobs;

import org.jspecify.annotations.NullMarked;
