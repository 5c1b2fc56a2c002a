package dev.orrery.ecs;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of one command at a time. */
final class CommandCursor implements Command.Reader {
    private static final List<String> KINDS =
            List.of("nothing more", "an entity", "a new entity", "a long", "a float", "an object");

    private final Placeholders placeholders;
    private CommandLog log;
    private int position;

    CommandCursor(Placeholders placeholders, CommandLog log) {
        this.placeholders = placeholders;
        this.log = log;
    }

    void moveTo(CommandLog next, int firstArgument) {
        log = next;
        position = firstArgument;
    }

    @Override
    public long nextEntity() {
        return next(CommandLog.ENTITY);
    }

    @Override
    public long nextLong() {
        return next(CommandLog.LONG);
    }

    @Override
    public float nextFloat() {
        return Float.intBitsToFloat((int) next(CommandLog.FLOAT));
    }

    @Override
    public @Nullable Object nextObject() {
        next(CommandLog.OBJECT);
        return log.block.objects[position - 1];
    }

    @Override
    public void created(long entity) {
        placeholders.bind(next(CommandLog.NEW_ENTITY), entity);
    }

    private long next(byte kind) {
        byte found = position < log.size ? log.block.kinds[position] : CommandLog.COMMAND;
        if (found != kind) {
            throw new IllegalStateException("A command asked for " + KINDS.get(kind) + " where " + KINDS.get(found)
                    + " was recorded. Read the arguments in the order in which they were put.");
        }
        return log.block.words[position++];
    }
}
