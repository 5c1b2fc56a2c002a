package dev.orrery.transform.internal.kernel;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import java.util.Arrays;

/** Each row's parent, and where that was last seen, so that the pass finds it without a look-up. */
public final class ParentColumn extends Column {
    /** Its partition is the entity's level: zero, or one more than the deepest of its parent and its references. */
    public static final ComponentType<ParentColumn> TYPE =
            ComponentType.of("TransformParent", ParentColumn::new).partitioned().owned();

    /** The parents' entity indices; zero for a root. */
    public int[] indices = new int[0];

    public int[] chunks = new int[0];
    public short[] rows = new short[0];

    /** A hint: most parents lay in another chunk than the previous row's, when they were last located. */
    public boolean scattered;

    /** The world's row version at which every row's location was last found to be right. */
    private long verifiedAt = -1;

    public void setParent(int row, int index) {
        indices[row] = index;
        verifiedAt = -1;
    }

    public boolean isVerified(World world) {
        return verifiedAt == world.rowVersion();
    }

    /** Makes the locations of a range of rows right. Only a thread that has this chunk to itself calls it. */
    public void verify(World world, MatrixRows[] matrices, int from, int to) {
        if (isVerified(world)) {
            return;
        }
        int jumps = 0;
        for (int row = from; row < to; row++) {
            MatrixRows there = chunks[row] < matrices.length ? matrices[chunks[row]] : null;
            // A parent outlives its children, so a living entity with its index is the parent.
            if (indices[row] != 0
                    && (there == null
                            || rows[row] >= there.size()
                            || Entity.index(there.entity(rows[row])) != indices[row])) {
                long parent = world.entityAt(indices[row]);
                chunks[row] = world.chunkOf(parent).index();
                rows[row] = (short) world.rowOf(parent);
            }
            jumps += row > from && chunks[row] != chunks[row - 1] ? 1 : 0;
        }
        if (to - from == size()) {
            verifiedAt = world.rowVersion();
            scattered = 2 * jumps > to - from;
        }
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
    }

    @Override
    protected void clearRow(int row) {
        indices[row] = 0;
    }
}
