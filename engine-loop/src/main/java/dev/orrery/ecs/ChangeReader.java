package dev.orrery.ecs;

import dev.orrery.ecs.internal.Cursor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Selects the rows of a query that changed, or came to match, since its last successful run. */
final class ChangeReader {
    /** The number of batches of this run that are being visited now. */
    final AtomicInteger visits = new AtomicInteger();
    /** The selection of a run that one thread makes. */
    final Rows serialRows = new Rows();

    private final World world;
    private final Filter filter;
    private final ComponentState[] components;
    /** Conditions that a row can come to meet with no change to those components, and then shows something new. */
    private final List<Filter> entrances = new ArrayList<>();

    private final List<Object> leases = new ArrayList<>();
    private final Cursor cursor = new Cursor();
    /** The chunks of this run that are still to be visited. A run that fails never gets to zero. */
    private final AtomicInteger remaining = new AtomicInteger();

    private final ArrayDeque<Rows> spareRows = new ArrayDeque<>(2);
    /** For each tracker, whether this run folds a chunk's marks only when it comes to the chunk. */
    private final boolean[] foldsOnVisit;

    /** Those of the components, and then those of the entrances. Empty until the first run. */
    private volatile ChangeTracker[] trackers = {};
    /** Indices, since a reader that lies idle must keep no chunk. */
    private int[] selected = new int[0];

    private long since;
    private long until;

    ChangeReader(World world, Filter filter, Set<ComponentType<?>> watched) {
        this.world = world;
        this.filter = filter;
        Set<ComponentState> states = new LinkedHashSet<>();
        for (ComponentType<?> type : watched) {
            states.add(world.components.stateOf(type));
            ComponentType<?> standIn = type.standIn();
            if (standIn != null) {
                states.add(world.components.stateOf(standIn));
                entrances.add(new Filter(filter.all(), filter.none(), filter.includesDisabled(), type));
            }
        }
        if (!filter.none().isEmpty() || !watched.containsAll(filter.all())) {
            entrances.add(filter);
        }
        components = states.toArray(new ComponentState[0]);
        foldsOnVisit = new boolean[components.length + entrances.size()];
    }

    boolean mayHaveChanges() {
        checkAccess();
        ChangeTracker[] started = trackers;
        for (ChangeTracker tracker : started) {
            if (tracker.hasChangesAfter(cursor.version())) {
                return true;
            }
        }
        return started.length == 0;
    }

    private void checkAccess() {
        for (ComponentState component : components) {
            component.checkRead();
        }
    }

    /** Starts a run, and returns the number of chunks to visit. */
    int begin(boolean parallel) {
        if (visits.get() > 0) {
            throw new IllegalStateException("A query with a changed() filter was started during its own run."
                    + " Order the two runs, or build a query for each.");
        }
        checkAccess();
        ChangeTracker[] started = trackers.length > 0 ? trackers : startTracking();
        int limit = world.storage.chunkLimit();
        since = cursor.version();
        for (int i = 0; i < started.length; i++) {
            foldsOnVisit[i] = started[i].update(since, parallel && !mayWrite(i), limit);
        }
        // Every later change takes a greater number from the clock.
        until = world.storage.trackers.clock.get();
        int count = select(started, limit);
        for (int i = 0; i < started.length; i++) {
            // A visitor that may write could mark a chunk while another thread folds it, so then all is folded first.
            if (foldsOnVisit[i] && mayWrite(i)) {
                foldsOnVisit[i] = false;
                for (int at = 0; at < count; at++) {
                    fold(started[i], selected[at]);
                }
            }
        }
        if (parallel) {
            remaining.set(count);
        }
        if (count == 0) {
            finish();
        }
        return count;
    }

    private boolean mayWrite(int tracker) {
        return tracker < components.length && world.guard.mayWrite(components[tracker].type);
    }

    private ChangeTracker[] startTracking() {
        ChangeTracker[] started = new ChangeTracker[foldsOnVisit.length];
        for (int i = 0; i < started.length; i++) {
            started[i] = i < components.length
                    ? world.storage.trackers.of(components[i].type)
                    : world.storage.trackers.of(entrances.get(i - components.length), leases);
        }
        world.storage.trackers.cursors.add(cursor);
        trackers = started;
        return started;
    }

    /** Lists the chunks that may have changed, whether or not they match, and returns their number. */
    private int select(ChangeTracker[] started, int limit) {
        if (selected.length < limit || Storage.isOversized(selected.length, limit)) {
            selected = new int[limit + limit / 2];
        }
        int count = 0;
        for (int block = 0; block < Rows.wordsFor(limit); block++) {
            long bits = since == Cursor.NEVER ? Rows.fullWord(block, limit) : 0;
            for (ChangeTracker tracker : started) {
                bits |= tracker.chunksAfter(since, block, limit);
            }
            for (; bits != 0; bits &= bits - 1) {
                selected[count++] = (block << 6) + Long.numberOfTrailingZeros(bits);
            }
        }
        return count;
    }

    private static void fold(ChangeTracker tracker, int chunk) {
        RowChanges changes = tracker.in(chunk);
        if (changes != null) {
            changes.foldShared();
        }
    }

    /** Any thread may call it, once for each index of the run. */
    void visit(ChunkVisitor visitor, int from, int to, Rows scratch) {
        boolean inJob = world.guard.isCallerInJob();
        for (int at = from; at < to; at++) {
            Rows rows = rows(at, scratch);
            if (rows != null) {
                world.storage.chunk(selected[at]).visit(visitor, rows, inJob);
            }
        }
    }

    /** Returns the selection for one index of the run, or null if it is empty. */
    @Nullable
    Rows rows(int at, Rows scratch) {
        ChangeTracker[] started = trackers;
        // A chunk that does not match is folded too, since the cursor is about to pass its version.
        for (int i = 0; i < started.length; i++) {
            if (foldsOnVisit[i]) {
                fold(started[i], selected[at]);
            }
        }
        Chunk chunk = world.storage.chunkOrNull(selected[at]);
        if (chunk == null || chunk.size() == 0 || !filter.matches(chunk.archetype)) {
            return null;
        }
        if (since == Cursor.NEVER) {
            return chunk.allRows;
        }
        return scratch.select(chunk, started, since) ? scratch : null;
    }

    synchronized Rows borrowRows() {
        return spareRows.isEmpty() ? new Rows() : spareRows.pop();
    }

    /** Ends a batch of a parallel run that has succeeded. */
    void visited(int chunks, Rows borrowed) {
        synchronized (this) {
            spareRows.push(borrowed);
        }
        if (chunks > 0 && remaining.addAndGet(-chunks) == 0) {
            finish();
        }
    }

    /** Ends a run that has succeeded. */
    void finish() {
        if (until != since) {
            world.guard.advance(cursor, until);
        }
    }
}
