package dev.orrery.render;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.FloatColumn;
import dev.orrery.ecs.IntColumn;
import dev.orrery.ecs.PackedColumn;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.StageSystem;
import dev.orrery.loop.SystemAccess;
import java.util.Arrays;
import java.util.List;

/**
 * The stage that has every {@link DrawList} carry one component, such as a tint, in the order of its instances. Add it to a
 * loop, where it runs after {@link InstanceSystem} and the component's writers. While a list keeps its order, only the values
 * that changed are written. Its trace category is {@code render}. One system can serve many worlds.
 *
 * <p>An entity without the component gets the defaults, and so many fields are carried as there are defaults. A run that
 * finds fewer in the component fails with {@link IndexOutOfBoundsException}. A world refuses a second system for a component,
 * with {@link IllegalArgumentException}, unless the defaults are the same.
 */
public final class InstanceValueSystem extends StageSystem {
    /** Sixteen attributes of four, which is all that OpenGL promises a vertex. */
    private static final int MOST_FIELDS = 64;

    private final String name;

    private InstanceValueSystem(ComponentType<? extends PackedColumn> type, int[] defaults) {
        super(
                Phase.PRE_RENDER,
                SystemAccess.builder().read(type).write(DrawList.RESOURCE).build(),
                world -> InstanceValueStage.of(world, type, defaults));
        if (defaults.length < 1 || defaults.length > MOST_FIELDS) {
            throw new IllegalArgumentException("A draw list carries from 1 to " + MOST_FIELDS + " fields of " + type
                    + ", and needs a default for each, but got " + defaults.length + ".");
        }
        name = "InstanceValueSystem of " + type;
    }

    /**
     * Returns the stage for {@link DrawList#floats}.
     *
     * @throws IllegalArgumentException unless there are from 1 to 64 defaults
     */
    public static InstanceValueSystem ofFloats(ComponentType<FloatColumn> type, float... defaults) {
        int[] bits = new int[defaults.length];
        Arrays.setAll(bits, field -> Float.floatToRawIntBits(defaults[field]));
        return new InstanceValueSystem(type.publicType(), bits);
    }

    /**
     * Returns the stage for {@link DrawList#ints}.
     *
     * @throws IllegalArgumentException unless there are from 1 to 64 defaults
     */
    public static InstanceValueSystem ofInts(ComponentType<IntColumn> type, int... defaults) {
        return new InstanceValueSystem(type.publicType(), defaults.clone());
    }

    /** Returns the number of instances that this system's last run wrote, in all lists. Any thread may call it. */
    public int writtenCount() {
        return lastCount();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<EngineSystem> predecessorsAmong(List<EngineSystem> slot) {
        return CarryingStage.instanceSystemsAmong(slot);
    }
}
