package dev.orrery.ecs;

import dev.orrery.ecs.WorldSnapshot.Contents;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Takes a world back to a snapshot, and tells those who follow it. */
final class Restoring {
    private final World world;
    private final Storage storage;
    private final Snapshots snapshots;
    private final Births births;
    private final long[] displaced;
    private final Ids came = new Ids();
    private final Ids went = new Ids();
    /** The entities that stay alive or not, but leave their rows. */
    private final Ids leaving = new Ids();
    /** The entities that gain a component with a callback, and beside each that component. */
    private final Ids gainers = new Ids();

    /** The living entities whose id the snapshot gave to another, which may be dead in it. */
    private final Ids namesakes = new Ids();

    private final LongConsumer noteNamesake = namesakes::add;
    private final ArrayList<ComponentState> gained = new ArrayList<>();
    private @Nullable Throwable thrown;
    private boolean running;

    Restoring(World world, Snapshots snapshots, Births births) {
        this.births = births;
        this.world = world;
        this.snapshots = snapshots;
        storage = world.storage;
        displaced = snapshots.displaced;
    }

    void run(Contents saved) {
        if (running) {
            throw new IllegalStateException("restore was called from a callback of another restore.");
        }
        running = true;
        thrown = null;
        try {
            world.structure.begin("restore");
            world.structure.visits.incrementAndGet();
            try {
                compare(saved);
                announceLosses(saved);
                replace(saved);
                announceGains();
            } finally {
                world.structure.visits.decrementAndGet();
            }
            tellListeners();
        } finally {
            running = false;
        }
        Errors.rethrow(thrown);
    }

    private @Nullable Chunk live(int index) {
        return index < storage.chunkLimit() ? storage.chunkOrNull(index) : null;
    }

    private void compare(Contents saved) {
        came.clear();
        went.clear();
        leaving.clear();
        gainers.clear();
        gained.clear();
        namesakes.clear();
        births.findNamesakes(saved.births, noteNamesake);
        for (int i = 0; i < namesakes.count; i++) {
            long entity = namesakes.get(i);
            SavedChunk copy = saved.chunkOf(entity);
            if (copy != null && isInSameRow(entity, copy, saved)) {
                leaving.add(entity);
                noteArrival(entity, copy.rows.archetype, saved);
            }
        }
        for (int index = 0; index < Math.max(storage.chunkLimit(), saved.chunks.length); index++) {
            Chunk live = live(index);
            SavedChunk copy = saved.chunk(index);
            Chunk twin = copy != null && copy.fits(live) ? copy.rows : null;
            if (copy != null && live != null && twin != null && copy.hasRowsOf(live)) {
                continue;
            }
            if (live != null && SavedChunk.findDisplaced(live, twin, displaced)) {
                for (int row = SavedChunk.next(displaced, 0); row >= 0; row = SavedChunk.next(displaced, row + 1)) {
                    leaving.add(live.entity(row));
                }
            }
            if (copy != null && SavedChunk.findDisplaced(copy.rows, twin == null ? null : live, displaced)) {
                for (int row = SavedChunk.next(displaced, 0); row >= 0; row = SavedChunk.next(displaced, row + 1)) {
                    noteArrival(copy.rows.entity(row), copy.rows.archetype, saved);
                }
            }
        }
    }

    /** Comparing the ids in the rows does not find such a one. */
    private boolean isInSameRow(long entity, SavedChunk copy, Contents saved) {
        return storage.entities.locate(entity) == saved.entities.locate(entity) && copy.fits(storage.chunkOf(entity));
    }

    /** Returns the chunk to which a living entity goes, or null if it is not in the snapshot. */
    private @Nullable SavedChunk targetOf(long entity, Contents saved) {
        SavedChunk target = saved.chunkOf(entity);
        return target == null || births.differs(entity, saved.births) ? null : target;
    }

    private void noteArrival(long entity, Archetype after, Contents saved) {
        boolean stays = storage.entities.isAlive(entity) && !births.differs(entity, saved.births);
        Archetype before = stays ? storage.chunkOf(entity).archetype : null;
        if (before == null) {
            came.add(entity);
        }
        for (ComponentState component : after.inHookOrder) {
            if (!component.regainHooks.isEmpty() && (before == null || before.indexOf(component.type) < 0)) {
                gainers.add(entity);
                gained.add(component);
            }
        }
    }

    private void announceLosses(Contents saved) {
        for (int i = 0; i < saved.parts.size(); i++) {
            saved.parts.get(i).part().beforeRestore();
        }
        for (int i = 0; i < leaving.count; i++) {
            long entity = leaving.get(i);
            SavedChunk target = targetOf(entity, saved);
            if (target == null) {
                went.add(entity);
            }
            for (ComponentState component : storage.chunkOf(entity).archetype.inHookOrder) {
                if (target == null || target.rows.archetype.indexOf(component.type) < 0) {
                    thrown = component.loseHooks.run(entity, thrown);
                }
            }
        }
    }

    /** What is thrown in here leaves half of each moment, and stops the world. */
    private void replace(Contents saved) {
        try {
            snapshots.now();
            for (int i = 0; i < leaving.count; i++) {
                long entity = leaving.get(i);
                SavedChunk target = targetOf(entity, saved);
                if (target != null) {
                    int row = Entities.rowIn(saved.entities.locate(entity));
                    target.carry(row, storage.chunkOf(entity), storage.rowOf(entity));
                }
            }
            for (int i = 0; i < namesakes.count; i++) {
                // Its row then counts as displaced, even where the snapshot has the same id.
                storage.chunkOf(namesakes.get(i)).entities[storage.rowOf(namesakes.get(i))] = Entity.NONE;
            }
            SavedLayout.forget(storage);
            for (int index = 0; index < Math.max(storage.chunkLimit(), saved.chunks.length); index++) {
                SavedChunk copy = saved.chunk(index);
                if (copy == null ? live(index) != null : !copy.fits(live(index))) {
                    storage.replace(index, copy == null ? null : copy.rows.table.key);
                }
                if (copy != null) {
                    copy.restore(
                            Objects.requireNonNull(live(index)), saved.version, storage, displaced, snapshots.mask);
                }
            }
            saved.layout.restore(storage);
            saved.entities.restore();
            births.restore(saved.births);
            saved.version = snapshots.now();
            storage.trackers.cursors.restore(saved.cursors, world.guard);
            for (int i = 0; i < saved.parts.size(); i++) {
                saved.parts.get(i).restore();
            }
        } catch (RuntimeException | Error failure) {
            storage.stop(failure);
            throw failure;
        }
    }

    private void announceGains() {
        for (int i = 0; i < gainers.count; i++) {
            thrown = gained.get(i).regainHooks.run(gainers.get(i), thrown);
        }
    }

    private void tellListeners() {
        for (int i = 0; i < snapshots.listeners.size(); i++) {
            try {
                snapshots.listeners.get(i).restored(came.view(), went.view());
            } catch (RuntimeException failure) {
                thrown = Errors.add(thrown, failure);
            }
        }
    }

    void trim() {
        if (running) {
            return;
        }
        came.trim();
        went.trim();
        leaving.trim();
        namesakes.trim();
        gained.clear();
        if (gainers.trim()) {
            gained.trimToSize();
        }
    }

    /** A list of entities that listeners can read, and not write. */
    private static final class Ids {
        private static final int FEW = 64;

        private LongBuffer all = LongBuffer.allocate(FEW);
        private LongBuffer view = all.asReadOnlyBuffer();
        private int most;
        int count;

        void clear() {
            count = 0;
        }

        void add(long entity) {
            if (count == all.capacity()) {
                use(LongBuffer.allocate(2 * count).put(0, all.array()));
            }
            all.put(count++, entity);
            most = Math.max(most, count);
        }

        /** Empties the list, and returns whether it gave back room that it has not needed since the last call. */
        boolean trim() {
            boolean oversized = all.capacity() > Math.max(16 * FEW, 4L * most);
            if (oversized) {
                use(LongBuffer.allocate(Math.max(FEW, most)));
            }
            count = 0;
            most = 0;
            return oversized;
        }

        private void use(LongBuffer buffer) {
            all = buffer;
            view = buffer.asReadOnlyBuffer();
        }

        long get(int index) {
            return all.get(index);
        }

        LongBuffer view() {
            return view.clear().limit(count);
        }
    }
}
