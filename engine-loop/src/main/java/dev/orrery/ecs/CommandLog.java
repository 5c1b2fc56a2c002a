package dev.orrery.ecs;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Commands and their arguments, as one thread recorded them. */
final class CommandLog implements Command.Writer {
    static final byte COMMAND = 0;
    static final byte ENTITY = 1;
    static final byte NEW_ENTITY = 2;
    static final byte LONG = 3;
    static final byte FLOAT = 4;
    static final byte OBJECT = 5;

    CommandMemory.Block block = CommandMemory.NONE;
    int size;
    boolean playing;

    private final CommandMemory memory;
    private final Placeholders placeholders;
    private long lastPlaceholder;

    CommandLog(CommandMemory memory, Placeholders placeholders) {
        this.memory = memory;
        this.placeholders = placeholders;
    }

    CommandLog begin(Command command) {
        put(COMMAND, 0).block.objects[size - 1] = command;
        return this;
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
        put(OBJECT, 0).block.objects[size - 1] = value;
        return this;
    }

    @Override
    public long putNewEntity() {
        put(NEW_ENTITY, 0);
        lastPlaceholder = placeholders.after(lastPlaceholder);
        block.words[size - 1] = lastPlaceholder;
        return lastPlaceholder;
    }

    private CommandLog put(byte kind, long word) {
        if (size == 0 && kind != COMMAND) {
            throw new IllegalStateException(
                    "The command has left this buffer. Put its arguments right after record().");
        }
        if (size == block.words.length) {
            grow(size + 1);
        }
        block.kinds[size] = kind;
        block.words[size++] = word;
        return this;
    }

    private void grow(int words) {
        CommandMemory.Block larger = memory.take(words);
        copyTo(larger, 0);
        giveBackBlock();
        block = larger;
    }

    private void copyTo(CommandMemory.Block target, int at) {
        System.arraycopy(block.kinds, 0, target.kinds, at, size);
        System.arraycopy(block.words, 0, target.words, at, size);
        System.arraycopy(block.objects, 0, target.objects, at, size);
    }

    private void giveBackBlock() {
        if (block != CommandMemory.NONE) {
            Arrays.fill(block.objects, 0, size, null);
            memory.giveBack(block);
        }
    }

    /** Moves all commands to the end of another log. */
    void moveTo(CommandLog target) {
        int words = Math.addExact(target.size, size);
        if (words > target.block.words.length) {
            target.grow(words);
        }
        copyTo(target.block, target.size);
        target.size = words;
        reset();
    }

    /** Drops commands that will never be played. */
    void clear() {
        for (int at = 0; at < size; at++) {
            if (block.kinds[at] == NEW_ENTITY) {
                placeholders.settle(block.words[at]);
            }
        }
        reset();
    }

    void reset() {
        giveBackBlock();
        block = CommandMemory.NONE;
        size = 0;
        lastPlaceholder = 0;
    }
}
