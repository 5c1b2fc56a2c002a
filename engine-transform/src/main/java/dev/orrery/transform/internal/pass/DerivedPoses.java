package dev.orrery.transform.internal.pass;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import java.util.Arrays;

/**
 * Which render poses a stage has worked out from the local poses. Such a pose is drawn until the transform pass
 * next computes its entity. It then lapses, so it cannot go stale if that stage does not run again.
 */
public final class DerivedPoses extends Column {
    /** It comes and goes with the render pose. Both passes declare writing it. */
    public static final ComponentType<DerivedPoses> TYPE =
            ComponentType.of("DerivedRenderPose", DerivedPoses::new).asDerived().owned();

    private long[] bits = new long[0];

    private DerivedPoses() {}

    /** Adds the rows of a mask. */
    public void add(long[] rows) {
        for (int word = 0; word < Math.min(bits.length, rows.length); word++) {
            bits[word] |= rows[word];
        }
    }

    /** Lets one row's pose lapse. */
    public void remove(int row) {
        bits[row >> 6] &= ~(1L << row);
    }

    /** Returns whether any of the rows had such a pose. */
    boolean remove(long[] rows) {
        long lapsed = 0;
        for (int word = 0; word < Math.min(bits.length, rows.length); word++) {
            lapsed |= bits[word] & rows[word];
            bits[word] &= ~rows[word];
        }
        return lapsed != 0;
    }

    boolean contains(int row) {
        return (bits[row >> 6] >>> row & 1) != 0;
    }

    @Override
    protected boolean canShrink() {
        return true;
    }

    @Override
    protected void resize(int capacity) {
        bits = Arrays.copyOf(bits, PassChunk.wordsBelow(capacity));
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        remove(row);
        bits[row >> 6] |= (((DerivedPoses) source).contains(sourceRow) ? 1L : 0) << row;
    }

    @Override
    protected void clearRow(int row) {
        remove(row);
    }
}
