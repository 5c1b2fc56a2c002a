package dev.orrery.transform.internal.kernel;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Each row's parent, and where that was last seen, so that the pass finds it without a look-up. */
public final class ParentColumn extends Column {
    /**
     * Its partition tells the entity's level, and whether it is in that level's tail. Outside a tail, a level is zero or one
     * more than the deepest of the parent and the references. That depends on when the world flushes, so digests take the
     * graph's links instead.
     */
    public static final ComponentType<ParentColumn> TYPE = ComponentType.of("TransformParent", ParentColumn::new)
            .asCosmetic()
            .partitioned()
            .owned();

    private static final long NEVER = -1;
    /** The bones of a crowd have their parents in two or three chunks. */
    private static final int MOST_SOURCES = 6;

    private static final int ROW_BITS = Integer.SIZE - Integer.numberOfLeadingZeros(Chunk.maxRows() - 1);
    private static final int INDEX_SHIFT = 36;
    private static final long LOCATION = (1L << INDEX_SHIFT) - 1;

    /** The parent's entity index, or zero for a root, above its chunk and its row. A moving row takes one cache line along. */
    private long[] parents = new long[0];

    /** A hint: most parents lay in another chunk than the previous row's, when they were last located. */
    public boolean scattered;

    /** The world's row version at which every row's location was last found to be right. */
    private long verifiedAt = NEVER;
    /** The indices of the chunks that held the parents then. A count beyond the array stands for too many to list. */
    private final int[] sources = new int[MOST_SOURCES];

    private int sourceCount;

    public boolean isRoot(int row) {
        return index(row) == 0;
    }

    /** Returns the index of the chunk in which a row's parent was last seen. */
    public int chunk(int row) {
        return (int) ((parents[row] & LOCATION) >>> ROW_BITS);
    }

    /** Returns the row in which it was seen there. */
    public int row(int row) {
        return (int) parents[row] & ((1 << ROW_BITS) - 1);
    }

    private int index(int row) {
        return (int) (parents[row] >>> INDEX_SHIFT);
    }

    void locate(int row, int parentChunk, int parentRow) {
        parents[row] = (parents[row] & ~LOCATION) | (long) parentChunk << ROW_BITS | parentRow;
    }

    public void setParent(int row, int index) {
        markChanged(row);
        parents[row] = (long) index << INDEX_SHIFT;
        verifiedAt = NEVER;
    }

    /**
     * Returns whether every location is right, since no row has moved in the parents' chunks. Only a thread that has this
     * chunk to itself calls this or {@link #verify}.
     *
     * @param all the chunks that hold transforms, by index
     */
    public boolean isVerified(World world, @Nullable Chunk[] all) {
        if (verifiedAt == world.rowVersion()) {
            return true;
        }
        boolean right = verifiedAt != NEVER && sourceCount <= MOST_SOURCES;
        for (int i = 0; right && i < sourceCount; i++) {
            Chunk source = sources[i] < all.length ? all[sources[i]] : null;
            right = source != null && source.rowVersion() <= verifiedAt;
        }
        if (right) {
            verifiedAt = world.rowVersion();
        }
        return right;
    }

    /** Makes the locations of a range of rows right. */
    public void verify(World world, @Nullable Chunk[] all, int from, int to) {
        if (isVerified(world, all)) {
            return;
        }
        long before = verifiedAt;
        verifiedAt = NEVER;
        int jumps = 0;
        sourceCount = 0;
        for (int row = from, last = -1, unmoved = -1; row < to; row++) {
            if (isRoot(row) || chunk(row) == unmoved) {
                continue;
            }
            Chunk there = chunk(row) < all.length ? all[chunk(row)] : null;
            // A parent outlives its children, so a living entity with its index is the parent.
            if (there == null || row(row) >= there.size() || Entity.index(there.entity(row(row))) != index(row)) {
                long parent = world.entityAt(index(row));
                locate(row, world.chunkOf(parent).index(), world.rowOf(parent));
            }
            if (chunk(row) != last) {
                last = chunk(row);
                jumps++;
                addSource(last);
                unmoved = Objects.requireNonNull(all[last]).rowVersion() <= before ? last : -1;
            }
        }
        if (to - from == size()) {
            verifiedAt = world.rowVersion();
            scattered = 2 * (jumps - 1) > to - from;
        }
    }

    private void addSource(int chunk) {
        if (sourceCount > MOST_SOURCES) {
            return;
        }
        for (int i = 0; i < sourceCount; i++) {
            if (sources[i] == chunk) {
                return;
            }
        }
        if (sourceCount < MOST_SOURCES) {
            sources[sourceCount] = chunk;
        }
        sourceCount++;
    }

    @Override
    protected boolean holdsObjects() {
        return false;
    }

    @Override
    protected boolean canShrink() {
        return true;
    }

    @Override
    protected void resize(int capacity) {
        parents = Arrays.copyOf(parents, capacity);
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        ParentColumn from = (ParentColumn) source;
        parents[row] = from.parents[sourceRow];
        verifiedAt = from == this ? verifiedAt : NEVER;
    }

    @Override
    protected void clearRow(int row) {
        parents[row] = 0;
    }
}
