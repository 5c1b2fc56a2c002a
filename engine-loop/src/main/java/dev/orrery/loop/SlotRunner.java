package dev.orrery.loop;

import dev.orrery.ecs.World;
import dev.orrery.ecs.internal.AccessGuard;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The systems of one slot of one phase, in order, and the running of them. */
final class SlotRunner {
    final Phase phase;
    final Slot slot;
    final List<SystemRunner> systems;

    private @Nullable RuntimeException failure;
    /** What the systems that have finished in this run failed with, if any did. */
    private @Nullable Set<Throwable> causes;
    /** An error of the loop's own work, such as a full heap. It comes out once the slot has been wound up. */
    private @Nullable Error error;

    private @Nullable SystemEvent event;

    SlotRunner(Phase phase, Slot slot, Ordering ordering) {
        this.phase = phase;
        this.slot = slot;
        systems = ordering.sorted();
    }

    void run(World world, AccessGuard guard) {
        world.flush();
        int started = 0;
        guard.close();
        try {
            // Nothing starts after an update that threw, since later systems could not be told to skip their work.
            for (boolean going = true; going && started < systems.size(); started++) {
                systems.get(started).failure = null;
                going = start(systems.get(started));
            }
        } catch (RuntimeException schedulerClosed) {
            failure = schedulerClosed;
        } finally {
            for (int i = started - 1; i >= 0; i--) {
                await(systems.get(i));
            }
            guard.open();
        }
        for (int i = 0; i < started; i++) {
            try {
                finish(i);
            } catch (OutOfMemoryError full) {
                error = full;
            }
        }
        causes = null;
        RuntimeException thrown = failure;
        Error fatal = error;
        failure = null;
        error = null;
        if (fatal != null) {
            throw fatal;
        }
        if (thrown != null) {
            throw thrown;
        }
    }

    private boolean start(SystemRunner system) {
        if (!FlightRecording.hasStarted()) {
            return system.start();
        }
        if (event == null) {
            event = new SystemEvent();
        }
        return event.start(system);
    }

    /** A wait needs memory only to describe a failure, and by then the jobs have ended. */
    private void await(SystemRunner system) {
        try {
            system.await();
        } catch (OutOfMemoryError full) {
            system.failure = full;
        }
    }

    private void finish(int index) {
        SystemRunner system = systems.get(index);
        Throwable cause = system.failure;
        try {
            system.finish();
        } catch (Throwable refusal) {
            report(new SystemFailedException(system.name, "recorded a command in " + phase + " that failed", refusal));
        }
        if (cause != null && !isInherited(cause)) {
            report(new SystemFailedException(system.name, "failed in " + phase, cause));
        }
    }

    /** A system whose jobs were skipped carries the very exception of the one that it waited for. */
    private boolean isInherited(Throwable cause) {
        if (causes == null) {
            causes = Collections.newSetFromMap(new IdentityHashMap<>());
        }
        return !causes.add(cause);
    }

    private void report(SystemFailedException exception) {
        if (failure == null) {
            failure = exception;
        } else {
            failure.addSuppressed(exception);
        }
    }
}
