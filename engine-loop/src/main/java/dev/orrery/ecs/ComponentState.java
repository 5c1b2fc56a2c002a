package dev.orrery.ecs;

import dev.orrery.ecs.internal.AccessGuard;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What one world knows about one component type. */
final class ComponentState {
    private static final @Nullable Column[] NO_COLUMNS = {};

    /** The public form. */
    final ComponentType<?> type;

    /** Counts the types in the order in which the world met them. Permits keep their rights under it. */
    final int number;

    final Hooks addHooks = new Hooks();
    final Hooks removeHooks = new Hooks();
    final Hooks lastRemoveHooks = new Hooks();
    final Hooks loseHooks = new Hooks();
    final Hooks regainHooks = new Hooks();
    /** Set once a snapshot has found that it can copy the column's class. */
    boolean isCopyable;
    /** Negative until the type is first given to an entity. */
    int id = -1;

    final AccessGuard guard;
    /** By chunk index. */
    private @Nullable Column[] columns = NO_COLUMNS;

    ComponentState(ComponentType<?> type, int number, AccessGuard guard) {
        this.type = type;
        this.number = number;
        this.guard = guard;
    }

    void checkRead() {
        guard.checkRead(type, number);
    }

    void checkWrite() {
        guard.checkWrite(type, number);
    }

    @Nullable
    Column columnIn(int chunk) {
        @Nullable Column[] byChunk = columns;
        return chunk < byChunk.length ? byChunk[chunk] : null;
    }

    void setColumn(int chunk, @Nullable Column column) {
        if (chunk >= columns.length) {
            columns = Arrays.copyOf(columns, chunk + chunk / 2 + 4);
        }
        columns[chunk] = column;
    }

    void trim(int chunkLimit) {
        if (Storage.isOversized(columns.length, chunkLimit)) {
            columns = Arrays.copyOf(columns, chunkLimit);
        }
    }
}
