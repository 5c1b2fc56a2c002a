package dev.orrery.ecs;

import dev.orrery.ecs.WorldSnapshot.Contents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Takes one world's snapshots, and knows what has joined them. Threads that ask at once take turns. */
final class Snapshots {
    final List<SnapshotPart<?>> parts = new CopyOnWriteArrayList<>();
    final List<RestoreListener> listeners = new CopyOnWriteArrayList<>();
    final long[] displaced = new long[Rows.wordsFor(Chunk.MAX_ROWS)];
    final long[] mask = new long[displaced.length];

    private final World world;
    private final Digest digest = new Digest();
    /** Those of the components that snapshots copy. */
    private final List<ChangeTracker> trackers = new ArrayList<>();

    private int trackedTypes;
    private @Nullable Births births;
    private @Nullable Restoring restoring;

    Snapshots(World world) {
        this.world = world;
    }

    synchronized long digest() {
        world.structure.checkBetweenChanges("digest");
        world.structure.visits.incrementAndGet();
        try {
            return digest.of(world);
        } finally {
            world.structure.visits.decrementAndGet();
        }
    }

    /** It does not flush, since that may move rows, and a snapshot must not change what follows. */
    synchronized void take(WorldSnapshot into) {
        world.structure.checkBetweenChanges("snapshot");
        Contents saved =
                into.contents != null && into.contents.world == world ? into.contents : new Contents(world, births());
        long now = now();
        checkCopyable(saved);
        // If a user's code throws from here on, the snapshot is half of one moment and half of another.
        into.contents = null;
        world.structure.visits.incrementAndGet();
        try {
            saveChunks(saved);
            saved.entities.save();
            births().save(saved.births);
            saved.layout.save(world.storage);
            world.storage.trackers.cursors.save(saved.cursors);
            meetParts(saved);
            for (int i = 0; i < saved.parts.size(); i++) {
                saved.parts.get(i).save();
            }
        } finally {
            world.structure.visits.decrementAndGet();
        }
        saved.version = now;
        into.contents = saved;
    }

    void restore(WorldSnapshot from) {
        world.structure.checkBetweenChanges("restore");
        Contents saved = from.contents;
        if (saved == null || saved.world != world) {
            throw new IllegalArgumentException(
                    saved == null
                            ? "The snapshot is empty. Fill it with snapshot() first."
                            : "The snapshot is of another world. To take entities across, use copyFrom() or a save.");
        }
        if (restoring == null) {
            restoring = new Restoring(world, this, births());
            world.onTrim(restoring::trim);
        }
        meetParts(saved);
        restoring.run(saved);
    }

    private Births births() {
        if (births == null) {
            births = new Births(world.storage);
            world.onTrim(births::trim);
        }
        return births;
    }

    /** Gives all changes so far a version, and returns one that every later change is above. */
    long now() {
        Storage storage = world.storage;
        for (; trackedTypes < world.components.idCount(); trackedTypes++) {
            ComponentType<?> type = world.components.byId(trackedTypes).type;
            if (type.role.isCopied()) {
                trackers.add(storage.trackers.of(type));
                type.companions.forEach(other -> trackers.add(storage.trackers.of(other.publicType())));
            }
        }
        for (int i = 0; i < trackers.size(); i++) {
            trackers.get(i).update(0, false, storage.chunkLimit());
        }
        return storage.trackers.clock.get();
    }

    private void checkCopyable(Contents saved) {
        for (int index = 0; index < world.storage.chunkLimit(); index++) {
            Chunk chunk = world.storage.chunkOrNull(index);
            SavedChunk before = saved.chunk(index);
            if (chunk == null || chunk.size() == 0) {
                continue;
            }
            boolean known = before != null && before.fits(chunk) && before.hasRowsOf(chunk);
            for (int c = 0; c < chunk.archetype.components.length; c++) {
                Column column = chunk.column(c);
                if (column.isInSnapshots() && (!known || SavedChunk.writtenSince(column, saved.version) != null)) {
                    column.checkCopyable();
                }
            }
        }
    }

    private void saveChunks(Contents saved) {
        int limit = world.storage.chunkLimit();
        if (saved.chunks.length < limit || Storage.isOversized(saved.chunks.length, limit)) {
            saved.chunks = Arrays.copyOf(saved.chunks, limit + limit / 2);
        }
        for (int index = 0; index < saved.chunks.length; index++) {
            Chunk live = index < limit ? world.storage.chunkOrNull(index) : null;
            SavedChunk copy = live == null ? null : saved.chunks[index];
            if (live != null) {
                copy = copy != null && copy.fits(live) ? copy : new SavedChunk(world.components, live);
                copy.save(live, saved.version, displaced, mask);
            }
            saved.chunks[index] = copy;
        }
    }

    private void meetParts(Contents saved) {
        while (saved.parts.size() < parts.size()) {
            saved.parts.add(PartState.of(parts.get(saved.parts.size())));
        }
    }

    record PartState<S>(SnapshotPart<S> part, S state) {
        static <S> PartState<S> of(SnapshotPart<S> part) {
            return new PartState<>(part, part.newState());
        }

        void save() {
            part.save(state);
        }

        void restore() {
            part.restore(state);
        }
    }
}
