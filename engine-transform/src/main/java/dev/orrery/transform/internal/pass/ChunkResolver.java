package dev.orrery.transform.internal.pass;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.internal.graph.Evaluator;
import dev.orrery.transform.internal.graph.References;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.kernel.Anchors;
import dev.orrery.transform.internal.kernel.Kernel;
import dev.orrery.transform.internal.kernel.MatrixRows;
import dev.orrery.transform.internal.kernel.ParentColumn;
import dev.orrery.transform.internal.kernel.PoseRows;
import dev.orrery.transform.internal.kernel.Raw;
import dev.orrery.transform.internal.kernel.ScalarKernel;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Computes the chunks of one level. Any number of threads may call it, each for chunks of its own. */
final class ChunkResolver {
    /*
     * A thread writes only the chunk that it was given: its mask, its cached parents and its matrices. It reads the masks
     * and matrices of lower levels, whose jobs have ended. So no two threads touch the same memory with a write.
     */

    /**
     * With fewer than one row in this many dirty, the processor no longer sees a stream that it could fetch ahead. 2 and
     * 32 measured within a tenth.
     */
    private static final int SPARSE_SHARE = 8;

    /** Vectors gain nothing on a single row. */
    private static final int SHORTEST_VECTOR_RUN = 2;

    /** A chunk of up to this many rows is most likely all of its kind, and in the cache. */
    private static final int MOST_UNFETCHED = 256;

    private static final long[] NONE_DIRTY = new long[PassChunk.MOST_WORDS];

    /** The first exception from a transform function in this pass. */
    final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();

    private final TransformGraph graph;
    private final World world;
    private final References references;
    private final Vector3dc origin;
    private final PassIndex index;
    private final boolean render;

    ChunkResolver(TransformGraph graph, PassIndex index, boolean render) {
        this.graph = graph;
        world = graph.world;
        references = graph.references;
        origin = graph.origin.ofMatrices;
        this.index = index;
        this.render = render;
    }

    /** Returns the number of rows that it computed. */
    int compute(PassChunk chunk, Kernel kernel, long pass) {
        int count = findDirty(chunk, pass);
        if (count == 0) {
            return 0;
        }
        int size = chunk.chunk.size();
        open(chunk, count);
        if (chunk.evaluator == null && count > 1 && size > MOST_UNFETCHED) {
            fetch(chunk, count * SPARSE_SHARE < size);
        }
        if (count == size) {
            computeRows(chunk, kernel, 0, size);
            return count;
        }
        for (int from = chunk.nextDirty(0), to; from < size; from = chunk.nextDirty(to)) {
            to = chunk.nextClean(from);
            computeRows(chunk, kernel, from, to);
        }
        return count;
    }

    /** Readies a chunk whose mask is complete, and has that many rows, for {@link #computeRows}. */
    void open(PassChunk chunk, int count) {
        markChanged(chunk, chunk.out, count);
        if (chunk.drawn != null) {
            markChanged(chunk, chunk.drawn, count);
        }
        if (!render && chunk.derived != null && chunk.derived.remove(chunk.dirty) && !graph.posesLapsed) {
            graph.posesLapsed = true;
        }
    }

    /** Computes a range of dirty rows, in order. */
    void computeRows(PassChunk chunk, Kernel kernel, int first, int end) {
        float[] out = Raw.floats(chunk.out);
        for (int from = first, to; from < end; from = to) {
            to = chunk.endOfRun(from, end);
            Kernel chosen = to - from < SHORTEST_VECTOR_RUN ? ScalarKernel.INSTANCE : kernel;
            float[] poses = chunk.posesOf(from, to);
            // A row with no parent is on level zero, unless it is computed.
            boolean roots = chunk.parents.isRoot(from);
            if (roots) {
                chosen.roots(poses, out, from, to);
            } else {
                chunk.parents.verify(world, index.chunks, from, to);
                chosen.children(poses, chunk.parents, index.matrices, out, from, to);
            }
            if (chunk.evaluator != null) {
                evaluate(chunk, chunk.evaluator, from);
            } else if (roots && (!Anchors.isZero(origin) || chunk.mayHaveAnchors())) {
                offsetRoots(chunk, out, from, to);
            }
            // The render matrix follows the world matrix, so it is never stale. A render pass may then overwrite it.
            if (chunk.drawn != null) {
                int at = from * Raw.MATRIX;
                System.arraycopy(out, at, Raw.floats(chunk.drawn), at, (to - from) * Raw.MATRIX);
            }
        }
    }

    /** Takes the translations of a range of roots from their anchors to the origin. */
    private void offsetRoots(PassChunk chunk, float[] out, int from, int to) {
        for (int row = from; row < to; row++) {
            PoseRows anchors = chunk.anchorsOf(row);
            int at = row * Raw.MATRIX + 9;
            out[at] = Anchors.relative(out[at], Anchors.get(anchors, row, 0), origin.x());
            out[at + 1] = Anchors.relative(out[at + 1], Anchors.get(anchors, row, 1), origin.y());
            out[at + 2] = Anchors.relative(out[at + 2], Anchors.get(anchors, row, 2), origin.z());
        }
    }

    /** Completes a chunk's mask, and returns the number of dirty rows. */
    private int findDirty(PassChunk chunk, long pass) {
        chunk.enter(pass);
        int size = chunk.chunk.size();
        // A computed entity is always marked through its edges, since its parent may lie on any level above.
        PassLevel.Reach reach = chunk.evaluator == null ? chunk.level.reach : PassLevel.Reach.PUSHED;
        if (reach == PassLevel.Reach.ALL) {
            chunk.markAll();
            return size;
        }
        if (reach == PassLevel.Reach.SWEEP && chunk.countDirty() < size) {
            chunk.parents.verify(world, index.chunks, 0, size);
            sweep(chunk, pass);
        }
        return chunk.countDirty();
    }

    private static void markChanged(PassChunk chunk, MatrixRows column, int count) {
        if (count == column.size()) {
            Raw.touch(column, 0, count);
        } else {
            Raw.touch(column, chunk.dirty);
        }
    }

    /**
     * Reads the cache lines that scattered rows, or scattered parents, will need. The kernel is too long for the
     * processor to overlap the misses of several rows; these short loops overlap them all.
     */
    private void fetch(PassChunk chunk, boolean sparse) {
        if (sparse) {
            fetchRows(chunk);
        }
        if (chunk.level.number > 0) {
            if (!sparse) {
                chunk.parents.verify(world, index.chunks, 0, chunk.chunk.size());
            }
            if (sparse ? chunk.parents.isVerified(world, index.chunks) : chunk.parents.scattered) {
                fetchParents(chunk);
            }
        }
    }

    private static void fetchRows(PassChunk chunk) {
        float[] poses = Raw.floats(chunk.poses);
        float[] out = Raw.floats(chunk.out);
        ParentColumn parents = chunk.parents;
        float sum = 0;
        for (int word = 0; word < chunk.dirty.length; word++) {
            for (long bits = chunk.dirty[word]; bits != 0; bits &= bits - 1) {
                int row = (word << 6) + Long.numberOfTrailingZeros(bits);
                sum += poses[row * Raw.POSE]
                        + poses[(row + 1) * Raw.POSE - 1]
                        + out[row * Raw.MATRIX]
                        + out[(row + 1) * Raw.MATRIX - 1]
                        + (float) parents.row(row);
            }
        }
        chunk.fetched = sum;
    }

    private void fetchParents(PassChunk chunk) {
        ParentColumn parents = chunk.parents;
        float sum = 0;
        for (int word = 0; word < chunk.dirty.length; word++) {
            for (long bits = chunk.dirty[word]; bits != 0; bits &= bits - 1) {
                int row = (word << 6) + Long.numberOfTrailingZeros(bits);
                float[] above = Raw.floats(index.matrices[parents.chunk(row)]);
                int at = parents.row(row) * Raw.MATRIX;
                sum += above[at] + above[at + Raw.MATRIX];
            }
        }
        chunk.fetched += sum;
    }

    /** Marks the rows whose parents are dirty. The parents must have been located. */
    private void sweep(PassChunk chunk, long pass) {
        ParentColumn parents = chunk.parents;
        int size = chunk.chunk.size();
        int lastChunk = -1;
        long[] above = NONE_DIRTY;
        for (int first = 0; first < size; first += Long.SIZE) {
            long bits = 0;
            for (int row = first, end = Math.min(size, first + Long.SIZE); row < end; row++) {
                if (parents.chunk(row) != lastChunk) {
                    lastChunk = parents.chunk(row);
                    PassChunk parent = index.byChunk[lastChunk];
                    above = parent != null && parent.pass == pass ? parent.dirty : NONE_DIRTY;
                }
                int parentRow = parents.row(row);
                bits |= ((above[parentRow >> 6] >>> parentRow) & 1) << row;
            }
            chunk.dirty[first >> 6] |= bits;
        }
    }

    private void evaluate(PassChunk chunk, Evaluator evaluator, int row) {
        long entity = chunk.chunk.entity(row);
        References.Computed computed = Objects.requireNonNull(references.computed(Entity.index(entity)));
        evaluator.begin();
        for (References.Edge edge : computed.references) {
            long source = world.entityAt(edge.source);
            evaluator.addReference(
                    Raw.floats(index.matrices[world.chunkOf(source).index()]), world.rowOf(source) * Raw.MATRIX);
        }
        boolean again = computed.everyPass && !render;
        try {
            float[] out = Raw.floats(chunk.out);
            if (chunk.parents.isRoot(row)) {
                Vector3dc anchor = Anchors.get(chunk.anchorsOf(row), row, evaluator.rootAnchor);
                evaluator.applyToRoot(computed.function, entity, out, row * Raw.MATRIX, anchor, origin);
            } else {
                evaluator.apply(computed.function, entity, out, row * Raw.MATRIX);
            }
        } catch (RuntimeException thrown) {
            failure.compareAndSet(null, thrown);
            again = true;
        }
        if (again) {
            chunk.chunk.write(References.COMPUTED).set(row, 0, 0);
        }
    }
}
