package dev.orrery.animation;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Disabled;
import dev.orrery.ecs.IntColumn;
import dev.orrery.ecs.Resource;
import dev.orrery.ecs.World;
import dev.orrery.render.Renderable;
import dev.orrery.transform.LocalTransform;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;

/** The skins of a chunk. */
final class SkinColumn extends Column {
    static final ComponentType<IntColumn> OFFSET =
            ComponentType.ints("PaletteOffset", 1).asDerived().owned();
    static final ComponentType<SkinColumn> TYPE = ComponentType.of("Skin", SkinColumn::new)
            .asCosmetic()
            .requiring(LocalTransform.TYPE, OFFSET)
            .withSetUp(SkinColumn::setUp);
    /** Stands for the rows' caches, which both stages fill. */
    static final Resource CACHES = Resource.named("Skin caches");

    /** Null beyond the rows that have ever been used. */
    private Skinned[] skins = {};

    private static void setUp(World world) {
        LongConsumer unseen = entity -> {
            if (world.has(entity, OFFSET)) {
                world.setInt(entity, OFFSET, 0, -1);
            }
        };
        world.onAdd(OFFSET, unseen);
        world.onRemove(Renderable.TYPE, unseen);
        world.onAdd(Disabled.TYPE, unseen);
        world.onRestore(Disabled.TYPE, entity -> {}, unseen);
        world.onRestore(OFFSET, entity -> {}, unseen);
        world.onRestore(Renderable.TYPE, unseen, entity -> {});
    }

    Skinned get(int row) {
        return skins[checkRow(row)];
    }

    void set(int row, Skin skin, long[] joints) {
        markChanged(row);
        skins[row].set(skin, joints);
    }

    @Override
    protected boolean canShrink() {
        return true;
    }

    @Override
    protected void resize(int capacity) {
        skins = Arrays.copyOf(skins, capacity);
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        Skinned from = ((SkinColumn) source).skins[sourceRow];
        own(row).set(from.skin, from.joints);
    }

    @Override
    protected void clearRow(int row) {
        own(row).clear();
    }

    private Skinned own(int row) {
        if (skins[row] == null) {
            skins[row] = new Skinned();
        }
        return skins[row];
    }

    @Override
    protected void afterDuplicate(int row, LongUnaryOperator remap) {
        skins[row].set(
                skins[row].skin, Arrays.stream(skins[row].joints).map(remap).toArray());
    }

    /** Rows share only what nothing writes to. */
    @Override
    protected void copyState(Column source, int from, int to) {
        super.copyState(source, from, to);
    }
}
