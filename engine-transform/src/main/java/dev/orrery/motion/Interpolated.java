package dev.orrery.motion;

import static dev.orrery.motion.Poses.FLOATS;
import static dev.orrery.motion.Poses.ROTATION;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.Command;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.World;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * Makes an entity a <i>body</i>, which is drawn between its local poses of the last two fixed steps. Its descendants and
 * the computed transforms that refer to it follow. {@link LocalTransform} and the world matrix are never altered.
 *
 * <p>A position, rotation or scale that changes outside the fixed step is drawn at once, and the other two go on
 * blending. A body that is created, copied or reparented is drawn at its pose at once. If that happens outside the
 * step, the next step blends from there, unless the body is {@linkplain #teleport(int) teleported} too.
 *
 * <p>In a frame without interpolation, a body that has moved is drawn at its world matrix like any entity. So a world that
 * never interpolates, such as a server's, can hold bodies.
 *
 * <p>Threads may teleport different bodies at once. During a phase, that needs write access to {@link #TYPE}.
 */
public final class Interpolated extends Column {
    /**
     * The component. It brings {@link LocalTransform} with it, and {@link RenderTransform#POSE}, which goes when this does.
     * If another component requires the render pose, it stays, and starts again as the local pose.
     */
    public static final ComponentType<Interpolated> TYPE = ComponentType.of("Interpolated", Interpolated::new)
            .requiring(LocalTransform.TYPE, StalePoses.TYPE)
            .bringing(RenderTransform.POSE)
            .withSetUp(Bodies::in);

    /** Steps count from one, so no step has this number. */
    private static final long AT_REST = 0;

    // The reasons for which a row's next snapshot ends its blend, as bits.
    private static final byte NEW = 1;
    private static final byte CUT = 2;
    private static final byte TELEPORTED = 4;

    private static final Command TELEPORT = (world, in) -> teleport(world, in.nextEntity());

    /*
     * `current` is the local pose as of the last snapshot. `previous` counts only for a row that was written in the
     * latest step, so a body comes to rest without any step having to visit it.
     */
    private float[] previous = new float[0];
    private float[] current = new float[0];
    private long[] writtenInStep = new long[0];
    private byte[] jumps = new byte[0];

    private Interpolated() {}

    /**
     * Teleports a body, as {@link #teleport(int)} does.
     *
     * @throws IllegalArgumentException if the entity is dead or is not a body
     * @throws IllegalStateException during a phase, without write access to {@link #TYPE}
     */
    public static void teleport(World world, long entity) {
        world.write(entity, TYPE).teleport(world.rowOf(entity));
    }

    /** Records {@link #teleport(World, long)}, under the buffer's rules for threads. */
    public static void teleport(CommandBuffer commands, long entity) {
        commands.record(TELEPORT, entity);
    }

    /**
     * Has a row drawn at its new pose with no blend from the old one, and drops its {@link Smoothed} error. Call it
     * before or after setting the pose, in the same fixed step, or outside the step in the same tick. If a step
     * begins before the body is drawn, and the body is new or its pose has not changed, the teleport covers that step.
     * Bodies below it keep their own blends.
     *
     * @throws IndexOutOfBoundsException if the chunk has no such row
     * @throws IllegalStateException during a phase, without write access to {@link #TYPE}
     */
    public void teleport(int row) {
        markChanged(row);
        jumps[row] |= TELEPORTED;
    }

    /** Ends a row's blend at the next snapshot. Unlike a teleport, it never waits for a pose that is yet to come. */
    void cut(int row) {
        markChanged(row);
        jumps[row] |= CUT;
    }

    /** Returns whether a row was teleported and may not have its new pose yet. Ask before recording the row. */
    boolean awaitsPose(LocalTransform local, int row) {
        if ((jumps[row] & TELEPORTED) == 0) {
            return false;
        }
        return (jumps[row] & NEW) != 0 || Poses.same(Raw.floats(local), row * FLOATS, current, row * FLOATS, FLOATS);
    }

    /** Takes in the pose that a step left in one row. */
    void recordStep(LocalTransform local, int row, long step) {
        System.arraycopy(current, row * FLOATS, previous, row * FLOATS, FLOATS);
        local.get(row, 1, current, row * FLOATS);
        writtenInStep[row] = step;
    }

    /** Takes in the poses that a step left in all rows, with one copy. */
    void recordStep(LocalTransform local, long step) {
        float[] spare = previous;
        previous = current;
        current = spare;
        local.get(0, size(), current, 0);
        Arrays.fill(writtenInStep, 0, size(), step);
    }

    /** Takes in a pose that was written outside the step: each part that differs stops blending. */
    void recordEdit(LocalTransform local, int row) {
        int at = row * FLOATS;
        float[] poses = Raw.floats(local);
        int parts = Raw.differingParts(poses, at, current, at);
        Raw.copyParts(parts, poses, at, previous, at);
        Raw.copyParts(parts, poses, at, current, at);
    }

    /** Ends the blend of a recorded row if it jumped, and returns whether it did. */
    boolean takeJump(int row) {
        if (jumps[row] == 0) {
            return false;
        }
        jumps[row] = 0;
        writtenInStep[row] = AT_REST;
        return true;
    }

    /** Moves a row's history along with a correction from one pose to another, so that it keeps its pace. */
    void shift(int row, float[] before, float[] after, float[] turn) {
        shift(previous, row * FLOATS, before, after, turn);
        shift(current, row * FLOATS, before, after, turn);
    }

    /** A part that had the old value gets the very bits of the new one, or it would count as an edit. */
    private static void shift(float[] poses, int at, float[] before, float[] after, float[] turn) {
        for (int i = 0; i < ROTATION; i++) {
            poses[at + i] = after[i] + (poses[at + i] - before[i]);
        }
        if (Poses.same(poses, at + ROTATION, before, ROTATION, 4)) {
            System.arraycopy(after, ROTATION, poses, at + ROTATION, 4);
        } else {
            Poses.multiply(turn, 0, poses, at + ROTATION, poses, at + ROTATION);
        }
    }

    /** Stores a row's pose at {@code alpha} past a step, and returns whether it depends on {@code alpha}. */
    boolean blend(int row, long step, float alpha, float[] dest, int offset) {
        int at = row * FLOATS;
        if (writtenInStep[row] != step || Poses.same(previous, at, current, at, FLOATS)) {
            System.arraycopy(current, at, dest, offset, FLOATS);
            return false;
        }
        if (alpha == 1) {
            // Rounding would miss the simulated pose by a bit.
            System.arraycopy(current, at, dest, offset, FLOATS);
        } else {
            Poses.blend(previous, current, at, alpha, dest, offset);
        }
        return true;
    }

    @Override
    protected void resize(int capacity) {
        previous = Arrays.copyOf(previous, capacity * FLOATS);
        current = Arrays.copyOf(current, capacity * FLOATS);
        writtenInStep = Arrays.copyOf(writtenInStep, capacity);
        jumps = Arrays.copyOf(jumps, capacity);
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        Interpolated from = (Interpolated) source;
        System.arraycopy(from.previous, sourceRow * FLOATS, previous, row * FLOATS, FLOATS);
        System.arraycopy(from.current, sourceRow * FLOATS, current, row * FLOATS, FLOATS);
        writtenInStep[row] = from.writtenInStep[sourceRow];
        jumps[row] = from.jumps[sourceRow];
    }

    /** The poses can stay: a new row counts as changed, so it is recorded before it is first drawn. */
    @Override
    protected void clearRow(int row) {
        jumps[row] = NEW;
    }

    @Override
    protected void afterDuplicate(int row, LongUnaryOperator remap) {
        clearRow(row);
    }
}
