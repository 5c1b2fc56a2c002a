package dev.orrery.transform;

import dev.orrery.ecs.ComponentType;
import dev.orrery.transform.internal.kernel.PoseRows;
import dev.orrery.transform.internal.kernel.Raw;
import java.nio.FloatBuffer;
import java.util.Objects;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The poses of a chunk's entities, relative to their parents: a position, a rotation and a scale for each axis, identity
 * at first. {@link Transforms} offers the same by entity.
 *
 * <p>Setters normalise rotations and mark their rows. For NaN, infinity or a zero quaternion they throw
 * {@link IllegalArgumentException} and write nothing. Setting a pose that was read restores its bits. Threads may write
 * different rows at once. Getters give what was last set, and need no pass.
 *
 * <p>A range outside the chunk, the array or the buffer's limit throws {@link IndexOutOfBoundsException}. During a phase,
 * a setter throws {@link IllegalStateException} unless the caller's system declares the write.
 */
@SuppressWarnings("exports") // The superclass has no public member of its own.
public final class LocalTransform extends PoseRows {
    /** The component. It brings {@link WorldTransform} with it. */
    public static final ComponentType<LocalTransform> TYPE = TransformTypes.LOCAL;

    /** The floats of one pose in an array or a buffer: position x y z, rotation x y z w, scale x y z. */
    public static final int FLOATS = Raw.POSE;

    private static final int ROTATION = 3;
    private static final int SCALE = 7;

    LocalTransform(boolean watched) {
        super(watched);
    }

    /** Stores a row's position in {@code dest}, and returns that. */
    public Vector3f position(int row, Vector3f dest) {
        int at = checkRow(row) * FLOATS;
        return dest.set(values[at], values[at + 1], values[at + 2]);
    }

    /** Stores a row's rotation in {@code dest}, and returns that. */
    public Quaternionf rotation(int row, Quaternionf dest) {
        int at = checkRow(row) * FLOATS + ROTATION;
        return dest.set(values[at], values[at + 1], values[at + 2], values[at + 3]);
    }

    /** Stores a row's scale in {@code dest}, and returns that. */
    public Vector3f scale(int row, Vector3f dest) {
        int at = checkRow(row) * FLOATS + SCALE;
        return dest.set(values[at], values[at + 1], values[at + 2]);
    }

    /** Sets a row's position. */
    public void setPosition(int row, float x, float y, float z) {
        checkThree("position", row, x, y, z);
        markChanged(row);
        storePosition(row, x, y, z);
    }

    /** Sets a row's position. */
    public void setPosition(int row, Vector3fc position) {
        setPosition(row, position.x(), position.y(), position.z());
    }

    /** Sets a row's scale, which may be zero or negative. */
    public void setScale(int row, float x, float y, float z) {
        checkThree("scale", row, x, y, z);
        markChanged(row);
        storeScale(row, x, y, z);
    }

    /** Sets a row's scale, which may be zero or negative. */
    public void setScale(int row, Vector3fc scale) {
        setScale(row, scale.x(), scale.y(), scale.z());
    }

    /** Sets a row's rotation. */
    public void setRotation(int row, float x, float y, float z, float w) {
        if (PoseChecks.isUnit(x, y, z, w)) {
            markChanged(row);
            storeRotation(row, x, y, z, w);
        } else {
            normaliseAndStore(row, x, y, z, w);
        }
    }

    /** Sets a row's rotation. */
    public void setRotation(int row, Quaternionfc rotation) {
        setRotation(row, rotation.x(), rotation.y(), rotation.z(), rotation.w());
    }

    /** Stores the poses of {@code count} rows, from {@code row} on, in {@code dest} at {@link #FLOATS} each, and returns that. */
    public float[] get(int row, int count, float[] dest, int offset) {
        Objects.checkFromIndexSize(row, count, size());
        System.arraycopy(values, row * FLOATS, dest, offset, count * FLOATS);
        return dest;
    }

    /** As {@link #get(int, int, float[], int)}, to an index of a buffer, whose position stays as it is. */
    public FloatBuffer get(int row, int count, FloatBuffer dest, int index) {
        Objects.checkFromIndexSize(row, count, size());
        return dest.put(index, values, row * FLOATS, count * FLOATS);
    }

    /** Sets the poses of {@code count} rows, from {@code row} on, from an array. If one is refused, none is set. */
    public void set(int row, int count, float[] poses, int offset) {
        Objects.checkFromIndexSize(row, count, size());
        Objects.checkFromIndexSize(offset, count * FLOATS, poses.length);
        boolean allUnit = true;
        for (int i = 0, at = offset; i < count; i++, at += FLOATS) {
            checkThree("position", row + i, poses[at], poses[at + 1], poses[at + 2]);
            allUnit &= checkRotation(row + i, poses[at + 3], poses[at + 4], poses[at + 5], poses[at + 6]);
            checkThree("scale", row + i, poses[at + 7], poses[at + 8], poses[at + 9]);
        }
        markChanged(row, count);
        noteRowsSet(row, count);
        System.arraycopy(poses, offset, values, row * FLOATS, count * FLOATS);
        if (!allUnit) {
            normalise(row, count);
        }
    }

    /** As {@link #set(int, int, float[], int)}, from an index of a buffer, whose position stays as it is. */
    public void set(int row, int count, FloatBuffer poses, int index) {
        Objects.checkFromIndexSize(row, count, size());
        Objects.checkFromIndexSize(index, count * FLOATS, poses.limit());
        boolean allUnit = true;
        for (int i = 0, at = index; i < count; i++, at += FLOATS) {
            checkThree("position", row + i, poses.get(at), poses.get(at + 1), poses.get(at + 2));
            allUnit &=
                    checkRotation(row + i, poses.get(at + 3), poses.get(at + 4), poses.get(at + 5), poses.get(at + 6));
            checkThree("scale", row + i, poses.get(at + 7), poses.get(at + 8), poses.get(at + 9));
        }
        markChanged(row, count);
        noteRowsSet(row, count);
        poses.get(index, values, row * FLOATS, count * FLOATS);
        if (!allUnit) {
            normalise(row, count);
        }
    }

    /** The methods that store take checked values, and a row that has been marked. */
    void storePosition(int row, float x, float y, float z) {
        noteSet(row, Raw.POSITION_PART);
        storeThree(row * FLOATS, x, y, z);
    }

    void storeScale(int row, float x, float y, float z) {
        noteSet(row, Raw.SCALE_PART);
        storeThree(row * FLOATS + SCALE, x, y, z);
    }

    private void storeThree(int at, float x, float y, float z) {
        values[at] = x;
        values[at + 1] = y;
        values[at + 2] = z;
    }

    private void checkThree(String what, int row, float x, float y, float z) {
        if (!PoseChecks.areFinite(x, y, z)) {
            throw PoseChecks.notFinite(what, entity(row), x, y, z);
        }
    }

    /** Returns whether the rotation has unit length already. */
    private boolean checkRotation(int row, float x, float y, float z, float w) {
        if (PoseChecks.isUnit(x, y, z, w)) {
            return true;
        }
        PoseChecks.checkRotation(entity(row), x, y, z, w);
        return false;
    }

    private void normalise(int first, int count) {
        for (int row = first; row < first + count; row++) {
            int at = row * FLOATS + ROTATION;
            setRotation(row, values[at], values[at + 1], values[at + 2], values[at + 3]);
        }
    }

    private void normaliseAndStore(int row, float x, float y, float z, float w) {
        double inverse = 1 / PoseChecks.checkRotation(entity(row), x, y, z, w);
        markChanged(row);
        storeRotation(row, (float) (x * inverse), (float) (y * inverse), (float) (z * inverse), (float) (w * inverse));
    }

    void storeRotation(int row, float x, float y, float z, float w) {
        noteSet(row, Raw.ROTATION_PART);
        int at = row * FLOATS + ROTATION;
        values[at] = x;
        values[at + 1] = y;
        values[at + 2] = z;
        values[at + 3] = w;
    }
}
