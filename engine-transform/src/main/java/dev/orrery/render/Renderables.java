package dev.orrery.render;

import dev.orrery.ecs.World;
import dev.orrery.motion.Interpolated;
import dev.orrery.transform.LocalTransform;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A world's {@link Renderable}s, by entity. For many entities at once, use a query and the column itself.
 *
 * <p>{@link #add} and {@link #setHidden} are structural changes, which {@link RenderCommands} can record. The other
 * setters write {@link Renderable#TYPE}, and threads may use them on different entities at once.
 *
 * <p>These throw {@link IllegalArgumentException} and change nothing: a dead entity, one that is not renderable, and
 * what the column's setters refuse. During a phase, undeclared access and structural change throw
 * {@link IllegalStateException}.
 */
public final class Renderables {
    private final World world;
    private final RenderState scene;

    private Renderables(World world) {
        this.world = world;
        scene = RenderState.of(world);
    }

    /** Returns a world's renderables, the same object each time. Any thread may call it while structure holds still. */
    public static Renderables of(World world) {
        return world.service(Renderables.class, Renderables::new);
    }

    /** Makes an entity renderable, with a transform if it has none, and sets its mesh key. */
    public void add(long entity, int mesh) {
        Renderable.checkMesh(entity, mesh);
        world.add(entity, RenderTypes.RENDERABLE);
        setMesh(entity, mesh);
    }

    /** Returns the mesh key, as last set. */
    public int mesh(long entity) {
        return world.read(entity, RenderTypes.RENDERABLE).mesh(world.rowOf(entity));
    }

    /** Sets the mesh key, as {@link Renderable#setMesh} does. */
    public void setMesh(long entity, int mesh) {
        world.write(entity, RenderTypes.RENDERABLE).setMesh(world.rowOf(entity), mesh);
    }

    /** Returns the layers as last set, a bit for each. */
    public int layers(long entity) {
        return world.read(entity, RenderTypes.RENDERABLE).layers(world.rowOf(entity));
    }

    /** Sets the layers, of which a camera must share one to see the entity. Children do not inherit layers. */
    public void setLayers(long entity, int mask) {
        world.write(entity, RenderTypes.RENDERABLE).setLayers(world.rowOf(entity), mask);
    }

    /** Stores the least corner of the box in the entity's own space, as last set, in {@code dest}, and returns that. */
    public Vector3f boundsMin(long entity, Vector3f dest) {
        return world.read(entity, RenderTypes.RENDERABLE).boundsMin(world.rowOf(entity), dest);
    }

    /** Stores the greatest corner of the box in the entity's own space, as last set, in {@code dest}, and returns that. */
    public Vector3f boundsMax(long entity, Vector3f dest) {
        return world.read(entity, RenderTypes.RENDERABLE).boundsMax(world.rowOf(entity), dest);
    }

    /** Sets the box around the mesh in the entity's own space, which may be flat or a point. It must be finite. */
    public void setBounds(long entity, float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        world.write(entity, RenderTypes.RENDERABLE).setBounds(world.rowOf(entity), minX, minY, minZ, maxX, maxY, maxZ);
    }

    /** Sets the box around the mesh in the entity's own space, from its least and its greatest corner. */
    public void setBounds(long entity, Vector3fc min, Vector3fc max) {
        setBounds(entity, min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
    }

    /**
     * Stores the centre of the box in world space, as of the last {@link BoundsSystem} run, in {@code dest}, and returns
     * that. It reads {@link WorldBounds#TYPE}.
     */
    public Vector3f worldBoundsCenter(long entity, Vector3f dest) {
        return world.read(entity, WorldBounds.TYPE).center(world.rowOf(entity), dest);
    }

    /**
     * Stores half the size of the box in world space, as of the last {@link BoundsSystem} run, in {@code dest}, and returns
     * that. It reads {@link WorldBounds#TYPE}.
     */
    public Vector3f worldBoundsHalfSize(long entity, Vector3f dest) {
        return world.read(entity, WorldBounds.TYPE).halfSize(world.rowOf(entity), dest);
    }

    /**
     * Says that any entity with a transform does not travel to its next place. In that frame, its
     * {@linkplain DrawList#previousMatrices() previous matrix} is the present one, as are those of its descendants and of
     * the computed transforms that refer to it. For a body, {@link Interpolated#teleport} does this too. It needs write access
     * to {@link LocalTransform#TYPE}, and to nothing else.
     */
    public void teleport(long entity) {
        world.write(entity, LocalTransform.TYPE);
        Teleports teleports = scene.teleports;
        if (teleports != null) {
            teleports.add(entity);
        }
    }

    /** Gives any entity the tag {@link Renderable#HIDDEN}, or takes it away, in time that follows its subtree. */
    public void setHidden(long entity, boolean hide) {
        if (hide) {
            world.add(entity, RenderTypes.HIDDEN);
        } else if (world.has(entity, RenderTypes.HIDDEN)) {
            world.remove(entity, RenderTypes.HIDDEN);
        }
    }

    /**
     * Returns whether an entity, renderable or not, or one of its ancestors is hidden now. It takes constant time and needs
     * no declared access. For the entity's own tag, ask {@code world.has(entity, Renderable.HIDDEN)}.
     */
    public boolean isHiddenInHierarchy(long entity) {
        return world.has(entity, RenderTypes.HIDDEN) || scene.hidden.contains(entity);
    }
}
