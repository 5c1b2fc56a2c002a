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

/** The stage of an {@link InstanceValueSystem}. A world has one for each component. */
final class InstanceValueStage extends CarryingStage {
    private final ComponentType<? extends PackedColumn> type;
    private final int[] defaults;
    private final Query changed;
    private final ChunkVisitor noter = (chunk, rows) -> log(chunk, rows, touched);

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
    void write(Instances list, int from, int to, int[] dest) {
        int width = defaults.length;
        Chunk last = null;
        PackedColumn column = null;
        for (int instance = from, at = 0; instance < to; instance++, at += width) {
            long entity = list.entities[instance];
            Chunk chunk = world.isAlive(entity) ? world.chunkOf(entity) : null;
            if (chunk != last) {
                last = chunk;
                column = chunk != null && chunk.has(type) ? chunk.read(type) : null;
            }
            if (column instanceof FloatColumn floats) {
                for (int field = 0, row = world.rowOf(entity); field < width; field++) {
                    dest[at + field] = Float.floatToRawIntBits(floats.get(row, field));
                }
            } else if (column instanceof IntColumn ints) {
                for (int field = 0, row = world.rowOf(entity); field < width; field++) {
                    dest[at + field] = ints.get(row, field);
                }
            } else {
                System.arraycopy(defaults, 0, dest, at, width);
            }
        }
    }
}
