package dev.orrery.transform.internal.kernel;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Each row's parent, and where that was last seen, so that the pass finds it without a look-up. */
public final class ParentColumn extends Column {
    /** Its partition tells the entity's level, and whether it is in that level's tail. A level is zero, or one more than the deepest of its parent and its references. That depends on when the world flushes, so digests take the graph's links instead. */
    public static final ComponentType<ParentColumn> TYPE = ComponentType.of("TransformParent", ParentColumn::new)
            .asCosmetic()
            .partitioned()
            .owned();

    private static final long NEVER = -1;
    /** The bones of a crowd have their parents in two or three chunks. */
    private static final int MOST_SOURCES = 6;

    /** The parents' entity indices; zero for a root. */
    public int[] indices = new int[0];

    public int[] chunks = new int[0];
    public short[] rows = new short[0];

    /** A hint: most parents lay in another chunk than the previous row's, when they were last located. */
    public boolean scattered;

    /** The world's row version at which every row's location was last found to be right. */
    private long verifiedAt = NEVER;
    /** The indices of the chunks that held the parents then. A count beyond the array stands for too many to list. */
    private final int[] sources = new int[MOST_SOURCES];

    private int sourceCount;

    public void setParent(int row, int index) {
        markChanged(row);
        indices[row] = index;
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
        verifiedAt = right ? world.rowVersion() : NEVER;
        return right;
    }

    /** Makes the locations of a range of rows right. */
    public void verify(World world, @Nullable Chunk[] all, int from, int to) {
        if (isVerified(world, all)) {
            return;
        }
        int jumps = 0;
        sourceCount = 0;
        for (int row = from, last = -1; row < to; row++) {
            if (indices[row] == 0) {
                continue;
            }
            Chunk there = chunks[row] < all.length ? all[chunks[row]] : null;
            // A parent outlives its children, so a living entity with its index is the parent.
            if (there == null || rows[row] >= there.size() || Entity.index(there.entity(rows[row])) != indices[row]) {
                long parent = world.entityAt(indices[row]);
                chunks[row] = world.chunkOf(parent).index();
                rows[row] = (short) world.rowOf(parent);
            }
            if (chunks[row] != last) {
                last = chunks[row];
                jumps++;
                addSource(last);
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
        indices = Arrays.copyOf(indices, capacity);
        chunks = Arrays.copyOf(chunks, capacity);
        rows = Arrays.copyOf(rows, capacity);
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        ParentColumn from = (ParentColumn) source;
        indices[row] = from.indices[sourceRow];
        chunks[row] = from.chunks[sourceRow];
        rows[row] = from.rows[sourceRow];
        verifiedAt = from == this ? verifiedAt : NEVER;
    }

    @Override
    protected void clearRow(int row) {
        indices[row] = 0;
    }
}
