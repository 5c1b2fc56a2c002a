package dev.orrery.motion;

import static dev.orrery.motion.Poses.ROTATION;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.Command;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.LargeWorld;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.internal.kernel.Doubles;
import java.util.Arrays;
import org.joml.Quaternionfc;
import org.joml.Vector3dc;
import org.joml.Vector3fc;

/**
 * Hides network corrections. {@link #correct(World, long, Vector3fc, Quaternionfc) correct} moves the simulated pose at
 * once and leaves the drawn one where it was; {@link PredictionSmoothingSystem} then shrinks that error by half in each
 * half-life. Positions and distances are relative to the parent, or to a root's anchor.
 *
 * <p>Threads may use different entities at once. A dead entity, one without the component, or a bad number throws
 * {@link IllegalArgumentException} and changes nothing. During a phase, undeclared access throws
 * {@link IllegalStateException}.
 */
public final class Smoothed extends Column {
    /**
     * The component, with a half-life of 0.1 s and a snap distance of 2 at first. It brings {@link Interpolated} with it,
     * which stays when this is removed.
     */
    public static final ComponentType<Smoothed> TYPE =
            ComponentType.of("Smoothed", Smoothed::new).asCosmetic().requiring(Interpolated.TYPE);

    // A row is an offset and a rotation that take the blended pose to the drawn one, and then the two settings.
    private static final int HALF_LIFE = 7;
    private static final int SNAP_DISTANCE = 8;
    private static final int WIDTH = 9;
    private static final float[] DEFAULTS = {0, 0, 0, 0, 0, 0, 1, 0.1f, 2};

    /** An error ends once it is under this many units, and twice as many radians. */
    private static final float NEGLIGIBLE = 1e-5f;

    private static final double LN_2 = 0.6931471805599453;
    private static final ThreadLocal<Correction> CORRECTION = ThreadLocal.withInitial(Correction::new);

    private static final Command CONFIGURE =
            (world, in) -> configure(world, in.nextEntity(), in.nextFloat(), in.nextFloat());

    private static final Command CORRECT = (world, in) -> {
        long entity = in.nextEntity();
        CORRECTION.get().readPose(in).apply(world, entity);
    };
    private static final Command CORRECT_ABSOLUTE = (world, in) -> {
        long entity = in.nextEntity();
        Correction correction = CORRECTION.get().readPose(in);
        correction.target.set(Doubles.next(in), Doubles.next(in), Doubles.next(in));
        correction.applyAbsolute(world, entity);
    };

    private float[] values = new float[0];

    private Smoothed() {}

    /**
     * Sets how an entity's error fades. It needs write access to {@link #TYPE}.
     *
     * @param halfLifeSeconds the game time in which the error halves; finite and above zero
     * @param snapDistance the error beyond which a correction is a teleport; finite and not negative
     */
    public static void configure(World world, long entity, float halfLifeSeconds, float snapDistance) {
        world.write(entity, TYPE).configure(world.rowOf(entity), halfLifeSeconds, snapDistance);
    }

    void configure(int row, float halfLifeSeconds, float snapDistance) {
        checkSettings(entity(row), halfLifeSeconds, snapDistance);
        markChanged(row);
        values[row * WIDTH + HALF_LIFE] = halfLifeSeconds;
        values[row * WIDTH + SNAP_DISTANCE] = snapDistance;
    }

    /** Records {@link #configure(World, long, float, float)}. Bad numbers are refused here. */
    public static void configure(CommandBuffer commands, long entity, float halfLifeSeconds, float snapDistance) {
        checkSettings(entity, halfLifeSeconds, snapDistance);
        commands.record(CONFIGURE, entity).putFloat(halfLifeSeconds).putFloat(snapDistance);
    }

    /**
     * Replaces an entity's predicted local position and rotation with the right ones, inside or outside the fixed step.
     * The difference joins the error that is still fading, and the body goes on blending at its pace. If that takes the
     * error past the snap distance, the body is teleported instead.
     *
     * <p>It needs write access to {@link LocalTransform#TYPE}, {@link Interpolated#TYPE} and {@link #TYPE}.
     */
    public static void correct(World world, long entity, Vector3fc position, Quaternionfc rotation) {
        Correction correction = CORRECTION.get();
        correction.aimAt(position, rotation);
        correction.apply(world, entity);
    }

    /** Records {@link #correct(World, long, Vector3fc, Quaternionfc)}. Bad numbers are refused here. */
    public static void correct(CommandBuffer commands, long entity, Vector3fc position, Quaternionfc rotation) {
        Correction correction = CORRECTION.get();
        correction.aimAt(position, rotation);
        correction.record(commands, CORRECT, entity);
    }

    /**
     * As {@link #correct(World, long, Vector3fc, Quaternionfc)}, to an absolute position, which is set as by
     * {@link LargeWorld#setWorldPosition(long, Vector3dc)}. The rotation is still the local one.
     */
    public static void correct(World world, long entity, Vector3dc position, Quaternionfc rotation) {
        Correction correction = CORRECTION.get();
        correction.aimAt(entity, position, rotation);
        correction.applyAbsolute(world, entity);
    }

    /** Records {@link #correct(World, long, Vector3dc, Quaternionfc)}. Bad numbers are refused here. */
    public static void correct(CommandBuffer commands, long entity, Vector3dc position, Quaternionfc rotation) {
        Correction correction = CORRECTION.get();
        correction.aimAt(entity, position, rotation);
        Doubles.put(correction.record(commands, CORRECT_ABSOLUTE, entity), position.x(), position.y(), position.z());
    }

    /** Returns the game time in which an entity's error halves. It reads {@link #TYPE}. */
    public static float halfLifeSeconds(World world, long entity) {
        return world.read(entity, TYPE).halfLifeSeconds(world.rowOf(entity));
    }

    /** Returns the error, in the parent's units, beyond which a correction is a teleport. It reads {@link #TYPE}. */
    public static float snapDistance(World world, long entity) {
        return world.read(entity, TYPE).snapDistance(world.rowOf(entity));
    }

    float snapDistance(int row) {
        return values[row * WIDTH + SNAP_DISTANCE];
    }

    float halfLifeSeconds(int row) {
        return values[row * WIDTH + HALF_LIFE];
    }

    private static void checkSettings(long entity, float halfLifeSeconds, float snapDistance) {
        if (!(halfLifeSeconds > 0) || Float.isInfinite(halfLifeSeconds)) {
            throw new IllegalArgumentException("The half-life of " + Entity.toString(entity)
                    + " must be finite and above zero, but is " + halfLifeSeconds + " s.");
        }
        if (!(snapDistance >= 0) || Float.isInfinite(snapDistance)) {
            throw new IllegalArgumentException("The snap distance of " + Entity.toString(entity)
                    + " must be finite and not negative, but is " + snapDistance + ".");
        }
    }

    /** Adds a correction to a row's error. Returns false, and adds nothing, if that would be past the snap distance. */
    boolean addError(int row, float[] before, float[] after, Vector3dc anchorShift, float[] turnBack) {
        int at = row * WIDTH;
        double x = values[at] + ((double) before[0] - after[0] - anchorShift.x());
        double y = values[at + 1] + ((double) before[1] - after[1] - anchorShift.y());
        double z = values[at + 2] + ((double) before[2] - after[2] - anchorShift.z());
        if (Math.sqrt(x * x + y * y + z * z) > values[at + SNAP_DISTANCE]) {
            return false;
        }
        markChanged(row);
        values[at] = (float) x;
        values[at + 1] = (float) y;
        values[at + 2] = (float) z;
        Poses.multiply(values, at + ROTATION, turnBack, 0, values, at + ROTATION);
        return true;
    }

    void getError(int row, float[] dest) {
        System.arraycopy(values, row * WIDTH, dest, 0, HALF_LIFE);
    }

    /** Returns whether that was a change. */
    boolean setError(int row, float[] error) {
        if (Poses.same(values, row * WIDTH, error, 0, HALF_LIFE)) {
            return false;
        }
        markChanged(row);
        System.arraycopy(error, 0, values, row * WIDTH, HALF_LIFE);
        return true;
    }

    void dropError(int row) {
        System.arraycopy(DEFAULTS, 0, values, row * WIDTH, HALF_LIFE);
    }

    /** Returns the share of an error that is left after some time. StrictMath has the same bits everywhere. */
    static float remainder(double seconds, float halfLife) {
        return (float) StrictMath.exp(-LN_2 * seconds / halfLife);
    }

    /** Shrinks a row's error to a share of it. While some is left the row is marked, so that it comes up again. */
    void fade(int row, float share) {
        int at = row * WIDTH;
        Poses.slerp(DEFAULTS, ROTATION, values, at + ROTATION, share, values, at + ROTATION);
        float square = 0;
        for (int i = 0; i < 3; i++) {
            values[at + i] *= share;
            square += values[at + i] * values[at + i] + values[at + ROTATION + i] * values[at + ROTATION + i];
        }
        if (square < NEGLIGIBLE * NEGLIGIBLE) {
            dropError(row);
        } else {
            markChanged(row);
        }
    }

    /** Applies a row's error to a pose, and returns whether it has one. With none, the pose keeps its bits. */
    boolean displace(int row, float[] pose, int offset) {
        int at = row * WIDTH;
        if (Poses.same(values, at, DEFAULTS, 0, HALF_LIFE)) {
            return false;
        }
        for (int i = 0; i < 3; i++) {
            pose[offset + i] += values[at + i];
        }
        Poses.multiply(values, at + ROTATION, pose, offset + ROTATION, pose, offset + ROTATION);
        return true;
    }

    @Override
    protected boolean canShrink() {
        return true;
    }

    @Override
    protected void resize(int capacity) {
        values = Arrays.copyOf(values, capacity * WIDTH);
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        System.arraycopy(((Smoothed) source).values, sourceRow * WIDTH, values, row * WIDTH, WIDTH);
    }

    @Override
    protected void clearRow(int row) {
        System.arraycopy(DEFAULTS, 0, values, row * WIDTH, WIDTH);
    }
}
