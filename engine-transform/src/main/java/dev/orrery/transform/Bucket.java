package dev.orrery.transform;

import dev.orrery.ecs.Chunk;
import dev.orrery.jobs.JobOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The chunks of one level. None of their rows depends on another, so they can be computed in any order. */
final class Bucket {
    /** How the rows that follow from dirty parents are found. */
    enum Reach {
        /** They are marked already. */
        PUSHED,
        /** Each row tests its parent. */
        SWEEP,
        /** Every parent is dirty. */
        ALL
    }

    final int level;
    final ArrayList<Tile> tiles = new ArrayList<>(1);
    /** The tiles that have been marked in this pass. */
    final ArrayList<Tile> marked = new ArrayList<>(1);

    Reach reach = Reach.PUSHED;
    long pass;

    private @Nullable JobOptions options;

    Bucket(int level) {
        this.level = level;
    }

    /** Returns the tiles to visit. */
    List<Tile> work() {
        return reach == Reach.PUSHED ? marked : tiles;
    }

    /** Returns about the number of rows, without visiting every chunk. */
    long rows() {
        return tiles.size() == 1 ? tiles.get(0).chunk.size() : (long) tiles.size() * Chunk.MAX_ROWS;
    }

    JobOptions options(String category) {
        if (options == null) {
            // A full chunk takes some microseconds, against tens of nanoseconds to claim it, so batches can be small.
            options = JobOptions.named(category + " depth " + level)
                    .withCategory(category)
                    .withBatchSize(2);
        }
        return options;
    }
}
