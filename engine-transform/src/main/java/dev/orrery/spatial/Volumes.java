package dev.orrery.spatial;

import dev.orrery.ecs.Command;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A world's volumes. A volume is a box in an entity's own space, with layers, that {@link SpatialQueries#of} finds and
 * nothing draws: a trigger, or a unit on a server. On a renderable it takes the place of the mesh's box and layers in the
 * simulation, as a hit box does. A new one has layers 1, and the box from -0.5 to 0.5.
 *
 * <p>The setters write {@link #TYPE}, and threads may use them on different entities at once. These throw
 * {@link IllegalArgumentException} and change nothing: a dead entity, one without a volume, and a box that is not finite or
 * has its corners the wrong way round. During a phase, undeclared access and structural change throw
 * {@link IllegalStateException}.
 */
public final class Volumes {
    /** The component. Adding it adds a transform. */
    public static final ComponentType<?> TYPE = VolumeColumn.TYPE;

    private static final Command ADD = Volumes::playAdd;

    private final World world;

    private Volumes(World world) {
        this.world = world;
    }

    /** Returns a world's volumes, the same object each time. Any thread may call it. */
    public static Volumes of(World world) {
        return world.service(Volumes.class, Volumes::new);
    }

    /** Gives an entity a volume if it has none, and sets its least and greatest corner and its layers. This is a structural change. */
    public void add(long entity, Vector3fc min, Vector3fc max, int layers) {
        check(entity, min, max);
        world.add(entity, TYPE);
        setBounds(entity, min, max);
        setLayers(entity, layers);
    }

    /** Records {@link #add(long, Vector3fc, Vector3fc, int)}, under the buffer's rules. A bad box is refused here. */
    public static void add(CommandBuffer commands, long entity, Vector3fc min, Vector3fc max, int layers) {
        check(entity, min, max);
        Command.Writer out = commands.record(ADD, entity).putLong(layers);
        out.putFloat(min.x()).putFloat(min.y()).putFloat(min.z());
        out.putFloat(max.x()).putFloat(max.y()).putFloat(max.z());
    }

    private static void playAdd(World world, Command.Reader in) {
        long entity = in.nextEntity();
        world.add(entity, TYPE);
        VolumeColumn column = world.write(entity, VolumeColumn.TYPE);
        int row = world.rowOf(entity);
        column.setLayers(row, (int) in.nextLong());
        column.edit(row)
                .set(
                        row,
                        in.nextFloat(),
                        in.nextFloat(),
                        in.nextFloat(),
                        in.nextFloat(),
                        in.nextFloat(),
                        in.nextFloat());
    }

    /** Sets the box, which may be flat or a point, from its least and its greatest corner. */
    public void setBounds(long entity, Vector3fc min, Vector3fc max) {
        check(entity, min, max);
        int row = world.rowOf(entity);
        world.write(entity, VolumeColumn.TYPE).edit(row).set(row, min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
    }

    /** Stores the least corner of the box in {@code dest}, and returns that. */
    public Vector3f boundsMin(long entity, Vector3f dest) {
        return world.read(entity, VolumeColumn.TYPE).min(world.rowOf(entity), dest);
    }

    /** Stores the greatest corner of the box in {@code dest}, and returns that. */
    public Vector3f boundsMax(long entity, Vector3f dest) {
        return world.read(entity, VolumeColumn.TYPE).max(world.rowOf(entity), dest);
    }

    /** Returns the layers, a bit for each. */
    public int layers(long entity) {
        return world.read(entity, VolumeColumn.TYPE).layers(world.rowOf(entity));
    }

    /** Sets the layers. With none, no query of the simulation finds the entity. */
    public void setLayers(long entity, int mask) {
        world.write(entity, VolumeColumn.TYPE).setLayers(world.rowOf(entity), mask);
    }

    static void check(long entity, Vector3fc min, Vector3fc max) {
        if (!min.isFinite() || !max.isFinite() || min.x() > max.x() || min.y() > max.y() || min.z() > max.z()) {
            throw new IllegalArgumentException("The volume of " + Entity.toString(entity)
                    + " must be finite, with the least corner first, but is " + SpatialQueries.text(min) + " to "
                    + SpatialQueries.text(max) + ".");
        }
    }
}
