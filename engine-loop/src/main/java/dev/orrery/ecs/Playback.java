package dev.orrery.ecs;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries out a world's commands, and holds those that other threads hand in. */
final class Playback {
    /** Counts down, so that a placeholder is negative and never the same as an earlier one. */
    final AtomicLong placeholders = new AtomicLong();

    final Consumer<CommandLog> player = this::play;
    long skipped;

    private final World world;
    /** From placeholder to entity. It lasts for a tick, or outside ticks for one playback. */
    private final EntityMap created = new EntityMap();

    private final CommandCursor cursor = new CommandCursor(created, new CommandLog(placeholders));
    private final ArrayDeque<CommandLog> submitted = new ArrayDeque<>();
    private final ArrayDeque<CommandLog> spare = new ArrayDeque<>();
    private volatile int submittedCount;
    private long createdInTick;
    private boolean playing;
    private @Nullable Throwable thrown;

    Playback(World world) {
        this.world = world;
    }

    /** Takes over a log, and returns an empty one. Any thread may call it. */
    synchronized CommandLog submit(CommandLog log) {
        submitted.add(log);
        submittedCount = submitted.size();
        return spare.isEmpty() ? new CommandLog(placeholders) : spare.remove();
    }

    void playbackSubmitted() {
        int count = submittedCount;
        if (count == 0) {
            return;
        }
        begin();
        for (; count > 0; count--) {
            CommandLog log;
            synchronized (this) {
                log = submitted.remove();
                submittedCount = submitted.size();
            }
            play(log);
            synchronized (this) {
                spare.add(log);
            }
        }
        Throwable first = end();
        if (first instanceof Error error) {
            throw error;
        }
        if (first != null) {
            throw new SubmissionFailedException(first);
        }
    }

    void begin() {
        if (playing) {
            throw new IllegalStateException("A command or a hook started a playback inside another. Use submit().");
        }
        world.structure.check("playback");
        playing = true;
        long tick = world.guard.tickStamp();
        if (tick == 0 || tick != createdInTick) {
            created.clear();
        }
        createdInTick = tick;
    }

    /** Plays a log and empties it. What a hook records in it meanwhile is played too. */
    void play(CommandLog log) {
        for (int start = 0, end; start < log.size; start = end) {
            boolean alive = true;
            for (end = start + 1; end < log.size && log.kinds[end] != CommandLog.COMMAND; end++) {
                long entity = log.words[end];
                if (log.kinds[end] == CommandLog.ENTITY && entity != Entity.NONE) {
                    log.words[end] = entity < 0 ? created.get(entity) : entity;
                    alive &= world.isAlive(log.words[end]);
                }
            }
            if (!alive) {
                skipped++;
                continue;
            }
            try {
                cursor.moveTo(log, start + 1);
                ((Command) Objects.requireNonNull(log.objects.get((int) log.words[start]))).apply(world, cursor);
            } catch (Throwable failure) {
                thrown = Errors.add(thrown, failure);
            }
        }
        log.clear();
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
