package dev.orrery.ecs;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Which columns of one component have changed, newest first. It does nothing until somebody first reads changes. */
final class ChangeTracker {
    private final AtomicLong clock;
    /** A stack that writers push on, and that is only ever taken whole, so it has no ABA problem. */
    private final AtomicReference<@Nullable RowChanges> marked = new AtomicReference<>();

    private @Nullable RowChanges newest;
    private boolean tracking;
    /** The version of the columns that were taken last. */
    private long version;

    ChangeTracker(AtomicLong clock) {
        this.clock = clock;
    }

    /** Starts tracking a new column, if changes are tracked at all. */
    void adopt(Column column, int capacity) {
        if (tracking) {
            column.changes = new RowChanges(this, column, capacity);
        }
    }

    void pushMarked(RowChanges changes) {
        RowChanges head;
        do {
            head = marked.get();
            changes.nextMarked = head;
        } while (!marked.compareAndSet(head, changes));
    }

    /**
     * Gives all marked columns a version. The caller has read access, so no writer runs. Of several readers the first does
     * the work, and the others find no marks; so each may read the result after leaving the lock.
     */
    synchronized void update(ComponentType<?> type, Storage storage) {
        if (!tracking) {
            tracking = true;
            for (int id = 0; id < storage.chunkLimit(); id++) {
                Chunk chunk = storage.chunkOrNull(id);
                Column column = chunk == null ? null : chunk.columnOrNull(type);
                if (column != null) {
                    adopt(column, column.chunk.capacity());
                }
            }
        }
        takeMarked();
    }

    /** Lets go of a released column. The stack may hold it, and no reader may ever come to empty that. */
    synchronized void forget(RowChanges changes) {
        takeMarked();
        unlist(changes);
    }

    private void takeMarked() {
        if (marked.get() == null) {
            return;
        }
        version = clock.incrementAndGet();
        RowChanges changes = marked.getAndSet(null);
        while (changes != null) {
            RowChanges next = changes.nextMarked;
            changes.nextMarked = null;
            changes.dequeue(version);
            if (changes.column.size > 0) {
                listAsNewest(changes);
            }
            changes = next;
        }
    }

    synchronized boolean hasChangesAfter(long cursor) {
        return version > cursor || marked.get() != null;
    }

    @Nullable
    RowChanges newest() {
        return newest;
    }

    void listAsNewest(RowChanges changes) {
        if (newest != changes) {
            unlist(changes);
            changes.older = newest;
            if (newest != null) {
                newest.newer = changes;
            }
            newest = changes;
        }
        changes.listedAt = version;
    }

    private void unlist(RowChanges changes) {
        if (changes.newer != null) {
            changes.newer.older = changes.older;
        } else if (newest == changes) {
            newest = changes.older;
        }
        if (changes.older != null) {
            changes.older.newer = changes.newer;
        }
        changes.newer = null;
        changes.older = null;
        changes.listedAt = 0;
    }
}
