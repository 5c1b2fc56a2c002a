package dev.orrery.ecs;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A world at one moment, in memory: {@link World#snapshot} fills it, and {@link World#restore} goes back to it, any number
 * of times. Reuse it, since filling it again copies only what has changed. For one thread at a time.
 */
public final class WorldSnapshot {
    @Nullable
    Contents contents;

    /** Creates an empty snapshot. */
    public WorldSnapshot() {}

    static final class Contents {
        final World world;
        final Entities.Saved entities;
        final ArrayChanges.Copy<long[]> births;
        final SavedLayout layout = new SavedLayout();
        final Cursors.Saved cursors = new Cursors.Saved();
        /** The state of each part, in the order in which they joined. */
        final ArrayList<Snapshots.PartState<?>> parts = new ArrayList<>();

        /** By chunk index. */
        @Nullable
        SavedChunk[] chunks = {};

        /** The version of changes at which the world last equalled this. */
        long version = Long.MIN_VALUE;

        Contents(World world, Births stamps) {
            this.world = world;
            entities = world.storage.entities.new Saved();
            births = stamps.newCopy();
        }

        @Nullable
        SavedChunk chunk(int index) {
            return index < chunks.length ? chunks[index] : null;
        }

        /** Returns the chunk that has an entity, or null if it was not alive. */
        @Nullable
        SavedChunk chunkOf(long entity) {
            long entry = entities.locate(entity);
            return entry < 0 ? null : chunks[Entities.chunkIn(entry)];
        }
    }
}
