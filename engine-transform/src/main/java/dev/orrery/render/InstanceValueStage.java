package dev.orrery.render;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.FloatColumn;
import dev.orrery.ecs.IntColumn;
import dev.orrery.ecs.PackedColumn;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.render.internal.draw.Instances;
import java.util.Arrays;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The stage of an {@link InstanceValueSystem}. A world has one for each component. */
final class InstanceValueStage extends CarryingStage {
    private final ComponentType<? extends PackedColumn> type;
    private final int[] defaults;
    private final Query changed;
    private final ChunkVisitor noter = (chunk, rows) -> log(chunk, rows, touched);

    /** By chunk index, good while this run fills. Threads that find a gap all store the same column in it. */
    private @Nullable PackedColumn[] columns = new PackedColumn[0];

    private static final class ByType {
        final ConcurrentHashMap<ComponentType<?>, InstanceValueStage> stages = new ConcurrentHashMap<>();
    }

    private InstanceValueStage(World world, ComponentType<? extends PackedColumn> type, int[] defaults) {
        super(world, "instances " + type, type, defaults.length);
        this.type = type;
        this.defaults = defaults;
        changed = world.query()
                .includingDisabled()
                .all(RenderTypes.RENDERABLE)
                .changed(type)
                .build();
        world.onRemove(type, touched::add);
        world.onRestore(type, touched::add, touched::add);
    }

    /** Returns the stage of a type in its public form, given the bits of its defaults. */
    static InstanceValueStage of(World world, ComponentType<? extends PackedColumn> type, int[] defaults) {
        var stages = world.service(ByType.class, unused -> new ByType()).stages;
        InstanceValueStage stage = stages.get(type);
        if (stage == null) {
            stage = stages.computeIfAbsent(type, unused -> new InstanceValueStage(world, type, defaults));
        }
        if (!Arrays.equals(stage.defaults, defaults)) {
            throw new IllegalArgumentException("This world's draw lists carry " + type
                    + " already, with other defaults. Give all its InstanceValueSystems the same.");
        }
        return stage;
    }

    @Override
    boolean mayHaveChanges() {
        world.checkRead(type);
        return !changed.isEmpty() && changed.mayHaveChanges();
    }

    @Override
    void findChanges() {
        changed.forEach(noter);
    }

    @Override
    void beforeFilling() {
        if (columns.length < world.chunkIndexLimit()) {
            columns = new PackedColumn[2 * world.chunkIndexLimit()];
        }
        Arrays.fill(columns, null);
    }

    @Override
    void write(Instances list, int from, int to, int[] dest) {
        int width = defaults.length;
        // In a loop of their own, the cache misses of these look-ups overlap.
        for (int instance = from, at = 0; instance < to; instance++, at += width) {
            dest[at] = world.isAlive(list.entities[instance]) ? world.rowOf(list.entities[instance]) : -1;
        }
        for (int instance = from, at = 0; instance < to; instance++, at += width) {
            int row = dest[at];
            PackedColumn column = row < 0 ? null : columnOf(world.chunkOf(list.entities[instance]), to - from > 1);
            if (column instanceof FloatColumn floats) {
                for (int field = 0; field < width; field++) {
                    dest[at + field] = Float.floatToRawIntBits(floats.get(row, field));
                }
            } else if (column instanceof IntColumn ints) {
                for (int field = 0; field < width; field++) {
                    dest[at + field] = ints.get(row, field);
                }
            } else {
                System.arraycopy(defaults, 0, dest, at, width);
            }
        }
    }

    private @Nullable PackedColumn columnOf(Chunk chunk, boolean filling) {
        PackedColumn column = filling ? columns[chunk.index()] : null;
        if (column == null && chunk.has(type)) {
            column = chunk.read(type);
            if (filling) {
                columns[chunk.index()] = column;
            }
        }
        return column;
    }

    @Override
    void trim() {
        super.trim();
        Arrays.fill(columns, null);
    }
}
