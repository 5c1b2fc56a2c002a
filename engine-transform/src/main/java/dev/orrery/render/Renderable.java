package dev.orrery.render;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.render.internal.index.LocalBoxes;
import java.util.Arrays;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * What a chunk's entities draw: a mesh key, layers, and a box around the mesh in the entity's own space. A new row has
 * mesh 0, layers 1, and the box from -0.5 to 0.5. {@link Renderables} offers the same by entity.
 *
 * <p>Threads may write different rows at once. Getters give what was last set. A setter that throws changes nothing: a
 * row outside the chunk throws {@link IndexOutOfBoundsException}, and an undeclared write during a phase
 * {@link IllegalStateException}.
 */
public final class Renderable extends Column {
    /** The component. Adding it adds a transform and {@link WorldBounds}. */
    public static final ComponentType<Renderable> TYPE = RenderTypes.RENDERABLE;

    /** The tag that hides an entity and all below it. Add and remove it like any component, by command too. */
    public static final ComponentType<Column> HIDDEN = RenderTypes.HIDDEN;

    int[] meshes = new int[0];
    int[] layers = new int[0];
    final LocalBoxes boxes = new LocalBoxes();

    /**
     * Whether a box, some layers or the hiding of a row may have changed since the bounds last looked. Writers only set it,
     * and the bounds, which no writer overlaps, clear it.
     */
    boolean edited;

    Renderable() {}

    /**
     * Returns the greatest mesh key. A later version may allow more. Any thread may ask.
     */
    public static int maxMesh() {
        return (1 << 20) - 1;
    }

    /** Returns a row's mesh key. */
    public int mesh(int row) {
        return meshes[checkRow(row)];
    }

    /**
     * Sets a row's mesh key: your own number for all that one instanced draw shares, such as a mesh and its material.
     *
     * @throws IllegalArgumentException unless it is from 0 to {@link #maxMesh()}
     */
    public void setMesh(int row, int mesh) {
        checkMesh(entity(row), mesh);
        markChanged(row);
        meshes[row] = mesh;
    }

    /** Returns a row's layers, a bit for each. */
    public int layers(int row) {
        return layers[checkRow(row)];
    }

    /** Sets a row's layers. A camera sees the entity only if the two have a bit in common. */
    public void setLayers(int row, int mask) {
        touch(row);
        layers[row] = mask;
    }

    /** Stores the least corner of a row's box, as last set, in {@code dest}, and returns that. */
    public Vector3f boundsMin(int row, Vector3f dest) {
        return dest.set(boxes.minX[checkRow(row)], boxes.minY[row], boxes.minZ[row]);
    }

    /** Stores the greatest corner of a row's box, as last set, in {@code dest}, and returns that. */
    public Vector3f boundsMax(int row, Vector3f dest) {
        return dest.set(boxes.maxX[checkRow(row)], boxes.maxY[row], boxes.maxZ[row]);
    }

    /**
     * Sets a row's box, which may be flat or a point. One that reaches to {@link Float#MAX_VALUE} is never culled.
     *
     * @throws IllegalArgumentException for NaN, infinity, or a minimum above its maximum
     */
    public void setBounds(int row, float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        checkBounds(entity(row), minX, minY, minZ, maxX, maxY, maxZ);
        touch(row);
        boxes.set(row, minX, minY, minZ, maxX, maxY, maxZ);
    }

    /** As {@link #setBounds(int, float, float, float, float, float, float)}, from the least and the greatest corner. */
    public void setBounds(int row, Vector3fc min, Vector3fc max) {
        setBounds(row, min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
    }

    void touch(int row) {
        markChanged(row);
        if (!edited) {
            edited = true;
        }
    }

    static void checkMesh(long entity, int mesh) {
        if (mesh < 0 || mesh > maxMesh()) {
            throw new IllegalArgumentException("The mesh key of " + Entity.toString(entity) + " must be from 0 to "
                    + maxMesh() + ", but is " + mesh + ". Use an index into your table of meshes.");
        }
    }

    static void checkBounds(long entity, float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        if (!isRange(minX, maxX) || !isRange(minY, maxY) || !isRange(minZ, maxZ)) {
            throw new IllegalArgumentException("The bounds of " + Entity.toString(entity)
                    + " must be finite, with the least corner first, but are (" + minX + ", " + minY + ", " + minZ
                    + ") to (" + maxX + ", " + maxY + ", " + maxZ + ").");
        }
    }

    private static boolean isRange(float min, float max) {
        return min >= -Float.MAX_VALUE && min <= max && max <= Float.MAX_VALUE;
    }

    @Override
    protected boolean canShrink() {
        return true;
    }

    @Override
    protected boolean holdsObjects() {
        return false;
    }

    @Override
    protected void resize(int capacity) {
        meshes = Arrays.copyOf(meshes, capacity);
        layers = Arrays.copyOf(layers, capacity);
        boxes.resize(capacity);
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        Renderable from = (Renderable) source;
        edited = true;
        meshes[row] = from.meshes[sourceRow];
        layers[row] = from.layers[sourceRow];
        boxes.copyRow(row, from.boxes, sourceRow);
    }

    @Override
    protected void clearRow(int row) {
        edited = true;
        meshes[row] = 0;
        layers[row] = 1;
        boxes.set(row, -0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f);
    }
}
