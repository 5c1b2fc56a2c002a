package dev.orrery.animation;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.World;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.internal.kernel.PackedRows;
import dev.orrery.transform.internal.kernel.PoseRows;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Stores poses in bones, and marks them chunk by chunk at the end of a batch: rigs of one kind lie side by side, so that is
 * a few calls for many bones. A part that has overflowed is left as it was. Scratch space for one thread.
 */
final class PoseWriter {
    /** A position and a rotation. */
    static final int EXACT_POSE = 7;

    /** Inside the tolerance of {@link LocalTransform}, so that setting a pose that was read restores its bits. */
    private static final float UNIT_TOLERANCE = 4e-7f;

    private static final int OPEN_CHUNKS = 64;
    private static final int WORDS = Chunk.maxRows() / Long.SIZE;

    private final World world;
    /** The columns with rows to mark, by the low bits of their chunks' indices. */
    private final @Nullable PackedRows[] open = new PackedRows[OPEN_CHUNKS];

    private final long[] written = new long[OPEN_CHUNKS * WORDS];
    private final long[] mask = new long[WORDS];
    private final float[] entityPose = new float[Raw.POSE];
    private final Vector3d shift = new Vector3d();
    private final Quaterniond heading = new Quaterniond();

    PoseWriter(World world) {
        this.world = world;
    }

    /** Writes the parts that are driven now, and those that were until now. */
    void write(Animator animator, float[] pose, byte[] driven) {
        animator.rows.refresh(world, animator.bones, LocalTransform.TYPE);
        @Nullable PackedRows[] columns = animator.rows.columns;
        int[] addresses = animator.rows.addresses;
        byte[] before = animator.driven;
        for (int i = 0; i < columns.length; i++) {
            int parts = (driven[i] | before[i]) & Raw.ALL_PARTS;
            PackedRows column = columns[i];
            if (parts != 0 && column != null) {
                int row = BoneRows.row(addresses[i]);
                store(parts, pose, i * Raw.POSE, Raw.floats(column), row * Raw.POSE);
                Raw.noteSet((PoseRows) column, row, parts);
                int entry = BoneRows.chunk(addresses[i]) & (OPEN_CHUNKS - 1);
                if (open[entry] != column) {
                    close(entry);
                    open[entry] = column;
                }
                written[entry * WORDS + (row >> 6)] |= 1L << row;
            }
        }
        System.arraycopy(driven, 0, before, 0, columns.length);
        int floats = columns.length * Raw.POSE;
        System.arraycopy(pose, floats, animator.floats, 0, animator.rig.rest.length - floats);
    }

    private static void store(int parts, float[] pose, int from, float[] dest, int to) {
        if ((parts & Raw.POSITION_PART) != 0) {
            storeThree(pose, from, dest, to);
        }
        if ((parts & Raw.ROTATION_PART) != 0) {
            storeRotation(pose, from + 3, dest, to + 3);
        }
        if ((parts & Raw.SCALE_PART) != 0) {
            storeThree(pose, from + 7, dest, to + 7);
        }
    }

    private static void storeThree(float[] pose, int from, float[] dest, int to) {
        float x = pose[from];
        float y = pose[from + 1];
        float z = pose[from + 2];
        if (x * 0 + y * 0 + z * 0 == 0) { // All are finite.
            dest[to] = x;
            dest[to + 1] = y;
            dest[to + 2] = z;
        }
    }

    private static void storeRotation(float[] pose, int from, float[] dest, int to) {
        float x = pose[from];
        float y = pose[from + 1];
        float z = pose[from + 2];
        float w = pose[from + 3];
        float error = Math.abs((x * x + y * y) + (z * z + w * w) - 1);
        if (error <= UNIT_TOLERANCE) {
            dest[to] = x;
            dest[to + 1] = y;
            dest[to + 2] = z;
            dest[to + 3] = w;
        } else if (Float.isFinite(error)) {
            Rotations.storeUnit(x, y, z, w, dest, to);
        }
    }

    /** Marks all that was written. */
    void flush() {
        for (int entry = 0; entry < OPEN_CHUNKS; entry++) {
            close(entry);
        }
    }

    private void close(int entry) {
        PackedRows column = open[entry];
        if (column != null) {
            open[entry] = null;
            System.arraycopy(written, entry * WORDS, mask, 0, WORDS);
            Arrays.fill(written, entry * WORDS, (entry + 1) * WORDS, 0);
            Raw.touch(column, mask);
        }
    }

    /** Moves an animator's entity by a stride in its own space. */
    void move(Animator animator, Stride stride) {
        if (stride.x == 0 && stride.z == 0 && stride.sine == 0) {
            return;
        }
        LocalTransform column = world.write(animator.entity, LocalTransform.TYPE);
        int row = world.rowOf(animator.entity);
        float[] pose = column.get(row, 1, entityPose, 0);
        double[] exact = animator.exactPose;
        for (int i = 0; i < EXACT_POSE; i++) {
            exact[i] = (float) exact[i] == pose[i] ? exact[i] : pose[i];
        }
        heading.set(exact[3], exact[4], exact[5], exact[6]).normalize();
        heading.transformUnit(shift.set(stride.x * pose[7], 0, stride.z * pose[9]));
        shift.add(exact[0], exact[1], exact[2]);
        if (!Float.isFinite((float) shift.length())) {
            return;
        }
        exact[0] = shift.x;
        exact[1] = shift.y;
        exact[2] = shift.z;
        column.setPosition(row, (float) shift.x, (float) shift.y, (float) shift.z);
        if (stride.sine != 0) {
            // A mirror across X or Z reverses the sense of the turn.
            heading.mul(0, (pose[7] < 0) != (pose[9] < 0) ? -stride.sine : stride.sine, 0, stride.cosine);
            exact[3] = heading.x;
            exact[4] = heading.y;
            exact[5] = heading.z;
            exact[6] = heading.w;
            column.setRotation(row, (float) heading.x, (float) heading.y, (float) heading.z, (float) heading.w);
        }
    }
}
