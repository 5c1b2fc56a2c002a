package dev.orrery.transform;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The chunks of one pass, by chunk index and by level. It changes only between passes. */
final class Tiles {
    /** Null for the chunks that the pass does not write. */
    @Nullable
    Tile[] byChunk = new Tile[0];
    /** What every transform chunk shows to its dependents. Null at the indices of other chunks. */
    WorldTransform[] matrices = new WorldTransform[0];

    private final World world;
    private final boolean render;
    private final Query transforms;
    private final ChunkVisitor lister = this::list;
    private final ArrayList<Bucket> buckets = new ArrayList<>();
    private @Nullable Tile[] previous = new Tile[0];
    private long layout = -1;
    private int levels;

    Tiles(World world, boolean render) {
        this.world = world;
        this.render = render;
        transforms = world.query().all(Types.LOCAL).build();
    }

    /** Catches up with the world's chunks. */
    void refresh() {
        if (layout == world.layoutVersion()) {
            return;
        }
        @Nullable Tile[] spare = previous;
        previous = byChunk;
        byChunk = spare.length < previous.length ? new Tile[previous.length] : spare;
        Arrays.fill(matrices, null);
        for (int level = 0; level < buckets.size(); level++) {
            buckets.get(level).clear();
        }
        levels = 0;
        transforms.forEach(lister);
        for (int index = 0; index < previous.length; index++) {
            // An empty chunk that the world keeps for reuse keeps its tile, so that filling it allocates nothing.
            Tile old = previous[index];
            if (old != null && byChunk[index] == null && old.chunk.isInWorld()) {
                byChunk[index] = old;
                levels = Math.max(levels, old.bucket.level + 1);
            }
            previous[index] = null;
        }
        while (buckets.size() > levels) {
            buckets.remove(buckets.size() - 1);
        }
        layout = world.layoutVersion();
    }

    private void list(Chunk chunk, Rows rows) {
        int index = chunk.index();
        if (index >= matrices.length) {
            matrices = Arrays.copyOf(matrices, index + index / 2 + 16);
            byChunk = Arrays.copyOf(byChunk, matrices.length);
        }
        boolean overridden = render && chunk.has(Types.RENDER);
        matrices[index] = chunk.read(overridden ? Types.RENDER : Types.WORLD);
        if (render && !overridden) {
            return;
        }
        int level = chunk.partition(Types.PARENT);
        while (buckets.size() <= level) {
            buckets.add(new Bucket(buckets.size()));
        }
        levels = Math.max(levels, level + 1);
        Tile tile = index < previous.length ? previous[index] : null;
        if (tile == null || tile.chunk != chunk) {
            LocalTransform poses = chunk.read(render && chunk.has(Types.RENDER_POSE) ? Types.RENDER_POSE : Types.LOCAL);
            tile = new Tile(chunk, buckets.get(level), poses, matrices[index]);
        }
        byChunk[index] = tile;
        tile.bucket.add(tile);
    }

    Tile of(Chunk chunk) {
        return Objects.requireNonNull(byChunk[chunk.index()]);
    }

    int levelCount() {
        return buckets.size();
    }

    Bucket bucket(int level) {
        return buckets.get(level);
    }
}
