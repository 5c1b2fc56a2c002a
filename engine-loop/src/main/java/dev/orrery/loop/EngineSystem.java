package dev.orrery.loop;

import dev.orrery.jobs.JobHandle;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Work that a loop runs in one phase of each tick. Everything but {@link #update} and {@link #isIdle} is called when the
 * loop is built, on the thread that builds it, and what it throws comes out of {@link EngineLoop.Builder#build()}. A loop
 * knows a system by its identity.
 */
public interface EngineSystem {
    /**
     * Returns a new system of {@link Slot#MIDDLE} whose {@link #update} is a lambda or a method reference. Any thread
     * may call this.
     *
     * @param update takes the context and the dependency, and returns what {@link #update} returns
     */
    static EngineSystem of(
            String name, Phase phase, SystemAccess access, BiFunction<SystemContext, JobHandle, JobHandle> update) {
        return new DeclaredSystem(name, phase, access, Objects.requireNonNull(update, "update"), null);
    }

    /**
     * As {@link #of}, for a system whose jobs use its context: the factory makes them once, so that a tick allocates
     * nothing. Each loop calls it as it is built, under the rules of {@link #attach}.
     *
     * @param factory takes the context, and returns a function from the dependency to what {@link #update} returns
     */
    static EngineSystem fromFactory(
            String name, Phase phase, SystemAccess access, Function<SystemContext, UnaryOperator<JobHandle>> factory) {
        return new DeclaredSystem(name, phase, access, null, Objects.requireNonNull(factory, "factory"));
    }

    /** Returns the name for messages, timings and schedules. The default is the class's. */
    default String name() {
        String simple = getClass().getSimpleName();
        return simple.isEmpty() ? getClass().getName() : simple;
    }

    /** Returns the phase to run in. */
    Phase phase();

    /** For modules: returns the part of the phase to run in. The default is {@link Slot#MIDDLE}. */
    default Slot slot() {
        return Slot.MIDDLE;
    }

    /**
     * For modules: returns true for a system of {@link Slot#FIRST} that runs before all else in its phase, or one of
     * {@link Slot#LAST} that runs after all else, commands included. Only such systems can be ordered around it in its slot.
     * The default is false.
     */
    default boolean enclosesPhase() {
        return false;
    }

    /**
     * For modules: returns the systems that a loop must also have for this one to be right, which it then adds. The default
     * is none.
     *
     * @param present the loop's systems so far, this one included
     */
    default List<EngineSystem> missingFrom(List<EngineSystem> present) {
        return List.of();
    }

    /**
     * For modules: returns the systems of its slot that this one runs after, also where declared access would leave that to
     * registration. It gives way to {@link EngineLoop.Builder#order}. The default is none.
     */
    default List<EngineSystem> predecessorsAmong(List<EngineSystem> slot) {
        return List.of();
    }

    /**
     * For modules: returns true to be left out of this run of the phase, at next to no cost. It is asked just
     * before {@link #update}, while earlier systems' jobs may still run, and has no access to the world. The default is false.
     */
    default boolean isIdle() {
        return false;
    }

    /** Returns all that {@link #update} and its jobs read and write. */
    SystemAccess access();

    /**
     * Gives the system the context that every {@link #update} from this loop will get, so that it can build its queries
     * and jobs. It is called once for each loop, in order of registration. No phase runs, so the world may be used as
     * between ticks, whatever the system declares. The rest of the context is only to be kept for now: scheduling or
     * recording through it throws {@link IllegalStateException}. The default does nothing.
     */
    default void attach(SystemContext context) {}

    /**
     * Does the system's work, or schedules it. Called on the ticking thread, while earlier systems' jobs may still run.
     *
     * <p>Jobs from {@link SystemContext#jobs()} wait for {@code dependency} whether or not they name it, and later
     * systems wait for them whether or not they are returned. Touching a component here first completes
     * {@code dependency} and the jobs so far. Among its own jobs, a system sets the order itself.
     *
     * <p>What this or one of the jobs throws becomes the cause of a {@link SystemFailedException}.
     *
     * @param dependency the earlier systems that this one conflicts with or is ordered after
     * @return a handle for later systems to wait for as well: the last job's, or {@code dependency}
     */
    JobHandle update(SystemContext context, JobHandle dependency);
}
