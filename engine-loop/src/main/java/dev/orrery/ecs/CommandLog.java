package dev.orrery.ecs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Commands and their arguments, as one thread recorded them. */
final class CommandLog implements Command.Writer {
    static final byte COMMAND = 0;
    static final byte ENTITY = 1;
    static final byte NEW_ENTITY = 2;
    static final byte LONG = 3;
    static final byte FLOAT = 4;
    static final byte OBJECT = 5;

    /** For a command or an object, the word is its index here. */
    final ArrayList<@Nullable Object> objects = new ArrayList<>(32);

    byte[] kinds = new byte[128];
    long[] words = new long[128];
    int size;

    private final AtomicLong placeholders;

    CommandLog(AtomicLong placeholders) {
        this.placeholders = placeholders;
    }

    CommandLog begin(Command command) {
        objects.add(command);
        return put(COMMAND, objects.size() - 1);
    }

    @Override
    public CommandLog putEntity(long entity) {
        return put(ENTITY, entity);
    }

    @Override
    public CommandLog putLong(long value) {
        return put(LONG, value);
    }

    @Override
    public CommandLog putFloat(float value) {
        return put(FLOAT, Float.floatToRawIntBits(value));
    }

    @Override
    public CommandLog putObject(@Nullable Object value) {
        objects.add(value);
        return put(OBJECT, objects.size() - 1);
    }

    @Override
    public long putNewEntity() {
        long placeholder = placeholders.decrementAndGet();
        put(NEW_ENTITY, placeholder);
        return placeholder;
    }

    private CommandLog put(byte kind, long word) {
        if (size == 0 && kind != COMMAND) {
            throw new IllegalStateException(
                    "The command has left this buffer. Put its arguments right after record().");
        }
        if (size == words.length) {
            kinds = Arrays.copyOf(kinds, size * 2);
            words = Arrays.copyOf(words, size * 2);
        }
        kinds[size] = kind;
        words[size++] = word;
        return this;
    }

    void clear() {
        size = 0;
        objects.clear();
    }
}
