package dev.orrery.ecs;

import dev.orrery.ecs.internal.Cursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Objects;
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

    private final ArrayList<Rows> selected = new ArrayList<>();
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
        for (ComponentState component : components) {
            world.checkRead(component.type);
            component.changes.update(component.type, world.storage);
        }
        // Every later change to these components takes a greater number from the clock.
        until = world.clock.get();
        since = cursor.version();
        selected.clear();
        forgetReleasedChunks();
        int limit = world.storage.chunkLimit();
        if (rowsByChunk.length < limit) {
            rowsByChunk = Arrays.copyOf(rowsByChunk, limit + limit / 2);
            found = new long[Rows.wordsFor(rowsByChunk.length)];
            selected.ensureCapacity(rowsByChunk.length);
        }
        for (int index = 0; since == Cursor.NEVER && index < limit; index++) {
            Chunk chunk = world.storage.chunkOrNull(index);
            if (chunk != null && query.matches(chunk)) {
                found[index >> 6] |= 1L << index;
            }
        }
        selectChanged(since == Cursor.NEVER);
        remaining.set(selected.size());
        if (selected.isEmpty()) {
            world.gate.advance(cursor, until);
        }
        return selected.size();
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

    private void selectChanged(boolean anyFound) {
        int first = anyFound ? 0 : found.length;
        int last = anyFound ? found.length - 1 : -1;
        for (ComponentState component : components) {
            for (RowChanges changes = component.changes.newest();
                    changes != null && changes.listedAt > since;
                    changes = changes.older) {
                Chunk chunk = changes.column.chunk;
                if (query.matches(chunk)) {
                    int word = chunk.index() >> 6;
                    found[word] |= 1L << chunk.index();
                    first = Math.min(first, word);
                    last = Math.max(last, word);
                } else {
                    changes.fold();
                }
            }
        }
        for (int word = first; word <= last; word++) {
            for (long bits = found[word]; bits != 0; bits &= bits - 1) {
                select(Objects.requireNonNull(world.storage.chunkOrNull(word << 6 | Long.numberOfTrailingZeros(bits))));
            }
            found[word] = 0;
        }
    }

    private void select(Chunk chunk) {
        Rows rows = rowsByChunk[chunk.index()];
        if (rows == null) {
            rows = new Rows(chunk);
            rowsByChunk[chunk.index()] = rows;
        }
        selected.add(rows);
    }

    /** Any thread, once for each index of the run. */
    Rows rows(int index) {
        Rows rows = selected.get(index);
        rows.select(components, since);
        return rows;
    }

    void visited(int chunks) {
        if (chunks > 0 && remaining.addAndGet(-chunks) == 0) {
            world.gate.advance(cursor, until);
        }
    }
}
