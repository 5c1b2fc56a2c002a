package dev.orrery.loop;

import dev.orrery.ecs.SubmissionFailedException;
import dev.orrery.ecs.World;
import dev.orrery.ecs.internal.AccessGuard;
import dev.orrery.jobs.JobFailedException;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.JobScope;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a loop's ticks and replays, for the thread that has claimed the loop. Any thread may set the volatile fields. */
final class Ticker {
    volatile double timeScale = 1;
    volatile boolean paused;
    volatile boolean timed;

    private final World world;
    private final AccessGuard guard;
    private final JobScheduler scheduler;
    private final boolean ownsScheduler;
    private final JobScope scope;
    private final Duration mainLaneBudget;
    private final LoopTime time;
    private final List<SystemRunner> runners;
    private final List<SlotRunner> beforeSteps;
    private final List<SlotRunner> step;
    private final List<SlotRunner> afterSteps;

    private boolean wasTimed;
    private @Nullable TickEvent event;

    Ticker(
            EngineLoop loop,
            AccessGuard guard,
            JobScope scope,
            List<SystemRunner> runners,
            boolean ownsScheduler,
            Duration mainLaneBudget) {
        this.guard = guard;
        this.scope = scope;
        this.runners = runners;
        this.ownsScheduler = ownsScheduler;
        this.mainLaneBudget = mainLaneBudget;
        world = loop.world();
        scheduler = loop.scheduler();
        time = loop.time();
        Schedule schedule = loop.schedule();
        beforeSteps = schedule.slots(phase -> phase.compareTo(Phase.FIXED_UPDATE) < 0);
        step = schedule.slots(Phase.FIXED_UPDATE::equals);
        afterSteps = schedule.slots(phase -> phase.compareTo(Phase.FIXED_UPDATE) > 0);
    }

    void tick(long elapsedNanos) {
        if (FlightRecording.hasStarted()) {
            runRecordedTick(elapsedNanos);
        } else {
            runTick(elapsedNanos);
        }
    }

    private void runRecordedTick(long elapsedNanos) {
        TickEvent begun = TickEvent.begin(event);
        event = begun;
        try {
            runTick(elapsedNanos);
        } finally {
            begun.commit(time);
        }
    }

    void replay(int steps) {
        long last = time.stepCount();
        if (steps < 0 || steps > last) {
            throw new IllegalArgumentException("Cannot replay " + steps + " steps: the loop has run " + last + ".");
        }
        guard.beginTick();
        try {
            scope.completeAll();
            replay(last - steps + 1, last);
        } finally {
            time.endReplay(last);
            guard.endTick();
        }
    }

    private void replay(long first, long last) {
        try {
            for (long number = first; number <= last; number++) {
                time.beginReplayOf(number);
                run(step);
                scope.completeAll();
            }
            world.flush();
        } catch (RuntimeException | Error failure) {
            recycleHandlesAfter(failure);
            throw failure;
        }
    }

    private void runTick(long elapsedNanos) {
        guard.beginTick();
        try {
            // The scope is empty. This refuses a caller that is one of the scheduler's jobs, before anything changes.
            scope.completeAll();
            SubmissionFailedException refused = null;
            try {
                begin(elapsedNanos);
                refused = playbackSubmitted();
                runPhases();
                scope.completeAll();
            } catch (RuntimeException | Error failure) {
                time.endStep();
                recycleHandlesAfter(failure);
                if (refused != null) {
                    failure.addSuppressed(refused);
                }
                throw failure;
            }
            if (refused != null) {
                throw refused;
            }
        } finally {
            guard.endTick();
        }
    }

    private void begin(long elapsedNanos) {
        if (ownsScheduler) {
            scheduler.bindMainThread();
        }
        if (scheduler.isMainThread()) {
            scheduler.drainMainLane(mainLaneBudget);
        }
        resetTimings();
        time.beginTick(elapsedNanos, paused ? 0 : timeScale);
    }

    /** Returns the failure instead of throwing it: one sender's bad command must not cost the world its tick. */
    private @Nullable SubmissionFailedException playbackSubmitted() {
        try {
            world.playbackSubmitted();
            return null;
        } catch (SubmissionFailedException refused) {
            return refused;
        }
    }

    private void runPhases() {
        run(beforeSteps);
        for (int i = 0; i < time.stepsThisTick(); i++) {
            time.beginStep();
            run(step);
        }
        time.endStep();
        run(afterSteps);
        world.flush();
    }

    private void run(List<SlotRunner> slots) {
        for (int i = 0; i < slots.size(); i++) {
            slots.get(i).run(world, guard);
        }
    }

    /**
     * A slot reports one cause for each system, so the failures of a system's other jobs are added here. It uses no lambda,
     * whose first use fails with an {@link InternalError} if a job has filled the heap.
     */
    private void recycleHandlesAfter(Throwable failure) {
        try {
            scope.completeAll();
        } catch (JobFailedException ofJobs) {
            Set<@Nullable Throwable> reported = Collections.newSetFromMap(new IdentityHashMap<>());
            // With the heap full, the JVM throws one and the same error everywhere.
            reported.add(failure);
            for (Throwable each : withSuppressed(failure)) {
                reported.add(each.getCause());
            }
            for (Throwable each : withSuppressed(ofJobs)) {
                Throwable cause = Objects.requireNonNullElse(each.getCause(), each);
                if (reported.add(cause)) {
                    failure.addSuppressed(cause);
                }
            }
        }
    }

    private static List<Throwable> withSuppressed(Throwable first) {
        List<Throwable> all = new ArrayList<>();
        all.add(first);
        Collections.addAll(all, first.getSuppressed());
        return all;
    }

    private void resetTimings() {
        boolean wanted = timed;
        for (int i = 0; (wanted || wasTimed) && i < runners.size(); i++) {
            runners.get(i).setTimed(wanted);
            runners.get(i).nanos = 0;
        }
        wasTimed = wanted;
    }
}
