package dev.orrery.render;

import dev.orrery.ecs.Command;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.World;
import org.joml.Vector3fc;

/**
 * Records changes to renderables in a {@link CommandBuffer}, under that buffer's rules for threads. Placeholders work
 * wherever an entity does. Bad numbers are refused here, with {@link IllegalArgumentException}. A command that
 * names a dead entity is skipped.
 */
public final class RenderCommands {
    private static final Command ADD = (world, in) -> Renderables.of(world).add(in.nextEntity(), (int) in.nextLong());

    private static final Command LAYERS =
            (world, in) -> Renderables.of(world).setLayers(in.nextEntity(), (int) in.nextLong());

    private static final Command HIDDEN =
            (world, in) -> Renderables.of(world).setHidden(in.nextEntity(), in.nextLong() != 0);

    private static final Command TELEPORT = (world, in) -> Renderables.of(world).teleport(in.nextEntity());

    private static final Command BOUNDS = RenderCommands::playBounds;

    private RenderCommands() {}

    /** Records {@link Renderables#add}, which also changes the mesh key of an entity that has one. */
    public static void add(CommandBuffer commands, long entity, int mesh) {
        Renderable.checkMesh(entity, mesh);
        commands.record(ADD, entity).putLong(mesh);
    }

    /** Records {@link Renderables#setLayers}. */
    public static void setLayers(CommandBuffer commands, long entity, int mask) {
        commands.record(LAYERS, entity).putLong(mask);
    }

    /** Records {@link Renderables#teleport}. */
    public static void teleport(CommandBuffer commands, long entity) {
        commands.record(TELEPORT, entity);
    }

    /** Records {@link Renderables#setHidden}. */
    public static void setHidden(CommandBuffer commands, long entity, boolean hide) {
        commands.record(HIDDEN, entity).putLong(hide ? 1 : 0);
    }

    /** Records {@link Renderables#setBounds(long, float, float, float, float, float, float)}. */
    public static void setBounds(
            CommandBuffer commands,
            long entity,
            float minX,
            float minY,
            float minZ,
            float maxX,
            float maxY,
            float maxZ) {
        Renderable.checkBounds(entity, minX, minY, minZ, maxX, maxY, maxZ);
        Command.Writer out = commands.record(BOUNDS, entity);
        out.putFloat(minX).putFloat(minY).putFloat(minZ);
        out.putFloat(maxX).putFloat(maxY).putFloat(maxZ);
    }

    /** Records {@link Renderables#setBounds(long, Vector3fc, Vector3fc)}, with the values that the corners have now. */
    public static void setBounds(CommandBuffer commands, long entity, Vector3fc min, Vector3fc max) {
        setBounds(commands, entity, min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
    }

    private static void playBounds(World world, Command.Reader in) {
        long entity = in.nextEntity();
        float minX = in.nextFloat();
        float minY = in.nextFloat();
        float minZ = in.nextFloat();
        Renderables.of(world).setBounds(entity, minX, minY, minZ, in.nextFloat(), in.nextFloat(), in.nextFloat());
    }
}
