package dev.orrery.animation;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.render.Renderable;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.internal.kernel.PackedRows;
import java.util.ArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One stage's list of the renderable skins, in storage order, and of the render matrices that changed since its last run. */
final class DrawnSkins {
    static final ChunkVisitor IGNORE = (chunk, rows) -> {};

    private static final int WORDS = Chunk.maxRows() / Long.SIZE;

    private final World world;
    private final Query skins;
    private final ChunkVisitor lister = this::list;
    private final ChunkVisitor noter = this::note;
    /** Built for the first skin, since a reader makes the world track changes. */
    private @Nullable Readers readers;

    private final ArrayList<Chunk> chunks = new ArrayList<>();
    private final ArrayList<Skinned> states = new ArrayList<>();
    private int[] rows = {};
    private long rowVersion = -1;
    private boolean used;

    /** By chunk index. A mask counts if its stamp is this run's. */
    private long[] masks = {};

    private long[] stamps = {};
    private final long[] mask = new long[WORDS];
    private long run;

    private record Readers(Query moved, Query edited) {}

    DrawnSkins(World world) {
        this.world = world;
        skins = world.query().all(SkinColumn.TYPE, Renderable.TYPE).build();
        world.onTrim(this::trim);
    }

    private void trim() {
        if (rows.length > 8L * skins.entityCount()) {
            chunks.clear();
            chunks.trimToSize();
            states.clear();
            states.trimToSize();
            rows = new int[0];
            rowVersion = -1;
        }
        if (stamps.length > 4L * world.chunkIndexLimit()) {
            stamps = new long[0];
            masks = new long[0];
        }
    }

    /** Returns whether there are no skins, and were none in the last run. It needs no access. */
    boolean isUnused() {
        return skins.isEmpty() && !used;
    }

    /** Catches up with the world, and returns false, in constant time, if no skin can have changed. */
    boolean update() {
        if (readers == null) {
            readers = new Readers(
                    world.query().changed(RenderTransform.TYPE).build(),
                    world.query().changed(SkinColumn.TYPE).build());
        }
        run++;
        boolean restructured = rowVersion != world.rowVersion();
        if (!restructured && !readers.moved.mayHaveChanges() && !readers.edited.mayHaveChanges()) {
            return false;
        }
        if (restructured) {
            chunks.clear();
            states.clear();
            skins.forEach(lister);
            rowVersion = world.rowVersion();
            used = size() > 0;
        }
        readers.edited.forEach(IGNORE);
        readers.moved.forEach(noter);
        return true;
    }

    private void list(Chunk chunk, Rows all) {
        SkinColumn column = chunk.read(SkinColumn.TYPE);
        if (rows.length < size() + all.count()) {
            rows = Arrays.copyOf(rows, 2 * (size() + all.count()));
        }
        for (int row = 0; row < all.count(); row++) {
            rows[size()] = row;
            chunks.add(chunk);
            states.add(column.get(row));
        }
    }

    private void note(Chunk chunk, Rows moved) {
        int index = chunk.index();
        if (index >= stamps.length) {
            stamps = Arrays.copyOf(stamps, index + index / 2 + 1);
            masks = Arrays.copyOf(masks, stamps.length * WORDS);
        }
        stamps[index] = run;
        System.arraycopy(moved.copyTo(mask), 0, masks, index * WORDS, WORDS);
    }

    int size() {
        return states.size();
    }

    Chunk chunk(int index) {
        return chunks.get(index);
    }

    int row(int index) {
        return rows[index];
    }

    Skinned state(int index) {
        return states.get(index);
    }

    /** Finds a skin's joints, and returns whether the mesh or one of them has moved. Threads may take different skins. */
    boolean refresh(int index) {
        BoneRows joints = state(index).rows;
        joints.refresh(world, state(index).joints, RenderTransform.TYPE);
        @Nullable PackedRows[] columns = joints.columns;
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] != null
                    && hasMoved(BoneRows.chunk(joints.addresses[i]), BoneRows.row(joints.addresses[i]))) {
                return true;
            }
        }
        return hasMoved(chunk(index).index(), rows[index]);
    }

    private boolean hasMoved(int chunk, int row) {
        return chunk < stamps.length && stamps[chunk] == run && (masks[chunk * WORDS + (row >> 6)] >>> row & 1) != 0;
    }
}
