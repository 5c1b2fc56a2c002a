package dev.orrery.examples.scene;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.FloatColumn;
import dev.orrery.ecs.World;

/** A colour by which a mesh's own is multiplied. */
public final class Tint {
    /** Red, green and blue, in linear light. */
    public static final int FLOATS = 3;

    /** The component. */
    public static final ComponentType<FloatColumn> TYPE = ComponentType.floats("Tint", FLOATS);

    private static final double DEPTH = 0.4;

    private Tint() {}

    /** The first copy keeps its own colours, and the others go round the hues. */
    static void set(World world, long entity, int copy) {
        world.add(entity, TYPE);
        for (int channel = 0; channel < FLOATS; channel++) {
            double wave = Math.cos(2 * Math.PI * (ModelCopies.spread(copy) - (double) channel / FLOATS));
            world.setFloat(entity, TYPE, channel, copy == 0 ? 1 : (float) (1 - DEPTH + DEPTH * wave));
        }
    }
}
