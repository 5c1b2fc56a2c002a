package dev.orrery.ecs;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of one command at a time. */
final class CommandCursor implements Command.Reader {
    private static final List<String> KINDS =
            List.of("nothing more", "an entity", "a new entity", "a long", "a float", "an object");

    private final EntityMap created;
    private CommandLog log;
    private int position;

    CommandCursor(EntityMap created, CommandLog log) {
        this.created = created;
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
        return log.objects.get((int) next(CommandLog.OBJECT));
    }

    @Override
    public void created(long entity) {
        created.put(next(CommandLog.NEW_ENTITY), entity);
    }

    private long next(byte kind) {
        byte found = position < log.size ? log.kinds[position] : CommandLog.COMMAND;
        if (found != kind) {
            throw new IllegalStateException("A command asked for " + KINDS.get(kind) + " where " + KINDS.get(found)
                    + " was recorded. Read the arguments in the order in which they were put.");
        }
        return log.words[position++];
    }
}
