package dev.orrery.loop;

import dev.orrery.jobs.JobHandle;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A system that is made of values and functions. Not a record, because a loop knows a system by identity. */
final class DeclaredSystem implements EngineSystem {
    private final String name;
    private final Phase phase;
    private final SystemAccess access;
    private final @Nullable Function<SystemContext, UnaryOperator<JobHandle>> factory;
    private final BiFunction<SystemContext, JobHandle, JobHandle> update;

    /** It takes an update or a factory. The context holds what a factory makes, so each loop has its own. */
    DeclaredSystem(
            String name,
            Phase phase,
            SystemAccess access,
            @Nullable BiFunction<SystemContext, JobHandle, JobHandle> update,
            @Nullable Function<SystemContext, UnaryOperator<JobHandle>> factory) {
        this.update = update != null ? update : this::updateFromFactory;
        this.factory = factory;
        this.name = Objects.requireNonNull(name, "name");
        this.phase = Objects.requireNonNull(phase, "phase");
        this.access = Objects.requireNonNull(access, "access");
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Phase phase() {
        return phase;
    }

    @Override
    public SystemAccess access() {
        return access;
    }

    @Override
    public void attach(SystemContext context) {
        if (factory != null) {
            UnaryOperator<JobHandle> made = factory.apply(context);
            context.updates.put(
                    this, Objects.requireNonNull(made, "The factory of system '" + name + "' returned null."));
        }
    }

    @Override
    public JobHandle update(SystemContext context, JobHandle dependency) {
        return update.apply(context, dependency);
    }

    private JobHandle updateFromFactory(SystemContext context, JobHandle dependency) {
        UnaryOperator<JobHandle> made = context.updates.get(this);
        if (made == null) {
            throw new IllegalStateException("System '" + name
                    + "' was not attached to this context. A system that wraps it must pass attach() on.");
        }
        return made.apply(dependency);
    }

    @Override
    public String toString() {
        return name;
    }
}
