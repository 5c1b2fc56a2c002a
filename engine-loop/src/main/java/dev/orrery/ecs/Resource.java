package dev.orrery.ecs;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Something that systems declare access to: a component type, or shared state outside the world, such as a draw list.
 * It is known by its identity, so keep it in a constant. It is immutable, and any thread may use it.
 */
public sealed class Resource permits ComponentType {
    private final String name;
    private final @Nullable Object keeper;

    Resource(String name) {
        this(name, null);
    }

    private Resource(String name, @Nullable Object keeper) {
        this.name = Objects.requireNonNull(name, "name");
        this.keeper = keeper;
    }

    /**
     * Returns a new resource. The name is for messages. The state that it stands for enforces the declarations with
     * {@link World#checkRead} and {@link World#checkWrite}.
     */
    public static Resource named(String name) {
        return new Resource(name);
    }

    /** For modules: as {@link #named}, with an object that tells whatever runs the systems how to keep it up to date. */
    public static Resource keptBy(String name, Object keeper) {
        return new Resource(name, Objects.requireNonNull(keeper, "keeper"));
    }

    /** For modules: returns what was given to {@link #keptBy}, or null. */
    public final @Nullable Object keeper() {
        return keeper;
    }

    /** Returns the object that stands for this resource in declarations. */
    Resource identity() {
        return this;
    }

    /** Returns the name. */
    @Override
    public final String toString() {
        return name;
    }
}
