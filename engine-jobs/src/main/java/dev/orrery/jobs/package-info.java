/** Jobs, their dependencies and the threads that run them. Start at {@link dev.orrery.jobs.JobScheduler}. */
@NullMarked
package dev.orrery.jobs;

import org.jspecify.annotations.NullMarked;
