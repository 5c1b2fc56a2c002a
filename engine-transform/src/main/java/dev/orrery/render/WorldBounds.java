package dev.orrery.render;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.render.internal.index.Block;
import dev.orrery.render.internal.index.BoxKernel;
import dev.orrery.render.internal.index.CommonBox;
import dev.orrery.render.internal.index.FlatBlock;
import dev.orrery.render.internal.index.Pool;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * The boxes along the world's axes around a chunk's renderables, as of the last {@link BoundsSystem} run. Each holds the
 * entity's own box under its render matrix, and is a few units in the last place wider, against rounding. Any thread
 * with read access may use it. A row outside the chunk throws {@link IndexOutOfBoundsException}.
 */
public final class WorldBounds extends Column {
    /** The component, which comes and goes with {@link Renderable}. It can only be read. */
    public static final ComponentType<WorldBounds> TYPE = RenderTypes.BOUNDS.publicType();

    final FlatBlock boxes = new FlatBlock();
    final IntToLongFunction entities = this::entity;
    /** A bit for each row that the run under way computes. */
    long[] due = new long[0];

    private final CommonBox commonBox = new CommonBox();

    /** Whether no row is mirrored, and all have their layers, as long as the renderables have not been edited. */
    private boolean plain;
    /** While the chunk is plain: its {@link #commonBox}, if it has one. */
    private @Nullable CommonBox common;

    WorldBounds() {}

    /** Stores the centre of a row's box as of the last run in {@code dest}, and returns that. */
    public Vector3f center(int row, Vector3f dest) {
        return dest.set(boxes.x[checkRow(row)], boxes.y[row], boxes.z[row]);
    }

    /**
     * Stores half the size of a row's box as of the last run in {@code dest}, and returns that. It is
     * {@link Float#MAX_VALUE} for a box that floats cannot hold.
     */
    public Vector3f halfSize(int row, Vector3f dest) {
        return dest.set(boxes.halfX[checkRow(row)], boxes.halfY[row], boxes.halfZ[row]);
    }

    /** Computes the rows that are due, a run of neighbours at a time. One thread at a time. */
    void update(
            float[] matrices,
            Renderable renderables,
            HiddenSubtrees hidden,
            boolean disabled,
            Pool<BoxKernel> kernels) {
        boolean known = plain && !renderables.edited;
        // Only a run over all rows can tell what holds for all.
        boolean learning = !known && next(0, -1) >= size();
        if (renderables.edited) {
            renderables.edited = false;
        }
        if (!known) {
            common = learning && commonBox.adopt(renderables.boxes, size()) ? commonBox : null;
        }
        plain = false;
        boolean allPlain = known || learning;
        int end = due.length * Long.SIZE;
        for (int from = next(0, 0), to; from < end; from = next(to, 0)) {
            to = next(from, -1);
            markChanged(from, to - from);
            if (!known) {
                resetRows(renderables, hidden, disabled, from, to);
            }
            allPlain &= BoxKernel.transform(matrices, renderables.boxes, common, boxes, from, to, kernels);
            if (!known || !allPlain) {
                boxes.noteLayers(from, to);
            }
        }
        plain = allPlain;
    }

    private void resetRows(Renderable renderables, HiddenSubtrees hidden, boolean disabled, int from, int to) {
        Arrays.fill(boxes.mirrored, from, to, (byte) 0);
        System.arraycopy(renderables.layers, from, boxes.layers, from, to - from);
        for (int row = from; (disabled || hidden.any()) && row < to; row++) {
            if (disabled || hidden.contains(entity(row))) {
                boxes.layers[row] = 0;
            }
        }
    }

    void logDueRows(EntityLog log) {
        for (int row = next(0, 0); row < due.length * Long.SIZE; row = next(row + 1, 0)) {
            log.add(entity(row));
        }
    }

    /** Returns the first row from a given one on that is due; or, with all bits of {@code flip} set, that is not. */
    private int next(int from, long flip) {
        for (int word = from >> 6; word < due.length; word++) {
            long bits = (due[word] ^ flip) & (word == from >> 6 ? -1L << from : -1L);
            if (bits != 0) {
                return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        return due.length * Long.SIZE;
    }

    @Override
    protected boolean canShrink() {
        return true;
    }

    @Override
    protected void resize(int capacity) {
        boxes.resize(capacity);
        due = new long[Block.wordsFor(capacity)];
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        plain = false;
        boxes.copyRow(row, ((WorldBounds) source).boxes, sourceRow);
    }

    @Override
    protected void clearRow(int row) {
        plain = false;
        boxes.clearRow(row);
    }
}
