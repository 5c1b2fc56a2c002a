package dev.orrery.transform.internal.pass;

import dev.orrery.ecs.Chunk;
import dev.orrery.transform.internal.graph.Evaluator;
import dev.orrery.transform.internal.graph.PoseTypes;
import dev.orrery.transform.internal.graph.References;
import dev.orrery.transform.internal.graph.Tails;
import dev.orrery.transform.internal.kernel.Anchors;
import dev.orrery.transform.internal.kernel.MatrixRows;
import dev.orrery.transform.internal.kernel.ParentColumn;
import dev.orrery.transform.internal.kernel.PoseRows;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One chunk as a pass sees it: its columns, and which of its rows are out of date. */
final class PassChunk {
    static final int MOST_WORDS = Chunk.maxRows() / Long.SIZE;

    private static final float[] NO_POSES = {};
    private static final long[] NO_ROWS = {};

    final Chunk chunk;
    final PassLevel level;
    final PoseRows poses;
    final ParentColumn parents;
    final MatrixRows out;
    final boolean referenced;
    final boolean inTail;
    /** In a tail: a bit for each row that {@link TailResolver} has yet to put in order. */
    final long[] unordered;
    /** Set in the transform pass for a chunk with render matrices of its own. */
    final @Nullable MatrixRows drawn;
    /** Set for a chunk with render poses. */
    final @Nullable DerivedPoses derived;
    /** Set for such a chunk in the render pass. */
    final @Nullable PoseRows renderPoses;
    /** Set for a chunk of computed transforms. */
    final @Nullable Evaluator evaluator;

    /** A bit for each row. It means something only in the pass that {@link #pass} names. It has one word, or the most. */
    long[] dirty = new long[1];

    long pass;
    /** Never read. Storing it keeps the compiler from dropping the reads that fetch ahead. */
    float fetched;

    /** For render poses of which only some parts are set. */
    private float[] mixed = NO_POSES;

    PassChunk(Chunk chunk, PassLevel level, PoseTypes types, boolean render) {
        this.chunk = chunk;
        this.level = level;
        poses = chunk.read(types.local());
        out = chunk.read(types.matrices(render));
        parents = chunk.read(ParentColumn.TYPE);
        referenced = chunk.has(References.REFERENCED);
        inTail = Tails.isTail(chunk.partition(ParentColumn.TYPE));
        unordered = inTail ? new long[wordsBelow(Tails.MOST_ROWS)] : NO_ROWS;
        drawn = !render && chunk.has(types.render()) ? chunk.read(types.render()) : null;
        derived = chunk.has(DerivedPoses.TYPE) ? chunk.read(DerivedPoses.TYPE) : null;
        renderPoses = render && derived != null ? chunk.read(types.renderPose()) : null;
        evaluator = chunk.has(References.COMPUTED) ? new Evaluator() : null;
    }

    /** Returns true, with no row dirty, the first time in a pass. */
    boolean enter(long current) {
        if (pass == current) {
            return false;
        }
        pass = current;
        if (dirty.length > 1) {
            Arrays.fill(dirty, 0);
        } else if (chunk.size() <= Long.SIZE) {
            dirty[0] = 0;
        } else {
            dirty = new long[MOST_WORDS];
        }
        return true;
    }

    /** Returns the parts of a row that are computed from its own pose: all but those that its render pose overrides. */
    private int ownParts(int row) {
        if (renderPoses == null || derived == null) {
            return Raw.ALL_PARTS;
        }
        return derived.contains(row) ? 0 : Raw.unsetParts(renderPoses, row);
    }

    /** Returns the poses that a run of rows is computed from, at the rows' own offsets. */
    float[] posesOf(int from, int to) {
        int parts = ownParts(from);
        if (renderPoses == null || parts == Raw.ALL_PARTS) {
            return Raw.floats(poses);
        }
        float[] overrides = Raw.floats(renderPoses);
        if (parts == 0) {
            return overrides;
        }
        if (mixed.length != overrides.length) {
            mixed = new float[overrides.length];
        }
        System.arraycopy(overrides, from * Raw.POSE, mixed, from * Raw.POSE, (to - from) * Raw.POSE);
        for (int at = from * Raw.POSE; at < to * Raw.POSE; at += Raw.POSE) {
            Raw.copyParts(parts, Raw.floats(poses), at, mixed, at);
        }
        return mixed;
    }

    boolean mayHaveAnchors() {
        return Anchors.mayBeIn(poses) || (renderPoses != null && Anchors.mayBeIn(renderPoses));
    }

    /** Returns the column with a row's anchor. A derived pose has its own, and one that a user set has the entity's. */
    PoseRows anchorsOf(int row) {
        return renderPoses != null && derived != null && derived.contains(row) ? renderPoses : poses;
    }

    /** Returns the end of the rows from {@code from} on, up to a limit, that the kernel can take together. */
    int endOfRun(int from, int limit) {
        int end = evaluator != null ? from + 1 : limit;
        if (renderPoses == null) {
            return end;
        }
        int parts = ownParts(from);
        int row = from + 1;
        while (row < end && ownParts(row) == parts) {
            row++;
        }
        return row;
    }

    void markAll() {
        int size = chunk.size();
        for (int word = 0; word < size >> 6; word++) {
            dirty[word] = -1L;
        }
        if (size % Long.SIZE != 0) {
            dirty[size >> 6] = (1L << size) - 1;
        }
    }

    int countDirty() {
        int sum = 0;
        for (int word = 0; word < wordsBelow(chunk.size()); word++) {
            sum += Long.bitCount(dirty[word]);
        }
        return sum;
    }

    /** Returns the first dirty row from {@code row} on, or the size. */
    int nextDirty(int row) {
        return next(row, 0);
    }

    /** Returns the first row from {@code row} on that is not dirty, or the size. */
    int nextClean(int row) {
        return next(row, -1L);
    }

    private int next(int row, long flip) {
        int end = chunk.size();
        long skip = -1L << row;
        for (int word = row >> 6; word << 6 < end; word++) {
            long bits = (dirty[word] ^ flip) & skip;
            if (bits != 0) {
                return Math.min(end, (word << 6) + Long.numberOfTrailingZeros(bits));
            }
            skip = -1L;
        }
        return end;
    }

    static int wordsBelow(int row) {
        return (row + Long.SIZE - 1) >> 6;
    }
}
