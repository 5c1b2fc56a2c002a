package dev.orrery.transform.internal.pass;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.transform.internal.graph.PoseTypes;
import dev.orrery.transform.internal.graph.SideArrays;
import dev.orrery.transform.internal.graph.Tails;
import dev.orrery.transform.internal.kernel.MatrixRows;
import dev.orrery.transform.internal.kernel.ParentColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The chunks of one pass, by chunk index and by level. It changes only between passes. */
final class PassIndex {
    /** Null for the chunks that the pass does not write. */
    @Nullable
    PassChunk[] byChunk = new PassChunk[0];

    /** Every chunk that holds transforms, and null at the indices of others. */
    @Nullable
    Chunk[] chunks = new Chunk[0];

    /** What every transform chunk shows to its dependents. Null at the indices of other chunks. */
    MatrixRows[] matrices = new MatrixRows[0];

    private final World world;
    private final PoseTypes types;
    private final boolean render;
    private final Query transforms;
    private final ChunkVisitor lister = this::list;
    private final ArrayList<PassLevel> levels = new ArrayList<>();
    private long layout = -1;

    PassIndex(World world, PoseTypes types, boolean render) {
        this.world = world;
        this.types = types;
        this.render = render;
        transforms = world.query().includingDisabled().all(types.local()).build();
    }

    /** Catches up with the world's chunks. */
    void refresh() {
        if (layout != world.chunkVersion()) {
            forgetChunks();
            transforms.forEach(lister);
            layout = world.chunkVersion();
        }
    }

    /** Lets go of the chunks that the world has dropped. It reads no column, so the next pass lists the others again. */
    void trim() {
        if (layout != world.chunkVersion()) {
            forgetChunks();
            return;
        }
        levels.forEach(PassLevel::trim);
    }

    private void resize(int length) {
        matrices = Arrays.copyOf(matrices, length);
        chunks = Arrays.copyOf(chunks, length);
        byChunk = Arrays.copyOf(byChunk, length);
    }

    private void forgetChunks() {
        Arrays.fill(chunks, null);
        Arrays.fill(matrices, null);
        levels.forEach(PassLevel::clear);
        int levelsInUse = 0;
        for (int index = 0; index < byChunk.length; index++) {
            // An empty chunk that the world keeps for reuse stays here too, so that filling it allocates nothing.
            PassChunk old = byChunk[index];
            if (old != null && old.chunk.isInWorld()) {
                levelsInUse = Math.max(levelsInUse, old.level.number + 1);
            } else {
                byChunk[index] = null;
            }
        }
        while (levels.size() > levelsInUse) {
            levels.remove(levels.size() - 1);
        }
        if (SideArrays.isOversized(matrices.length, world.chunkIndexLimit())) {
            resize(world.chunkIndexLimit());
            levels.trimToSize();
        }
    }

    private void list(Chunk chunk, Rows rows) {
        int index = chunk.index();
        if (index >= matrices.length) {
            resize(index + index / 2 + 16);
        }
        chunks[index] = chunk;
        boolean drawnApart = render && chunk.has(types.render());
        matrices[index] = chunk.read(types.matrices(drawnApart));
        if (render && !drawnApart) {
            return;
        }
        int number = Tails.levelOf(chunk.partition(ParentColumn.TYPE));
        while (levels.size() <= number) {
            levels.add(new PassLevel(levels.size()));
        }
        PassChunk listed = byChunk[index];
        if (listed == null) {
            listed = new PassChunk(chunk, levels.get(number), types, render);
        }
        byChunk[index] = listed;
        listed.level.add(listed);
    }

    PassChunk of(Chunk chunk) {
        return Objects.requireNonNull(byChunk[chunk.index()]);
    }

    int levelCount() {
        return levels.size();
    }

    PassLevel level(int number) {
        return levels.get(number);
    }
}
