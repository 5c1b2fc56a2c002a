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
 * blending. A body that is created, copied, or reparented keeping its local pose is drawn at its pose at once, and the next
 * step blends from there. But a new body's first step does not blend from a pose that nobody has set.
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

    // What a row's next snapshot must do, as bits. The first three end its blend.
    private static final int NEW = 1;
    private static final int CUT = 2;
    private static final int TELEPORTED = 4;
    private static final int JUMPED = NEW | CUT | TELEPORTED;
    /** Its position then blends from its origin. */
    private static final int HAS_ORIGIN = 8;
    /** From this bit on: the parts that nobody has set since it became a body. */
    private static final int UNSET_SHIFT = 4;

    private static final Command TELEPORT = (world, in) -> teleport(world, in.nextEntity());
    private static final Command FROM_POSITION =
            (world, in) -> blendFrom(world, in.nextEntity(), in.nextFloat(), in.nextFloat(), in.nextFloat());
    private static final Command FROM_ENTITY = (world, in) -> blendFrom(world, in.nextEntity(), in.nextEntity());

    /*
     * `current` is the local pose as of the last snapshot. `previous` counts only for a row that was written in the
     * latest step, so a body comes to rest without any step having to visit it.
     */
    private float[] previous = new float[0];
    private float[] current = new float[0];
    private float[] origins = new float[0];
    private long[] writtenInStep = new long[0];
    private byte[] pending = new byte[0];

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
     * Teleports a body, and has it blend from another position than its last: where it would have been a step ago, relative
     * to its parent. So a runner that passes through a portal keeps its pace. Call it before or after setting the pose.
     *
     * @throws IllegalArgumentException if the entity is dead or is not a body, or the position is not finite
     * @throws IllegalStateException during a phase, without write access to {@link #TYPE}
     */
    public static void blendFrom(World world, long body, float x, float y, float z) {
        Poses.checkOrigin(body, x, y, z);
        Interpolated history = world.write(body, TYPE);
        int row = world.rowOf(body);
        history.teleport(row);
        history.pending[row] |= HAS_ORIGIN;
        history.origins[3 * row] = x;
        history.origins[3 * row + 1] = y;
        history.origins[3 * row + 2] = z;
    }

    /**
     * As {@link #blendFrom(World, long, float, float, float)}, from where another entity was a step ago. So a bullet leaves
     * its gun where that is drawn. It also reads {@link LocalTransform#TYPE}, and must not overlap a write to the source,
     * or to an ancestor of either.
     *
     * @throws IllegalArgumentException also if the source is dead or has no transform
     */
    public static void blendFrom(World world, long body, long source) {
        world.write(body, TYPE);
        StepStart.current().blendFrom(Bodies.in(world), body, source);
    }

    /** Records {@link #blendFrom(World, long, float, float, float)}. A bad number is refused here. */
    public static void blendFrom(CommandBuffer commands, long body, float x, float y, float z) {
        Poses.checkOrigin(body, x, y, z);
        commands.record(FROM_POSITION, body).putFloat(x).putFloat(y).putFloat(z);
    }

    /** Records {@link #blendFrom(World, long, long)}. If the source is dead by then, the command is skipped. */
    public static void blendFrom(CommandBuffer commands, long body, long source) {
        commands.record(FROM_ENTITY, body).putEntity(source);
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
        jump(row, TELEPORTED);
    }

    /** Ends a row's blend at the next snapshot. Unlike a teleport, it never waits for a pose that is yet to come. */
    void cut(int row) {
        jump(row, CUT);
    }

    private void jump(int row, int reason) {
        markChanged(row);
        pending[row] = (byte) ((pending[row] & ~HAS_ORIGIN) | reason);
    }

    /** Takes in the poses that a step left in all rows, with one copy. Follow it with {@link #endStep} for each. */
    void copyStep(LocalTransform local) {
        float[] spare = previous;
        previous = current;
        current = spare;
        local.get(0, size(), current, 0);
    }

    /** As {@link #copyStep(LocalTransform)}, for one row. */
    void copyStep(LocalTransform local, int row) {
        System.arraycopy(current, row * FLOATS, previous, row * FLOATS, FLOATS);
        local.get(row, 1, current, row * FLOATS);
    }

    /** Settles what a row that a step has written blends from, and returns whether it jumped. */
    boolean endStep(LocalTransform local, int row, long step) {
        int due = pending[row];
        long last = writtenInStep[row];
        writtenInStep[row] = step;
        if (due == 0) {
            return false;
        }
        // A pose that has outlasted a whole step is the simulation's, whether or not anybody set it.
        int unset = last == step - 1 ? due >> UNSET_SHIFT : 0;
        Raw.copyParts(unset, current, row * FLOATS, previous, row * FLOATS);
        pending[row] = (byte) ((due & NEW) != 0 ? unsetParts(local, row) << UNSET_SHIFT : 0);
        return takeJump(row, due, step);
    }

    /**
     * Takes in a pose that was written outside the step: each part that differs stops blending. Returns whether the row
     * jumped.
     *
     * @param ended the last step that has ended
     * @param startsStep whether another begins now
     */
    boolean recordEdit(LocalTransform local, int row, long ended, boolean startsStep) {
        int due = pending[row];
        int at = row * FLOATS;
        float[] poses = Raw.floats(local);
        int parts = Raw.differingParts(poses, at, current, at);
        Raw.copyParts(parts, poses, at, previous, at);
        System.arraycopy(poses, at, current, at, FLOATS);
        if (due == 0) {
            return false;
        }
        boolean isNew = (due & NEW) != 0;
        if (isNew) {
            writtenInStep[row] = ended;
        }
        pending[row] = (byte) ((unsetParts(local, row) & (isNew ? Raw.ALL_PARTS : due >> UNSET_SHIFT)) << UNSET_SHIFT);
        if (startsStep && (due & TELEPORTED) != 0 && (isNew || parts == 0)) {
            // Its pose is yet to come. This marks the row again, so the step's end takes the jump even if nothing moves
            // it.
            jump(row, CUT);
        }
        return takeJump(row, due, ended);
    }

    /** Placing a body makes its whole pose count. */
    private static int unsetParts(LocalTransform local, int row) {
        int parts = Raw.unsetParts(local, row);
        return (parts & Raw.POSITION_PART) == 0 ? 0 : parts;
    }

    private boolean takeJump(int row, int due, long step) {
        if ((due & JUMPED) == 0) {
            return false;
        }
        System.arraycopy(current, row * FLOATS, previous, row * FLOATS, FLOATS);
        if ((due & HAS_ORIGIN) != 0) {
            System.arraycopy(origins, 3 * row, previous, row * FLOATS, 3);
            writtenInStep[row] = step;
        }
        return true;
    }

    /**
     * Replaces a row's local pose with the one that it will be blended from: as the open step began, or between steps as the
     * last one did.
     */
    void rewind(int row, long step, boolean inStep, float[] pose) {
        int due = pending[row];
        int at = row * FLOATS;
        if ((due & HAS_ORIGIN) != 0) {
            System.arraycopy(origins, 3 * row, pose, 0, 3);
        } else if ((due & JUMPED) == 0 && inStep) {
            int unset = writtenInStep[row] == step - 1 ? due >> UNSET_SHIFT : 0;
            Raw.copyParts(~unset, current, at, pose, 0);
        } else if ((due & JUMPED) == 0 && writtenInStep[row] == step) {
            Raw.copyParts(~Raw.differingParts(pose, 0, current, at), previous, at, pose, 0);
        }
    }

    /** Has a row blend between two poses, for the step that {@link #rewind} goes by. */
    void restart(int row, long step, boolean inStep, float[] from, float[] to) {
        int due = pending[row];
        if ((due & HAS_ORIGIN) != 0) {
            System.arraycopy(from, 0, origins, 3 * row, 3);
        } else if ((due & JUMPED) == 0) {
            System.arraycopy(from, 0, previous, row * FLOATS, FLOATS);
            System.arraycopy(inStep ? from : to, 0, current, row * FLOATS, FLOATS);
            writtenInStep[row] = inStep ? writtenInStep[row] : step;
        }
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
    protected boolean canShrink() {
        return true;
    }

    @Override
    protected void resize(int capacity) {
        previous = Arrays.copyOf(previous, capacity * FLOATS);
        current = Arrays.copyOf(current, capacity * FLOATS);
        origins = Arrays.copyOf(origins, capacity * 3);
        writtenInStep = Arrays.copyOf(writtenInStep, capacity);
        pending = Arrays.copyOf(pending, capacity);
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        Interpolated from = (Interpolated) source;
        System.arraycopy(from.previous, sourceRow * FLOATS, previous, row * FLOATS, FLOATS);
        System.arraycopy(from.current, sourceRow * FLOATS, current, row * FLOATS, FLOATS);
        System.arraycopy(from.origins, sourceRow * 3, origins, row * 3, 3);
        writtenInStep[row] = from.writtenInStep[sourceRow];
        pending[row] = from.pending[sourceRow];
    }

    /** The poses can stay: a new row counts as changed, so it is recorded before it is first drawn. */
    @Override
    protected void clearRow(int row) {
        pending[row] = NEW;
    }

    @Override
    protected void afterDuplicate(int row, LongUnaryOperator remap) {
        clearRow(row);
    }
}
