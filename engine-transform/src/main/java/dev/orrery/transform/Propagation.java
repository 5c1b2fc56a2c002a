package dev.orrery.transform;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.Jobs;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Brings one world's matrices up to date, level by level: the world matrices from local poses, or the render matrices
 * from render poses. One thread at a time steers it, and any number help with {@link #compute}.
 */
final class Propagation {
    /** Pushing to one child costs a few cache misses, which is about what sweeping this many rows does. */
    private static final int ROWS_PER_PUSH = 64;

    final String category;
    final JobOptions options;

    private final World world;
    private final Links links;
    private final References references;
    private final boolean render;
    private final Tiles tiles;
    private final TileWork work;
    private final Query[] sources;
    private final ChunkVisitor seeder = this::seed;
    private final long[] seedRows = new long[Tile.WORDS];
    private final PriorityQueue<Bucket> waiting = new PriorityQueue<>(Comparator.comparingInt(bucket -> bucket.level));

    private final @Nullable PassJobs[] recentJobs = new PassJobs[8];

    private Kernel kernel = ScalarKernel.INSTANCE;
    private @Nullable Bucket current;
    private long pass;
    private int computed;
    /** Still set at the start of a pass if the previous one was cut short, after it had taken the changes. */
    private boolean underWay;

    Propagation(World world, Links links, References references, boolean render) {
        this.world = world;
        this.links = links;
        this.references = references;
        this.render = render;
        category = render ? "interpolation" : "transform";
        options = JobOptions.named(category).withCategory(category);
        tiles = new Tiles(world, render);
        work = new TileWork(world, references, tiles, render);
        sources = render
                ? new Query[] {
                    world.query().all(Types.RENDER).changed(Types.WORLD).build(),
                    world.query().changed(Types.RENDER_POSE).build()
                }
                : new Query[] {
                    world.query().changed(Types.LOCAL).build(),
                    world.query().changed(Types.COMPUTED).build()
                };
    }

    /** Returns the job objects for a caller, so that scheduling allocates nothing. Any thread may call it. */
    synchronized PassJobs jobsFor(PassSystem system, Jobs jobs) {
        for (PassJobs cached : recentJobs) {
            if (cached != null && cached.system == system && cached.jobs == jobs) {
                return cached;
            }
        }
        System.arraycopy(recentJobs, 0, recentJobs, 1, recentJobs.length - 1);
        PassJobs made = new PassJobs(system, jobs, this);
        recentJobs[0] = made;
        return made;
    }

    /** Returns, in constant time, whether a pass would have nothing to do. */
    boolean isIdle() {
        world.checkWrite(render ? Types.RENDER : Types.WORLD);
        // A world with nothing to draw differently never starts tracking the changes of its world matrices.
        if (render && sources[0].isEmpty()) {
            return true;
        }
        return !underWay && !sources[0].mayHaveChanges() && !sources[1].mayHaveChanges();
    }

    void begin(Kernel chosen) {
        boolean cutShort = underWay;
        underWay = true;
        kernel = chosen;
        current = null;
        computed = 0;
        pass++;
        waiting.clear();
        work.failure.set(null);
        tiles.refresh();
        for (Query source : sources) {
            source.forEach(seeder);
        }
        for (int level = 0; cutShort && level < tiles.levelCount(); level++) {
            tiles.bucket(level).tiles.forEach(tile -> enter(tile).markAll());
        }
    }

    private void seed(Chunk chunk, Rows rows) {
        Tile tile = enter(tiles.of(chunk));
        if (rows.count() == chunk.size()) {
            tile.markAll();
        } else {
            rows.copyTo(seedRows);
            for (int word = 0; word < Tile.WORDS; word++) {
                tile.dirty[word] |= seedRows[word];
            }
        }
    }

    /** Ends the bucket that was just computed, and returns the next one that has dirty rows, or null. */
    @Nullable
    Bucket advance() {
        if (current != null) {
            spread(current);
        }
        current = waiting.poll();
        return current;
    }

    /** Computes a range of the current bucket's {@link Bucket#work()}. */
    void compute(int from, int to) {
        List<Tile> list = Objects.requireNonNull(current).work();
        for (int i = from; i < to; i++) {
            work.compute(list.get(i), kernel, pass);
        }
    }

    int computedCount() {
        return computed;
    }

    /** Ends the pass, and throws what a transform function threw. */
    void end() {
        underWay = false;
        RuntimeException failure = work.failure.get();
        if (failure != null) {
            throw failure;
        }
    }

    private void spread(Bucket bucket) {
        List<Tile> list = bucket.work();
        int count = 0;
        int fullTiles = 0;
        for (int i = 0; i < list.size(); i++) {
            Tile tile = list.get(i);
            count += tile.count;
            fullTiles += tile.count == tile.chunk.size() ? 1 : 0;
            if (tile.referenced) {
                pushToComputed(tile);
            }
        }
        computed += count;
        Bucket below = bucket.level + 1 < tiles.levelCount() ? tiles.bucket(bucket.level + 1) : null;
        if (count == 0 || below == null || below.tiles.isEmpty()) {
            return;
        }
        // The render pass has tiles for only some of a level's chunks, so full tiles prove nothing there.
        if (!render && fullTiles == bucket.tiles.size()) {
            enter(below).reach = Bucket.Reach.ALL;
        } else if (!pushToChildren(list, below.rows() / ROWS_PER_PUSH - count)) {
            enter(below).reach = Bucket.Reach.SWEEP;
        }
    }

    /** Returns false if there are more children than the budget, in which case a sweep finds the rest. */
    private boolean pushToChildren(List<Tile> parents, long budget) {
        long left = budget;
        for (int i = 0; i < parents.size() && left >= 0; i++) {
            Tile tile = parents.get(i);
            for (int row = tile.nextDirty(0); row < tile.chunk.size(); row = tile.nextDirty(row + 1)) {
                int parent = Entity.index(tile.chunk.entity(row));
                left -= links.childCount(parent);
                if (left < 0) {
                    return false;
                }
                for (int child = links.firstChild(parent); child != 0; child = links.nextSibling(child)) {
                    mark(child);
                }
            }
        }
        return left >= 0;
    }

    private void pushToComputed(Tile tile) {
        for (int row = tile.nextDirty(0); row < tile.chunk.size(); row = tile.nextDirty(row + 1)) {
            int source = Entity.index(tile.chunk.entity(row));
            for (References.Edge edge = references.firstEdge(source); edge != null; edge = edge.next) {
                mark(edge.dependent);
            }
        }
    }

    private void mark(int node) {
        long entity = world.entityAt(node);
        int row = world.rowOf(entity);
        enter(tiles.of(world.chunkOf(entity))).dirty[row >> 6] |= 1L << row;
    }

    private Tile enter(Tile tile) {
        if (tile.enter(pass)) {
            enter(tile.bucket).marked.add(tile);
        }
        return tile;
    }

    private Bucket enter(Bucket bucket) {
        if (bucket.pass != pass) {
            bucket.pass = pass;
            bucket.reach = Bucket.Reach.PUSHED;
            bucket.marked.clear();
            waiting.add(bucket);
        }
        return bucket;
    }
}
