package dev.orrery.transform;

import dev.orrery.ecs.ComponentType;
import dev.orrery.transform.internal.kernel.MatrixRows;
import dev.orrery.transform.internal.kernel.Raw;
import java.nio.FloatBuffer;
import java.util.Objects;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;

/**
 * The matrices of a chunk's entities, as of the last pass: parent's world x local, so shear, mirroring and zero scale
 * survive. A new entity's is the identity. Only the pass writes them. {@link Transforms} offers the same by entity.
 * This is also the column of {@link RenderTransform#TYPE}.
 *
 * <p>Any number of threads may read it while no pass runs. A range outside the chunk, the array or the buffer's limit
 * throws {@link IndexOutOfBoundsException}.
 */
@SuppressWarnings("exports") // The superclass has no public member of its own.
public final class WorldTransform extends MatrixRows {
    /** The component, which comes and goes with {@link LocalTransform}. It can only be read. */
    public static final ComponentType<WorldTransform> TYPE = TransformTypes.WORLD.publicType();

    /** The floats of one matrix in an array or a buffer: four columns of three, the translation last. */
    public static final int FLOATS = Raw.MATRIX;

    private static final int FLOATS_4X4 = 16;

    private static final ThreadLocal<float[]> SCRATCH = ThreadLocal.withInitial(() -> new float[FLOATS_4X4]);

    WorldTransform() {}

    /** Stores a row's matrix as of the last pass in {@code dest}, and returns that. */
    public Matrix4x3f get(int row, Matrix4x3f dest) {
        return Raw.load(values, checkRow(row) * FLOATS, dest);
    }

    /** Stores a row's translation as of the last pass in {@code dest}, and returns that. */
    public Vector3f position(int row, Vector3f dest) {
        int at = checkRow(row) * FLOATS;
        return dest.set(values[at + 9], values[at + 10], values[at + 11]);
    }

    /**
     * Stores the matrices of {@code count} rows as of the last pass in {@code dest}, and returns that. They start at
     * {@code row}, and take {@link #FLOATS} each.
     */
    public float[] get(int row, int count, float[] dest, int offset) {
        Objects.checkFromIndexSize(row, count, size());
        System.arraycopy(values, row * FLOATS, dest, offset, count * FLOATS);
        return dest;
    }

    /** Stores matrices as of the last pass, as {@link #get(int, int, float[], int)} does. The position stays as it is. */
    public FloatBuffer get(int row, int count, FloatBuffer dest, int index) {
        Objects.checkFromIndexSize(row, count, size());
        return dest.put(index, values, row * FLOATS, count * FLOATS);
    }

    /** Fetches the 12 floats and spreads them out from the end, so it needs no scratch. */
    float[] get4x4(int row, float[] dest, int at) {
        Objects.checkFromIndexSize(at, FLOATS_4X4, dest.length);
        get(row, 1, dest, at);
        for (int column = 3; column >= 0; column--) {
            dest[at + 4 * column + 3] = column == 3 ? 1 : 0;
            for (int i = 2; i >= 0; i--) {
                dest[at + 4 * column + i] = dest[at + 3 * column + i];
            }
        }
        return dest;
    }

    /** Writes the buffer once and never reads it, since it may be memory that a driver has mapped for writing. */
    FloatBuffer get4x4(int row, FloatBuffer dest, int at) {
        return dest.put(at, get4x4(row, SCRATCH.get(), 0));
    }
}
