package dev.orrery.render;

import dev.orrery.ecs.World;
import org.joml.Vector3f;

/**
 * A world's {@link Renderable}s, by entity. For many entities at once, use a query and the column itself.
 *
 * <p>{@link #add} and {@link #setHidden} are structural changes, which {@link RenderCommands} can record. The other
 * setters write {@link Renderable#TYPE}, and threads may use them on different entities at once.
 *
 * <p>These throw {@link IllegalArgumentException} and change nothing: a dead entity, one that is not renderable, and
 * what the column's setters refuse.
 */
public final class Renderables {
    private final World world;
    private final HiddenSubtrees hidden;

    private Renderables(World world) {
        this.world = world;
        hidden = Scene.of(world).hidden;
    }

    /** Returns a world's renderables. */
    public static Renderables of(World world) {
        return world.service(Renderables.class, Renderables::new);
    }

    /** Makes an entity renderable, with a transform if it has none, and sets its mesh key. */
    public void add(long entity, int mesh) {
        Renderable.checkMesh(entity, mesh);
        world.add(entity, RenderTypes.RENDERABLE);
        setMesh(entity, mesh);
    }

    /** Returns the mesh key. */
    public int mesh(long entity) {
        return world.read(entity, RenderTypes.RENDERABLE).mesh(world.rowOf(entity));
    }

    /** As {@link Renderable#setMesh}. */
    public void setMesh(long entity, int mesh) {
        world.write(entity, RenderTypes.RENDERABLE).setMesh(world.rowOf(entity), mesh);
    }

    /** Returns the layers, a bit for each. */
    public int layers(long entity) {
        return world.read(entity, RenderTypes.RENDERABLE).layers(world.rowOf(entity));
    }

    /** As {@link Renderable#setLayers}. Children do not inherit layers. */
    public void setLayers(long entity, int mask) {
        world.write(entity, RenderTypes.RENDERABLE).setLayers(world.rowOf(entity), mask);
    }

    /** Stores the corners of the box in the entity's own space in {@code min} and {@code max}. */
    public void bounds(long entity, Vector3f min, Vector3f max) {
        world.read(entity, RenderTypes.RENDERABLE).bounds(world.rowOf(entity), min, max);
    }

    /** As {@link Renderable#setBounds}. */
    public void setBounds(long entity, float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        world.write(entity, RenderTypes.RENDERABLE).setBounds(world.rowOf(entity), minX, minY, minZ, maxX, maxY, maxZ);
    }

    /** Stores the box in world space as of the last {@link BoundsSystem} run. It reads {@link WorldBounds#TYPE}. */
    public void worldBounds(long entity, Vector3f center, Vector3f halfSize) {
        WorldBounds bounds = world.read(entity, WorldBounds.TYPE);
        bounds.center(world.rowOf(entity), center);
        bounds.halfSize(world.rowOf(entity), halfSize);
    }

    /** Gives any entity the tag {@link Renderable#HIDDEN}, or takes it away, in time that follows its subtree. */
    public void setHidden(long entity, boolean hide) {
        if (hide) {
            world.add(entity, RenderTypes.HIDDEN);
        } else if (world.has(entity, RenderTypes.HIDDEN)) {
            world.remove(entity, RenderTypes.HIDDEN);
        }
    }

    /** Returns, in constant time, whether any entity or one of its ancestors is hidden. It needs no access. */
    public boolean isHidden(long entity) {
        return world.has(entity, RenderTypes.HIDDEN) || hidden.contains(entity);
    }
}
