package dev.orrery.render.internal.draw;

import static dev.orrery.render.internal.index.Block.MATRIX;

import dev.orrery.render.internal.index.Demand;
import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The last two matrices of each entity, by index. Within a frame, threads may record different entities at once. */
public final class MatrixHistory {
    private static final int TRANSLATION = 9;

    /** How many units in the last place a translation may be off by, after the products that made it. */
    private static final int ROUNDINGS = 4;

    private static final long UNKNOWN = 0;
    private static final long NEVER_MOVED = -1;

    private final Demand demand = new Demand(1024);

    /** For each entity its last matrix, and then the one before. */
    private float[] matrices = new float[0];
    /** The frame in which an entity last moved. The matrix before counts only in that one. */
    private long[] movedIn = new long[0];

    private final Vector3d origin = new Vector3d();
    private final Vector3d shift = new Vector3d();
    private boolean shifted;
    private long frame;

    /** Begins a frame whose matrices are relative to an origin. If that is a new one, all must be recorded. */
    public void beginFrame(Vector3dc newOrigin, int entityIndexLimit) {
        resize(demand.fit(movedIn.length, entityIndexLimit));
        frame++;
        shifted = !isAt(newOrigin);
        newOrigin.sub(origin, shift);
        origin.set(newOrigin);
    }

    /** Returns whether this frame has an origin. */
    public boolean isAt(Vector3dc position) {
        return origin.equals(position);
    }

    /** Returns this frame's origin minus the last one's. */
    public Vector3dc shift() {
        return shift;
    }

    /** Has an entity's next matrix count as its first. */
    public void forget(int index) {
        if (index < movedIn.length) {
            movedIn[index] = UNKNOWN;
        }
    }

    /** Takes an entity's matrix for this frame, once. */
    public void record(int index, float[] source, int offset) {
        int last = index * 2 * MATRIX;
        boolean known = movedIn[index] != UNKNOWN;
        float[] kept = matrices;
        float zeros = 0;
        for (int i = 0; i < MATRIX; i++) {
            float value = source[offset + i];
            kept[last + MATRIX + i] = kept[last + i];
            kept[last + i] = value;
            zeros += 0 * value;
        }
        if (known && shifted) {
            rebase(last + TRANSLATION, shift.x);
            rebase(last + TRANSLATION + 1, shift.y);
            rebase(last + TRANSLATION + 2, shift.z);
        }
        // A matrix that is not finite is not drawn, so nothing moves from there.
        movedIn[index] = Float.isNaN(zeros) ? UNKNOWN : known ? frame : NEVER_MOVED;
    }

    /** What the floats of the old origin were too coarse to tell apart has not moved. */
    private void rebase(int last, double by) {
        float now = matrices[last];
        float old = matrices[last + MATRIX];
        float before = (float) (old - by);
        boolean moved = Math.abs(before - now) > ROUNDINGS * (Math.ulp(old) + Math.ulp(now));
        matrices[last + MATRIX] = moved && Float.isFinite(before) ? before : now;
    }

    /** Stores the bits of an entity's matrix of the frame before, if it has moved in this one. */
    public void storeIfMoved(int index, int[] dest, int offset) {
        if (index < movedIn.length && movedIn[index] == frame) {
            for (int i = 0, before = (index * 2 + 1) * MATRIX; i < MATRIX; i++) {
                dest[offset + i] = Float.floatToRawIntBits(matrices[before + i]);
            }
        }
    }

    /** Gives back memory that has not been needed since the last call. */
    public void trim(int entityIndexLimit) {
        resize(demand.trim(movedIn.length, Math.min(movedIn.length, entityIndexLimit)));
    }

    private void resize(int length) {
        if (length != movedIn.length) {
            matrices = Arrays.copyOf(matrices, length * 2 * MATRIX);
            movedIn = Arrays.copyOf(movedIn, length);
        }
    }
}
