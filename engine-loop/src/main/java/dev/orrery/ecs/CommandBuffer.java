package dev.orrery.ecs;

import dev.orrery.jobs.JobGroup;
import dev.orrery.jobs.OrderedOutput;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Changes to a world, recorded now and carried out later, in order. Recording needs no declared access.
 *
 * <p>A system's buffer may be used by its {@code update} and by all its jobs at once, and the loop plays it back when
 * the system's slot of the phase ends. The order is by system, job, index and sequence, never by thread or batch size.
 * A buffer from {@link World#newCommandBuffer()} is for one thread at a time.
 *
 * <p>Creating returns a <i>placeholder</i>, which later commands of any buffer accept for the entity, for as long as that
 * lives. A command that names a dead entity is skipped, and counted in {@link World#skippedCommandCount()}; so is one
 * that names the placeholder of a creation that failed or was dropped. One that is played back before the creation
 * fails with {@link IllegalStateException}.
 *
 * <p>Recording throws {@link IllegalArgumentException} for {@link Entity#NONE} as the command's subject and for a type
 * that is not {@linkplain ComponentType#isWritable() writable}, {@link IndexOutOfBoundsException} for a field that the
 * type lacks, and {@link IllegalStateException} if a system's buffer is used by anything but that system. What depends
 * on the world's state, such as a missing component, fails in playback.
 */
public final class CommandBuffer {
    private static final Consumer<CommandLog> DISCARD = CommandLog::clear;

    private final World world;
    private final @Nullable OrderedOutput<CommandLog> shared;
    private final CommandLog own;

    CommandBuffer(World world, @Nullable JobGroup group) {
        this.world = world;
        shared = group == null ? null : new OrderedOutput<>(group, world.playback::newLog);
        own = world.playback.newLog();
    }

    /** Records a command of your own, or of a module. Put its arguments in the result at once. */
    public Command.Writer record(Command command) {
        Objects.requireNonNull(command, "command");
        return (shared != null ? shared.get() : own).begin(command);
    }

    /**
     * As {@link #record(Command)}, with the entity that the command is about as its first argument.
     *
     * @throws IllegalArgumentException if that is {@link Entity#NONE}
     */
    public Command.Writer record(Command command, long entity) {
        if (entity == Entity.NONE) {
            throw new IllegalArgumentException("A command needs an entity or a placeholder, not Entity.NONE.");
        }
        return record(command).putEntity(entity);
    }

    /** Returns the world that the commands are for. */
    public World world() {
        return world;
    }

    /** Records {@link World#create()}, and returns a placeholder. */
    public long create() {
        return create(World.NO_TYPES);
    }

    /** Records {@link World#create(ComponentType)}, and returns a placeholder. */
    public long create(ComponentType<?> type) {
        type.checkWritable();
        return record(BuiltInCommands.CREATE_WITH_ONE).putObject(type).putNewEntity();
    }

    /** Records {@link World#create(ComponentType...)}, and returns a placeholder. */
    public long create(ComponentType<?>... types) {
        for (ComponentType<?> type : types) {
            type.checkWritable();
        }
        Command.Writer arguments = record(BuiltInCommands.CREATE).putLong(types.length);
        for (ComponentType<?> type : types) {
            arguments.putObject(type);
        }
        return arguments.putNewEntity();
    }

    /** Records {@link World#destroy}. */
    public void destroy(long entity) {
        record(BuiltInCommands.DESTROY, entity);
    }

    /** Records {@link World#add}. */
    public void add(long entity, ComponentType<?> type) {
        record(BuiltInCommands.ADD, entity, type);
    }

    /** Records {@link World#remove}, which does nothing if the component is gone by then. */
    public void remove(long entity, ComponentType<?> type) {
        record(BuiltInCommands.REMOVE, entity, type);
    }

    /**
     * For modules: records {@link World#setPartition}.
     *
     * @throws IllegalArgumentException if the type is not partitioned
     */
    public void setPartition(long entity, ComponentType<?> type, int value) {
        type.checkPartitioned();
        record(BuiltInCommands.SET_PARTITION, entity, type).putLong(value);
    }

    /** Records {@link World#setFloat}. */
    public void setFloat(long entity, ComponentType<FloatColumn> type, int field, float value) {
        recordSet(entity, type, field).putFloat(value);
    }

    /** Records {@link World#setDouble}. */
    public void setDouble(long entity, ComponentType<DoubleColumn> type, int field, double value) {
        recordSet(entity, type, field).putLong(Double.doubleToRawLongBits(value));
    }

    /** Records {@link World#setInt}. */
    public void setInt(long entity, ComponentType<IntColumn> type, int field, int value) {
        recordSet(entity, type, field).putLong(value);
    }

    /** Records {@link World#setLong}. */
    public void setLong(long entity, ComponentType<LongColumn> type, int field, long value) {
        recordSet(entity, type, field).putLong(value);
    }

    /** Records {@link World#setEntity}. The target may be a placeholder; if it is dead, the command is skipped. */
    public void setEntity(long entity, ComponentType<EntityColumn> type, int field, long target) {
        recordSet(entity, type, field).putEntity(target);
    }

    /** Records {@link World#setObject}. */
    public <T> void setObject(long entity, ComponentType<ObjectColumn<T>> type, @Nullable T value) {
        recordSet(entity, type, 0).putObject(value);
    }

    /**
     * Carries out the commands and empties the buffer. A command that throws does not stop the others; the first
     * exception is thrown at the end.
     *
     * @throws IllegalStateException if the caller may not change structure now, if a playback is under way, or for a
     *     system's buffer during a phase
     */
    public void playback() {
        checkNotRecording("playback()");
        Playback playback = world.playback;
        playback.begin();
        if (shared != null) {
            shared.drain(playback.player);
        } else {
            playback.play(own);
        }
        Errors.rethrow(playback.end());
    }

    /**
     * Hands the commands to the world for its next tick or {@link World#playbackSubmitted()}, and empties the buffer.
     * The one thread that is using the buffer may do so at any time, during a tick too. If a command throws an
     * exception, the others and the tick still run, and then the tick throws {@link SubmissionFailedException}.
     *
     * @throws IllegalStateException for a system's buffer, which the loop plays back
     */
    public void submit() {
        if (shared != null) {
            throw new IllegalStateException(
                    "A system's buffer is played back when its slot ends. Submit one from newCommandBuffer().");
        }
        // What is recorded in a buffer during its own playback is carried out by that playback.
        if (own.size > 0 && !own.playing) {
            world.playback.submit(own);
        }
    }

    /**
     * Drops the commands.
     *
     * @throws IllegalStateException for a system's buffer, during a phase
     */
    public void clear() {
        checkNotRecording("clear()");
        if (shared != null) {
            shared.drain(DISCARD);
        }
        own.clear();
    }

    private void checkNotRecording(String call) {
        world.guard.checkWhole();
        if (shared != null && world.guard.isClosed()) {
            throw new IllegalStateException(call
                    + " was called on a system's buffer during a phase. The loop plays it back when the slot ends.");
        }
    }

    private Command.Writer recordSet(long entity, ComponentType<?> type, int field) {
        type.checkField(field);
        return record(BuiltInCommands.SET, entity, type).putLong(field);
    }

    private Command.Writer record(Command command, long entity, ComponentType<?> type) {
        type.checkWritable();
        return record(command, entity).putObject(type);
    }
}
