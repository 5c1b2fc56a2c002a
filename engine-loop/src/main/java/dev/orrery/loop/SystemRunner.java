package dev.orrery.loop;

import dev.orrery.ecs.World;
import dev.orrery.ecs.internal.AccessGuard;
import dev.orrery.ecs.internal.SystemPermit;
import dev.orrery.jobs.JobFailedException;
import dev.orrery.jobs.JobGroup;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobScope;
import dev.orrery.jobs.JobStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One system in one loop. Once the loop is built, only the ticking thread calls it. */
final class SystemRunner {
    final EngineSystem system;
    final String name;
    final Phase phase;
    final Slot slot;
    /** Its turn in the phase: the three slots, between the systems that enclose them. */
    final int turn;

    final SystemAccess access;
    /** The systems that it waits for directly. */
    final List<SystemRunner> predecessors = new ArrayList<>();

    /** The time in {@code update} and in jobs since the tick began. */
    long nanos;
    /** What went wrong in this run, here or in a system that this one waits for. */
    @Nullable
    Throwable failure;

    private final JobScope scope;
    private final SystemPermit permit;
    private final SystemContext context;
    private JobHandle handle = JobHandle.DONE;
    private boolean timed;
    private boolean idle;

    SystemRunner(EngineSystem system, World world, AccessGuard guard, JobScope scope, LoopTime time) {
        this.system = system;
        this.scope = scope;
        name = Objects.requireNonNull(system.name(), "A system's name() returned null.");
        phase = Objects.requireNonNull(system.phase(), () -> "phase() of system '" + name + "' returned null.");
        slot = Objects.requireNonNull(system.slot(), () -> "slot() of system '" + name + "' returned null.");
        turn = slot.compareTo(Slot.MIDDLE) * (system.enclosesPhase() ? 2 : 1);
        access = Objects.requireNonNull(system.access(), () -> "access() of system '" + name + "' returned null.");
        permit = new SystemPermit(guard, scope, name, access.exclusive, access.reads, access.writes);
        context = new SystemContext(world, permit.group(), time);
    }

    void attach() {
        system.attach(context);
    }

    void setTimed(boolean timed) {
        this.timed = timed;
        permit.group().setTimed(timed);
    }

    /** Calls {@code update}. Returns false if that failed, or an exclusive system's predecessor did. */
    boolean start() {
        JobHandle dependency = dependency();
        idle = isIdle();
        if (idle) {
            // Later systems may wait for earlier ones through this one alone.
            handle = dependency;
            return failure == null;
        }
        JobGroup group = permit.group();
        JobHandle returned = JobHandle.DONE;
        permit.open(dependency);
        try {
            if (access.exclusive) {
                dependency.complete();
            }
            returned = update(dependency);
        } catch (Throwable thrown) {
            failure = thrown;
        }
        if (access.exclusive) {
            flushStructure();
        }
        handle = group.seal();
        try {
            if (returned != dependency && returned.status() != JobStatus.SUCCEEDED) {
                handle = scope.combine(handle, returned);
            }
        } catch (RuntimeException foreignOrExpired) {
            failure = failure != null ? failure : foreignOrExpired;
        }
        return failure == null;
    }

    private boolean isIdle() {
        try {
            return system.isIdle();
        } catch (Throwable thrown) {
            failure = thrown;
            return true;
        }
    }

    /** A handle that has succeeded adds nothing, so a slot of systems that schedule no jobs touches no graph. */
    private JobHandle dependency() {
        JobHandle all = JobHandle.DONE;
        for (int i = 0; i < predecessors.size(); i++) {
            JobHandle next = predecessors.get(i).handle;
            if (next.status() != JobStatus.SUCCEEDED) {
                all = all == JobHandle.DONE ? next : scope.combine(all, next);
            }
        }
        return all;
    }

    private JobHandle update(JobHandle dependency) {
        long start = timed ? System.nanoTime() : 0;
        try {
            return Objects.requireNonNull(
                    system.update(context, dependency), "update() returned null. Return the dependency instead.");
        } finally {
            nanos += timed ? System.nanoTime() - start : 0;
        }
    }

    /** Lets modules catch up before later systems see the structure. */
    private void flushStructure() {
        try {
            context.world().flush();
        } catch (Throwable thrown) {
            failure = failure != null ? failure : thrown;
        }
    }

    /** Waits for the system's jobs, and unwraps what they threw. */
    void await() {
        if (idle) {
            handle = JobHandle.DONE;
            return;
        }
        try {
            handle.complete();
        } catch (JobFailedException thrown) {
            failure = failure != null ? failure : thrown;
        }
        while (failure instanceof JobFailedException wrapper && wrapper.getCause() != null) {
            failure = wrapper.getCause();
        }
        handle = JobHandle.DONE;
        nanos += timed ? permit.group().takeJobNanos() : 0;
    }

    /** Plays the commands back, or after a failure drops them and gives the system its changes again. */
    void finish() {
        if (idle) {
            return;
        }
        permit.endRun(failure != null);
        if (failure == null) {
            context.commands().playback();
        } else {
            context.commands().clear();
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
