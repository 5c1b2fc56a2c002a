package dev.orrery.animation;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.World;
import dev.orrery.transform.internal.kernel.PackedRows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where one component of some bones lies. It is a cache: after a structural change, only the bones that moved are looked up. */
final class BoneRows {
    private static final int ROW_BITS = Integer.numberOfTrailingZeros(Integer.highestOneBit(2 * Chunk.maxRows() - 1));
    private static final int ROW_MASK = (1 << ROW_BITS) - 1;

    /** Null for a bone that is dead or has no transform. */
    @Nullable
    PackedRows[] columns = {};
    /** A chunk's index and a row in it. */
    int[] addresses = {};
    /** Grows whenever a bone is found somewhere else, or is lost. */
    int revision;

    boolean anyLost;

    private long rowVersion = -1;

    static int row(int address) {
        return address & ROW_MASK;
    }

    static int chunk(int address) {
        return address >>> ROW_BITS;
    }

    void forget() {
        Arrays.fill(columns, null);
        rowVersion = -1;
        revision++;
    }

    /** Lets go of the columns of chunks that have been emptied. */
    void dropStale() {
        for (PackedRows column : columns) {
            if (column != null && column.size() == 0) {
                forget();
                return;
            }
        }
    }

    void refresh(World world, long[] bones, ComponentType<? extends PackedRows> type) {
        if (rowVersion != world.rowVersion()) {
            lookUp(world, bones, type);
            rowVersion = world.rowVersion();
        }
    }

    private void lookUp(World world, long[] bones, ComponentType<? extends PackedRows> type) {
        if (columns.length != bones.length) {
            columns = new PackedRows[bones.length];
            addresses = new int[bones.length];
        }
        anyLost = false;
        for (int i = 0; i < bones.length; i++) {
            Column known = columns[i];
            int row = row(addresses[i]);
            if (known != null && row < known.size() && known.entity(row) == bones[i]) {
                continue;
            }
            columns[i] = null;
            if (world.isAlive(bones[i]) && world.has(bones[i], type)) {
                Chunk chunk = world.chunkOf(bones[i]);
                columns[i] = chunk.read(type);
                addresses[i] = chunk.index() << ROW_BITS | world.rowOf(bones[i]);
            }
            revision += known != null || columns[i] != null ? 1 : 0;
            anyLost |= columns[i] == null;
        }
    }
}
