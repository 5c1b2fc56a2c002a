package dev.orrery.motion;

import static dev.orrery.motion.Poses.FLOATS;
import static dev.orrery.motion.Poses.ROTATION;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.Command;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.World;
import dev.orrery.transform.LargeWorld;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.internal.kernel.Anchors;
import dev.orrery.transform.internal.kernel.Doubles;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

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
            .asCosmetic()
            .changingWith(LocalTransform.TYPE, StalePoses.TYPE)
            .requiring(LocalTransform.TYPE, StalePoses.TYPE)
            .bringing(RenderTransform.POSE)
            .withSetUp(Bodies::in);

    // What a row's next snapshot must do, as bits. The first three end its blend.
    private static final int NEW = 1;
    private static final int CUT = 2;
    private static final int TELEPORTED = 4;
    private static final int JUMPED = NEW | CUT | TELEPORTED;
    /** Its position then blends from its start. */
    private static final int HAS_START = 8;
    /** That start has an anchor of its own. Otherwise it shares the body's. */
    private static final int START_IS_ANCHORED = 16;

    /** From this bit on: the parts that nobody has set since it became a body. */
    private static final int UNSET_SHIFT = 5;

    private static final Command TELEPORT = (world, in) -> teleport(world, in.nextEntity());
    private static final Command FROM_POSITION =
            (world, in) -> blendFrom(world, in.nextEntity(), in.nextFloat(), in.nextFloat(), in.nextFloat());
    private static final Command FROM_ABSOLUTE = (world, in) -> StepStart.current()
            .blendFrom(Bodies.in(world), in.nextEntity(), Doubles.next(in), Doubles.next(in), Doubles.next(in));
    private static final Command FROM_ENTITY = (world, in) -> blendFrom(world, in.nextEntity(), in.nextEntity());

    /*
     * `current` is the local pose as of the last snapshot. `previous` counts only for a row that was written in the
     * latest step, so a body comes to rest without any step having to visit it.
     */
    private float[] previous = new float[0];
    private float[] current = new float[0];
    private float[] starts = new float[0];
    private long[] writtenInStep = new long[0];
    private byte[] pending = new byte[0];

    /** Volatile, since threads may give different rows a start at once. */
    private volatile @Nullable AnchorHistory anchors;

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
     * to its parent or its anchor. So a runner that passes through a portal keeps its pace. Call it before or after setting the pose.
     *
     * @throws IllegalArgumentException if the entity is dead or is not a body, or the position is not finite
     * @throws IllegalStateException during a phase, without write access to {@link #TYPE}
     */
    public static void blendFrom(World world, long body, float x, float y, float z) {
        Poses.checkStart(body, x, y, z);
        world.write(body, TYPE).startFrom(world.rowOf(body), x, y, z, null);
    }

    /**
     * As {@link #blendFrom(World, long, float, float, float)}, from an {@linkplain LargeWorld absolute} position. For a child,
     * it also reads {@link LocalTransform#TYPE}, and must not overlap a write to an ancestor.
     */
    public static void blendFrom(World world, long body, Vector3dc position) {
        Anchors.check("start", body, position.x(), position.y(), position.z());
        StepStart.current().blendFrom(Bodies.in(world), body, position.x(), position.y(), position.z());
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
        Poses.checkStart(body, x, y, z);
        commands.record(FROM_POSITION, body).putFloat(x).putFloat(y).putFloat(z);
    }

    /** Records {@link #blendFrom(World, long, Vector3dc)}. A bad number is refused here. */
    public static void blendFrom(CommandBuffer commands, long body, Vector3dc position) {
        Anchors.check("start", body, position.x(), position.y(), position.z());
        Doubles.put(commands.record(FROM_ABSOLUTE, body), position.x(), position.y(), position.z());
    }

    /** Records {@link #blendFrom(World, long, long)}. If the source is dead by then, the body is only teleported. */
    public static void blendFrom(CommandBuffer commands, long body, long source) {
        teleport(commands, body);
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

    /** Teleports a row that is enabled again, unless it has been told where to blend from. */
    void reappear(int row) {
        if ((pending[row] & HAS_START) == 0) {
            teleport(row);
        }
    }

    private void jump(int row, int reason) {
        markChanged(row);
        pending[row] = (byte) ((pending[row] & ~(HAS_START | START_IS_ANCHORED)) | reason);
    }

    /** Teleports a row, to blend from a position that is relative to an anchor, or with none as its own is. */
    void startFrom(int row, float x, float y, float z, @Nullable Vector3dc anchor) {
        teleport(row);
        pending[row] |= (byte) (anchor == null ? HAS_START : HAS_START | START_IS_ANCHORED);
        starts[3 * row] = x;
        starts[3 * row + 1] = y;
        starts[3 * row + 2] = z;
        if (anchor != null) {
            setAnchor(row, AnchorHistory.START, anchor);
        }
    }

    /** Returns the history of anchors, which exists from the first time that it is needed. */
    @Nullable
    AnchorHistory anchors(boolean needed) {
        AnchorHistory known = anchors;
        return known != null || !needed ? known : createAnchors();
    }

    private synchronized AnchorHistory createAnchors() {
        AnchorHistory known = anchors;
        if (known == null) {
            known = new AnchorHistory(pending.length);
            anchors = known;
        }
        return known;
    }

    private void setAnchor(int row, int which, Vector3dc anchor) {
        AnchorHistory known = anchors(!Anchors.isZero(anchor));
        if (known != null) {
            known.set(row, which, anchor);
        }
    }

    private void getAnchor(int row, int which, Vector3d dest) {
        AnchorHistory known = anchors;
        if (known == null) {
            dest.set(0);
        } else {
            known.get(row, which, dest);
        }
    }

    private void setPreviousAnchor(int row, int from) {
        AnchorHistory known = anchors;
        if (known != null) {
            known.copy(row, from, AnchorHistory.PREVIOUS);
        }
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
        if ((unset & Raw.POSITION_PART) != 0) {
            setPreviousAnchor(row, AnchorHistory.CURRENT);
        }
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
        AnchorHistory known = anchors(Anchors.mayBeIn(local));
        if (known != null && (known.takeIn(local, row) || (parts & Raw.POSITION_PART) != 0)) {
            parts |= Raw.POSITION_PART;
            setPreviousAnchor(row, AnchorHistory.CURRENT);
        }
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
        setPreviousAnchor(row, (due & START_IS_ANCHORED) != 0 ? AnchorHistory.START : AnchorHistory.CURRENT);
        if ((due & HAS_START) != 0) {
            System.arraycopy(starts, 3 * row, previous, row * FLOATS, 3);
            writtenInStep[row] = step;
        }
        return true;
    }

    /**
     * Replaces a row's local pose and anchor with those that it will be blended from: as the open step began, or between steps as the
     * last one did.
     */
    void rewind(int row, long step, boolean inStep, float[] pose, Vector3d anchor) {
        int due = pending[row];
        int at = row * FLOATS;
        if ((due & HAS_START) != 0) {
            System.arraycopy(starts, 3 * row, pose, 0, 3);
            if ((due & START_IS_ANCHORED) != 0) {
                getAnchor(row, AnchorHistory.START, anchor);
            }
        } else if ((due & JUMPED) == 0 && inStep) {
            int unset = writtenInStep[row] == step - 1 ? due >> UNSET_SHIFT : 0;
            Raw.copyParts(~unset, current, at, pose, 0);
            if ((unset & Raw.POSITION_PART) == 0) {
                getAnchor(row, AnchorHistory.CURRENT, anchor);
            }
        } else if ((due & JUMPED) == 0 && writtenInStep[row] == step) {
            AnchorHistory known = anchors;
            boolean sameAnchor = known == null ? Anchors.isZero(anchor) : known.isCurrent(row, anchor);
            int edited = Raw.differingParts(pose, 0, current, at) | (sameAnchor ? 0 : Raw.POSITION_PART);
            Raw.copyParts(~edited, previous, at, pose, 0);
            if ((edited & Raw.POSITION_PART) == 0) {
                getAnchor(row, AnchorHistory.PREVIOUS, anchor);
            }
        }
    }

    /** Has a row blend between two poses with one anchor, for the step that {@link #rewind} goes by. */
    void restart(int row, long step, boolean inStep, float[] from, float[] to, Vector3dc anchor) {
        int due = pending[row];
        if ((due & HAS_START) != 0) {
            System.arraycopy(from, 0, starts, 3 * row, 3);
            pending[row] |= START_IS_ANCHORED;
            setAnchor(row, AnchorHistory.START, anchor);
        } else if ((due & JUMPED) == 0) {
            setAnchor(row, AnchorHistory.PREVIOUS, anchor);
            setAnchor(row, AnchorHistory.CURRENT, anchor);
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

    boolean wasWrittenIn(int row, long step) {
        return writtenInStep[row] == step;
    }

    @Override
    protected boolean canShrink() {
        return true;
    }

    @Override
    protected void resize(int capacity) {
        previous = Arrays.copyOf(previous, capacity * FLOATS);
        current = Arrays.copyOf(current, capacity * FLOATS);
        starts = Arrays.copyOf(starts, capacity * 3);
        writtenInStep = Arrays.copyOf(writtenInStep, capacity);
        pending = Arrays.copyOf(pending, capacity);
        AnchorHistory known = anchors;
        if (known != null) {
            known.resize(capacity);
        }
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        Interpolated from = (Interpolated) source;
        System.arraycopy(from.previous, sourceRow * FLOATS, previous, row * FLOATS, FLOATS);
        System.arraycopy(from.current, sourceRow * FLOATS, current, row * FLOATS, FLOATS);
        System.arraycopy(from.starts, sourceRow * 3, starts, row * 3, 3);
        writtenInStep[row] = from.writtenInStep[sourceRow];
        pending[row] = from.pending[sourceRow];
        AnchorHistory theirs = from.anchors;
        AnchorHistory known = anchors(theirs != null && !theirs.isZero(sourceRow));
        if (known != null) {
            known.copyRow(row, theirs, sourceRow);
        }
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

    /** Rows share nothing. */
    @Override
    protected void copyState(Column source, int from, int to) {
        super.copyState(source, from, to);
    }
}
