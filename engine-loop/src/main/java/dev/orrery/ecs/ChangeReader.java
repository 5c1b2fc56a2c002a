package dev.orrery.ecs;

import dev.orrery.ecs.internal.Cursor;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Selects the rows of a query that changed since its last successful run. */
final class ChangeReader {
    /** The number of batches of this run that are being visited now. */
    final AtomicInteger visits = new AtomicInteger();

    private final World world;
    private final Query query;
    private final ComponentState[] components;
    private final Cursor cursor = new Cursor();
    /** The chunks of this run that are still to be visited. A run that fails never gets to zero. */
    private final AtomicInteger remaining = new AtomicInteger();

    /** For each component, whether this run folds a chunk's marks only when it comes to the chunk. */
    private final boolean[] foldsOnVisit;

    private int[] selected = new int[0];
    private @Nullable Rows[] rowsByChunk = new Rows[0];
    /** A bit for each chunk index, which puts the changed chunks in storage order. All zero between runs. */
    private long[] found = new long[0];

    private long releaseVersion;
    private long since;
    private long until;

    ChangeReader(World world, Query query, Set<ComponentType<?>> types) {
        this.world = world;
        this.query = query;
        Set<ComponentState> states = new LinkedHashSet<>();
        for (ComponentType<?> type : types) {
            states.add(world.components.stateOf(type));
            ComponentType<?> standIn = type.standIn();
            if (standIn != null) {
                states.add(world.components.stateOf(standIn));
            }
        }
        components = states.toArray(new ComponentState[0]);
        foldsOnVisit = new boolean[components.length];
    }

    boolean mayHaveChanges() {
        boolean any = false;
        for (ComponentState component : components) {
            world.checkRead(component.type);
            any |= component.changes.hasChangesAfter(cursor.version());
        }
        return any;
    }

    /** Starts a run, and returns the number of chunks to visit. */
    int begin() {
        if (visits.get() > 0) {
            throw new IllegalStateException("A query with a changed() filter was started during its own run."
                    + " Order the two runs, or build a query for each.");
        }
        for (int i = 0; i < components.length; i++) {
            // A visitor that may write could mark a chunk while another thread folds it, so then all is folded first.
            foldsOnVisit[i] = !world.guard.checkRead(components[i].type);
            components[i].changes.update(components[i].type, world.storage);
        }
        // Every later change to these components takes a greater number from the clock.
        until = world.clock.get();
        since = cursor.version();
        forgetReleasedChunks();
        int limit = world.storage.chunkLimit();
        if (rowsByChunk.length < limit) {
            rowsByChunk = Arrays.copyOf(rowsByChunk, limit + limit / 2);
            found = new long[Rows.wordsFor(rowsByChunk.length)];
            selected = new int[rowsByChunk.length];
        }
        int count = select(limit);
        for (int i = 0; i < components.length; i++) {
            for (int at = 0; !foldsOnVisit[i] && at < count; at++) {
                fold(world.storage.chunkOrNull(selected[at]), components[i]);
            }
        }
        remaining.set(count);
        if (count == 0) {
            world.guard.advance(cursor, until);
        }
        return count;
    }

    private void forgetReleasedChunks() {
        if (releaseVersion != world.storage.releaseVersion) {
            releaseVersion = world.storage.releaseVersion;
            for (int index = 0; index < rowsByChunk.length; index++) {
                Rows rows = rowsByChunk[index];
                if (rows != null && !rows.chunk.isInWorld()) {
                    rowsByChunk[index] = null;
                }
            }
        }
    }

    /** Lists the chunks that may have changed, whether or not they match, and returns their number. */
    private int select(int limit) {
        for (ComponentState component : components) {
            component.changes.addChunksAfter(since, found);
        }
        int count = 0;
        for (int word = 0; word < found.length; word++) {
            long inUse = Rows.fullWord(word, limit);
            for (long bits = since == Cursor.NEVER ? inUse : found[word] & inUse; bits != 0; bits &= bits - 1) {
                selected[count++] = (word << 6) + Long.numberOfTrailingZeros(bits);
            }
            found[word] = 0;
        }
        return count;
    }

    private static void fold(@Nullable Chunk chunk, ComponentState component) {
        Column column = chunk == null ? null : chunk.columnOrNull(component.type);
        if (column != null && column.changes != null) {
            column.changes.fold();
        }
    }

    /** Returns null for a chunk that does not match. Any thread may call it, once for each index of the run. */
    @Nullable
    Rows rows(int index) {
        Chunk chunk = world.storage.chunkOrNull(selected[index]);
        // A chunk that does not match is folded too, since the cursor is about to pass its version.
        for (int i = 0; i < components.length; i++) {
            if (foldsOnVisit[i]) {
                fold(chunk, components[i]);
            }
        }
        if (chunk == null || !query.matches(chunk)) {
            return null;
        }
        Rows rows = rowsByChunk[chunk.index()];
        if (rows == null) {
            rows = new Rows(chunk);
            rowsByChunk[chunk.index()] = rows;
        }
        rows.select(components, since);
        return rows;
    }

    void visited(int chunks) {
        if (chunks > 0 && remaining.addAndGet(-chunks) == 0) {
            world.guard.advance(cursor, until);
        }
    }
}
