package dev.orrery.transform;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;

/**
 * The matrices of a chunk's entities, as of the last pass: parent's world x local, so shear, mirroring and zero scale
 * survive. A new entity's is the identity. Only the pass writes them. {@link Transforms} offers the same by entity.
 */
public final class WorldTransform extends Column {
    /** The component, which comes and goes with {@link LocalTransform}. It can only be read. */
    public static final ComponentType<WorldTransform> TYPE = Types.WORLD.publicType();

    /** The floats of one matrix in an array or a buffer: four columns of three, the translation last. */
    public static final int FLOATS = 12;

    private static final float[] IDENTITY = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};

    /** One float longer than its rows, for the vector kernel's last load and store. */
    float[] values = new float[1];

    WorldTransform() {}

    /** Stores a row's matrix in {@code dest}, and returns that. */
    public Matrix4x3f get(int row, Matrix4x3f dest) {
        return Matrices.load(values, checkRow(row) * FLOATS, dest);
    }

    /** Stores a row's translation in {@code dest}, and returns that. */
    public Vector3f position(int row, Vector3f dest) {
        int at = checkRow(row) * FLOATS;
        return dest.set(values[at + 9], values[at + 10], values[at + 11]);
    }

    /** Copies the matrices of {@code count} rows, from {@code row} on, to an array, at {@link #FLOATS} each. */
    public void get(int row, int count, float[] dest, int offset) {
        Objects.checkFromIndexSize(row, count, size());
        System.arraycopy(values, row * FLOATS, dest, offset, count * FLOATS);
    }

    /** As {@link #get(int, int, float[], int)}, to an index of a buffer, whose position stays as it is. */
    public void get(int row, int count, FloatBuffer dest, int index) {
        Objects.checkFromIndexSize(row, count, size());
        dest.put(index, values, row * FLOATS, count * FLOATS);
    }

    void touch(int row, int count) {
        markChanged(row, count);
    }

    void touch(long[] rows) {
        markChanged(rows);
    }

    @Override
    protected void resize(int capacity) {
        values = Arrays.copyOf(values, capacity * FLOATS + 1);
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        System.arraycopy(((WorldTransform) source).values, sourceRow * FLOATS, values, row * FLOATS, FLOATS);
    }

    @Override
    protected void clearRow(int row) {
        System.arraycopy(IDENTITY, 0, values, row * FLOATS, FLOATS);
    }
}
