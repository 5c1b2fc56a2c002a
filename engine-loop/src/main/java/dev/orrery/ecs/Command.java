package dev.orrery.ecs;

import java.io.Writer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A change that a {@link CommandBuffer} carries out later. Keep one in a constant and pass it its arguments, and
 * recording allocates nothing.
 */
@FunctionalInterface
public interface Command {
    /**
     * Carries out the change. It is not called if an entity among the arguments is dead.
     *
     * @param arguments valid during this call
     */
    void apply(World world, Reader arguments);

    /** Takes the arguments of the command that was just recorded. */
    sealed interface Writer permits CommandLog {
        /** Adds an entity, a placeholder or {@link Entity#NONE}. */
        Writer putEntity(long entity);

        /** Adds a whole number. */
        Writer putLong(long value);

        /** Adds a float. */
        Writer putFloat(float value);

        /** Adds an object, which must not change until playback. */
        Writer putObject(@Nullable Object value);

        /** Returns a placeholder for an entity that the command will create and pass to {@link Reader#created}. */
        long putNewEntity();
    }

    /** Gives the arguments back in order. Asking for another kind than was put throws {@link IllegalStateException}. */
    sealed interface Reader permits CommandCursor {
        /** Returns a living entity, with placeholders resolved, or {@link Entity#NONE} if that was put. */
        long nextEntity();

        /** Returns a whole number. */
        long nextLong();

        /** Returns a float. */
        float nextFloat();

        /** Returns an object. */
        @Nullable
        Object nextObject();

        /** Takes the next argument, which is a new entity's placeholder, and makes it stand for {@code entity}. */
        void created(long entity);

        /** Returns an object that is not null, as an instance of a class. */
        default <T> T nextObject(Class<T> type) {
            return type.cast(Objects.requireNonNull(nextObject(), "The command's argument is null."));
        }
    }
}
