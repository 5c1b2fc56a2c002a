package dev.orrery.ecs;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries out a world's commands, and holds those that other threads hand in. */
final class Playback {
    final Consumer<CommandLog> player = this::play;
    long skipped;

    private final World world;
    private final CommandMemory memory = new CommandMemory();
    private final Placeholders placeholders;
    private final CommandCursor cursor;
    private final Map<Integer, ComponentType<?>[]> typeArrays = new HashMap<>();
    /** All that has been submitted, in order of arrival. Guarded by this. */
    private CommandLog submitted;
    /** Changes roles with {@link #submitted} for each playback. */
    private CommandLog taken;

    private volatile boolean anySubmitted;
    private boolean playing;
    private @Nullable Throwable thrown;

    Playback(World world) {
        this.world = world;
        placeholders = new Placeholders(world.storage.entities);
        submitted = new CommandLog(memory, placeholders);
        taken = new CommandLog(memory, placeholders);
        cursor = new CommandCursor(placeholders, taken);
    }

    CommandLog newLog() {
        return new CommandLog(memory, placeholders);
    }

    /** Returns an array for the command that is being played. */
    ComponentType<?>[] typeArray(int length) {
        return typeArrays.computeIfAbsent(length, ComponentType<?>[]::new);
    }

    /** Takes the commands out of a log. Any thread may call it. */
    synchronized void submit(CommandLog log) {
        world.guard.checkWhole();
        log.moveTo(submitted);
        anySubmitted = true;
    }

    void playbackSubmitted() {
        world.guard.checkWhole();
        if (!anySubmitted) {
            return;
        }
        begin();
        synchronized (this) {
            CommandLog empty = taken;
            taken = submitted;
            submitted = empty;
            anySubmitted = false;
        }
        play(taken);
        Throwable first = end();
        if (first instanceof Error error) {
            throw error;
        }
        if (first != null) {
            throw new SubmissionFailedException(first);
        }
    }

    void begin() {
        world.structure.check("playback");
        if (playing) {
            throw new IllegalStateException("A command or a hook started a playback inside another. Use submit().");
        }
        playing = true;
    }

    /** Plays a log and empties it. What a hook records in it meanwhile is played too. */
    void play(CommandLog log) {
        log.playing = true;
        try {
            for (int start = 0; start < log.size && world.guard.isWhole(); ) {
                start = playOne(log, start);
            }
        } catch (VirtualMachineError fatal) {
            throw world.storage.stop(fatal);
        } finally {
            log.playing = false;
            log.reset();
        }
        world.guard.checkWhole();
    }

    /** Returns where the next command starts. */
    private int playOne(CommandLog log, int start) {
        byte[] kinds = log.block.kinds;
        long[] words = log.block.words;
        boolean alive = true;
        long early = Entity.NONE;
        int end = start + 1;
        for (; end < log.size && kinds[end] != CommandLog.COMMAND; end++) {
            long entity = words[end];
            if (kinds[end] == CommandLog.NEW_ENTITY) {
                placeholders.settle(entity);
            } else if (kinds[end] == CommandLog.ENTITY && entity != Entity.NONE) {
                words[end] = entity < 0 ? placeholders.resolve(entity) : entity;
                if (!world.isAlive(words[end])) {
                    alive = false;
                    early = entity < 0 && placeholders.isPending(entity) ? entity : early;
                }
            }
        }
        try {
            if (alive) {
                cursor.moveTo(log, start + 1);
                ((Command) Objects.requireNonNull(log.block.objects[start])).apply(world, cursor);
            } else if (early == Entity.NONE) {
                skipped++;
            } else {
                throw new IllegalStateException("A command names " + Entity.toString(early)
                        + ", whose creation has not been played back yet. Record both in one buffer, or play back or"
                        + " submit the creating buffer first.");
            }
        } catch (Throwable failure) {
            thrown = Errors.add(thrown, failure);
        }
        return end;
    }

    void trim() {
        memory.trim();
        placeholders.trim();
    }

    /** Returns what the first failed command threw. */
    @Nullable
    Throwable end() {
        Throwable first = thrown;
        thrown = null;
        playing = false;
        return first;
    }
}
