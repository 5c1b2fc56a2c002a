package dev.orrery.ecs;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What a world tracks the changes of: nothing, until a reader first runs. Readers may do that at the same time. */
final class Trackers {
    /** Gives each batch of changes its version. */
    final AtomicLong clock;

    final Cursors cursors = new Cursors();

    private final Storage storage;
    private final List<ChangeTracker> all = new ArrayList<>();

    Trackers(Storage storage, long firstVersion) {
        this.storage = storage;
        clock = new AtomicLong(firstVersion);
    }

    ChangeTracker of(ComponentType<?> component) {
        return findOrStart(component, null);
    }

    /** The filter is tracked for as long as the object that this adds to the leases is reachable. */
    synchronized ChangeTracker of(Filter filter, List<Object> leases) {
        ChangeTracker tracker = findOrStart(null, filter);
        Object lease = Objects.requireNonNullElseGet(tracker.lease.get(), Object::new);
        tracker.lease = new WeakReference<>(lease);
        leases.add(lease);
        return tracker;
    }

    private synchronized ChangeTracker findOrStart(@Nullable ComponentType<?> component, @Nullable Filter filter) {
        for (ChangeTracker tracker : all) {
            if (tracker.component == component && Objects.equals(tracker.filter, filter)) {
                return tracker;
            }
        }
        ChangeTracker tracker = new ChangeTracker(clock, component, filter);
        storage.changeAllChunks(tracker::adopt);
        all.add(tracker);
        return tracker;
    }

    void adopt(Chunk chunk) {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).adopt(chunk);
        }
    }

    void trim() {
        for (int i = all.size() - 1; i >= 0; i--) {
            ChangeTracker tracker = all.get(i);
            if (tracker.filter != null && tracker.lease.refersTo(null)) {
                all.remove(i);
                storage.changeAllChunks(chunk -> chunk.untrack(tracker));
            } else {
                tracker.trim(storage.chunkLimit());
            }
        }
    }
}
