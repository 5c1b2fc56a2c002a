package dev.orrery.transform.internal.pass;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Stage;
import dev.orrery.transform.internal.graph.Links;
import dev.orrery.transform.internal.graph.Origin;
import dev.orrery.transform.internal.graph.PoseTypes;
import dev.orrery.transform.internal.graph.References;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.kernel.Kernel;
import dev.orrery.transform.internal.kernel.ScalarKernel;
import dev.orrery.transform.internal.space.Following;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Brings one world's matrices up to date, level by level: the world matrices from local poses, or the render matrices
 * from render poses. One thread at a time steers it, and any number help with {@link #seed} and {@link #compute(int, int)}.
 */
public final class Propagation {
    /**
     * Looking up one parent's children costs a cache miss, which is about what sweeping this many rows does. On random
     * trees, sweeping sooner measured slower.
     */
    private static final int ROWS_PER_PARENT = 16;

    /**
     * Marking a child costs the misses of its links, its location and its chunk, and is serial where a sweep is not. 1
     * measured slower; 8 and 16 were faster with thousands of scattered writes in a million, and slower with hundreds.
     */
    private static final int PARENTS_PER_CHILD = 4;

    /** Taking a full chunk's changes costs about a microsecond, far less than computing it. */
    private static final int MOST_SEEDED_INLINE = 32 * Chunk.maxRows();

    private static final int CHUNKS_PER_SEED_BATCH = 4;

    private final TransformGraph graph;
    private final Origin origin;
    private final World world;
    private final PoseTypes types;
    private final Links links;
    private final References references;
    private final boolean render;
    private final String category;
    private final JobOptions seedOptions;
    private final PassIndex index;
    private final ChunkResolver resolver;
    private final TailResolver tails;
    /** The written local poses, or for the render pass the new world matrices. */
    private final Query moved;
    /** The functions that ask for another evaluation, or for the render pass the written render poses. */
    private final Query marked;

    private final ChunkVisitor seed = this::seed;
    private final Stage.Range compute = (from, to) -> this.sharedTotals.addAndGet(compute(from, to));
    private final ConcurrentHashMap<Kernel, Stage> stages = new ConcurrentHashMap<>();

    /** The levels that have been entered in this pass. */
    private final BitSet waiting = new BitSet();

    /** The chunks that have changes, in no fixed order. The threads that seed claim its cells. */
    private @Nullable PassChunk[] seeded = new PassChunk[0];

    private final AtomicInteger seededCount = new AtomicInteger();
    /** What {@link #compute(int, int)} returned for the current level, summed over its threads. */
    private final AtomicLong sharedTotals = new AtomicLong();

    private Kernel kernel = ScalarKernel.INSTANCE;
    private @Nullable PassLevel current;
    private long pass;
    private int computed;
    /** Still set at the start of a pass if the previous one was cut short, and may have taken changes with it. */
    private boolean underWay;

    public Propagation(TransformGraph graph, boolean render) {
        this.graph = graph;
        origin = graph.origin;
        world = graph.world;
        types = graph.types;
        links = graph.links;
        references = graph.references;
        this.render = render;
        category = render ? "interpolation" : "transform";
        seedOptions =
                JobOptions.named(category + " changes").withCategory(category).withBatchSize(CHUNKS_PER_SEED_BATCH);
        index = new PassIndex(world, types, render);
        resolver = new ChunkResolver(graph, index, render);
        tails = new TailResolver(world, index, resolver);
        moved = (render
                        ? world.query().all(types.render()).changed(types.world())
                        : world.query().changed(types.local()))
                .includingDisabled()
                .build();
        marked = world.query()
                .includingDisabled()
                .changed(render ? types.renderPose() : References.COMPUTED)
                .build();
        world.onTrim(this::trim);
    }

    private void trim() {
        current = null;
        index.trim();
        seeded = seeded.length > index.byChunk.length ? new PassChunk[0] : seeded;
        Arrays.fill(seeded, null);
    }

    /** Returns the stage that makes a pass with a kernel. Any thread may call it. */
    public Stage stage(Kernel with) {
        Stage stage = stages.get(with);
        return stage != null ? stage : stages.computeIfAbsent(with, Pass::new);
    }

    private boolean isDue() {
        world.checkWrite(types.matrices(render));
        graph.checkFlushed();
        if (!render && !origin.followsInLoop) {
            Following.catchUp(graph);
            origin.announce();
        }
        if (hasNewOrigin()) {
            return true;
        }
        // A world with nothing to draw differently never starts tracking the changes of its world matrices.
        return !(render && moved.isEmpty()) && (underWay || moved.mayHaveChanges() || marked.mayHaveChanges());
    }

    /** The render pass needs no such check, since it follows the world matrices that have changed. */
    private boolean hasNewOrigin() {
        return !render && !origin.ofMatrices.equals(origin.position);
    }

    private void start(Kernel with) {
        boolean everything = underWay || hasNewOrigin();
        if (!render) {
            origin.ofMatrices.set(origin.position);
        }
        underWay = true;
        kernel = with;
        current = null;
        computed = 0;
        pass++;
        waiting.clear();
        resolver.failure.setPlain(null);
        index.refresh();
        seededCount.setPlain(0);
        if (seeded.length < index.byChunk.length) {
            seeded = new PassChunk[index.byChunk.length];
        }
        for (int number = 0; everything && number < index.levelCount(); number++) {
            markAll(index.level(number).chunks);
            markAll(index.level(number).tail);
        }
    }

    private void markAll(List<PassChunk> chunks) {
        for (int i = 0; i < chunks.size(); i++) {
            enter(chunks.get(i)).markAll();
        }
    }

    /** Any thread, for a chunk of its own. */
    private void seed(Chunk chunk, Rows rows) {
        PassChunk changed = index.of(chunk);
        boolean clean = changed.enter(pass);
        if (clean) {
            seeded[seededCount.getAndIncrement()] = changed;
        }
        if (rows.count() == chunk.size()) {
            changed.markAll();
        } else if (clean) {
            rows.copyTo(changed.dirty);
        } else {
            for (int row = rows.first(); row >= 0; row = rows.next(row)) {
                changed.dirty[row >> 6] |= 1L << row;
            }
        }
    }

    private void enterSeeded() {
        for (int i = 0, count = seededCount.getPlain(); i < count; i++) {
            PassChunk chunk = Objects.requireNonNull(seeded[i]);
            enter(chunk.level).mark(chunk);
        }
    }

    /**
     * Ends the current level, and computes those after it up to one that may be worth sharing. Returns that, or null at the
     * end of the pass.
     */
    private @Nullable PassLevel advance() {
        long totals = sharedTotals.getPlain();
        sharedTotals.setPlain(0);
        while (true) {
            if (current != null) {
                spread(current, totals);
            }
            int number = waiting.nextSetBit(current == null ? 0 : current.number + 1);
            current = number < 0 ? null : index.level(number);
            if (current == null || current.workCount() > 1) {
                return current;
            }
            totals = compute(0, current.workCount());
        }
    }

    /**
     * Computes a range of the current level's {@link PassLevel#work}. Returns the number of rows computed, and above it the
     * number of chunks computed in full.
     */
    private long compute(int from, int to) {
        PassLevel level = Objects.requireNonNull(current);
        long totals = 0;
        for (int i = from; i < to; i++) {
            PassChunk chunk = level.work(i);
            int count = resolver.compute(chunk, kernel, pass);
            totals += count + (count == chunk.chunk.size() ? 1L << 32 : 0);
        }
        return totals;
    }

    private void spread(PassLevel level, long totals) {
        int count = (int) totals + (level.tail.isEmpty() ? 0 : tails.compute(level.tail, kernel, pass));
        int fullChunks = (int) (totals >>> 32);
        for (int i = 0; level.referenced && i < level.visitedCount(); i++) {
            if (level.visited(i).referenced) {
                pushToComputed(level.visited(i));
            }
        }
        computed += count;

        PassLevel below = level.number + 1 < index.levelCount() ? index.level(level.number + 1) : null;
        if (count == 0 || below == null || below.chunks.isEmpty()) {
            return;
        }
        // The render pass has only some of a level's chunks, so full ones prove nothing there.
        if (!render && fullChunks == level.chunks.size()) {
            enter(below).reach = PassLevel.Reach.ALL;
        } else if (!pushToChildren(level, below.rows() / ROWS_PER_PARENT - count)) {
            enter(below).reach = PassLevel.Reach.SWEEP;
        }
    }

    /** Returns false if there are more children than the budget, in which case a sweep finds the rest. */
    private boolean pushToChildren(PassLevel parents, long budget) {
        long left = budget;
        for (int i = 0; i < parents.visitedCount() && left >= 0; i++) {
            PassChunk chunk = parents.visited(i);
            for (int row = chunk.nextDirty(0); row < chunk.chunk.size(); row = chunk.nextDirty(row + 1)) {
                int parent = Entity.index(chunk.chunk.entity(row));
                left -= (long) PARENTS_PER_CHILD * links.childCount(parent);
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

    private void pushToComputed(PassChunk chunk) {
        for (int row = chunk.nextDirty(0); row < chunk.chunk.size(); row = chunk.nextDirty(row + 1)) {
            int source = Entity.index(chunk.chunk.entity(row));
            for (References.Edge edge = references.firstEdge(source); edge != null; edge = edge.next) {
                mark(edge.dependent);
            }
        }
    }

    private void mark(int node) {
        long entity = world.entityAt(node);
        int row = world.rowOf(entity);
        enter(index.of(world.chunkOf(entity))).dirty[row >> 6] |= 1L << row;
    }

    private PassChunk enter(PassChunk chunk) {
        if (chunk.enter(pass)) {
            enter(chunk.level).mark(chunk);
        }
        return chunk;
    }

    private PassLevel enter(PassLevel level) {
        if (level.pass != pass) {
            waiting.set(level.number);
            level.begin(pass);
        }
        return level;
    }

    /** Two steps that take the changes, in turn since both may mark one chunk, and then one for each level of several chunks. */
    private final class Pass extends Stage {
        private final Kernel with;

        Pass(Kernel with) {
            super(JobOptions.named(category).withCategory(category));
            this.with = with;
        }

        @Override
        protected boolean begin() {
            return isDue();
        }

        @Override
        protected boolean step(int step) {
            if (step == 0) {
                start(with);
                visit(seedOptions, moved, seed, MOST_SEEDED_INLINE);
            } else if (step == 1) {
                if (marked.mayHaveChanges()) {
                    visit(seedOptions, marked, seed, MOST_SEEDED_INLINE);
                }
            } else {
                if (step == 2) {
                    enterSeeded();
                }
                PassLevel level = advance();
                if (level == null) {
                    return false;
                }
                share(level.options(category), level.workCount(), level.workRows(), compute);
            }
            return true;
        }

        /** Throws what a transform function threw. */
        @Override
        protected int end() {
            underWay = false;
            RuntimeException failure = resolver.failure.get();
            if (failure != null) {
                throw failure;
            }
            return computed;
        }
    }
}
