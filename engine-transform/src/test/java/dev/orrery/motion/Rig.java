package dev.orrery.motion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.Slot;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.TransformKernel;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.util.function.Consumer;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A loop at 50 Hz with motion installed, and a script each for the fixed step and for the update after it. */
final class Rig implements AutoCloseable {
    static final long STEP_NANOS = 20_000_000;

    final World world = new World();
    final Transforms transforms = Transforms.of(world);
    final Hierarchy hierarchy = Hierarchy.of(world);
    final TransformSystem pass;
    final Motion motion;
    final EngineLoop loop;

    Consumer<SystemContext> inStep = context -> {};
    Consumer<SystemContext> inUpdate = context -> {};

    Rig() {
        this(0);
    }

    Rig(int workers) {
        this(workers, TransformKernel.preferred());
    }

    Rig(int workers, TransformKernel kernel) {
        this(workers, kernel, Slot.MIDDLE);
    }

    Rig(Slot stepSlot) {
        this(0, TransformKernel.preferred(), stepSlot);
    }

    private Rig(int workers, TransformKernel kernel, Slot stepSlot) {
        EngineLoop.Builder builder =
                EngineLoop.builder().world(world).workers(workers).fixedRate(50);
        motion = Motion.install(builder, kernel);
        pass = motion.transform();
        EngineSystem step = script(Phase.FIXED_UPDATE, stepSlot, context -> inStep.accept(context));
        if (stepSlot != Slot.MIDDLE) {
            // Programs may state such an order, and the snapshots enclose the step all the same.
            builder.order(step, stepSlot == Slot.FIRST ? motion.beforeStep() : motion.afterStep());
        }
        loop = builder.add(step)
                .add(script(Phase.UPDATE, Slot.MIDDLE, context -> inUpdate.accept(context)))
                .build();
    }

    private static EngineSystem script(Phase phase, Slot slot, Consumer<SystemContext> script) {
        return new EngineSystem() {
            @Override
            public Phase phase() {
                return phase;
            }

            @Override
            public Slot slot() {
                return slot;
            }

            @Override
            public SystemAccess access() {
                return SystemAccess.builder()
                        .write(LocalTransform.TYPE, Interpolated.TYPE, Smoothed.TYPE)
                        .build();
            }

            @Override
            public JobHandle update(SystemContext context, JobHandle dependency) {
                script.accept(context);
                return dependency;
            }
        };
    }

    /** Creates a body, and places it at the origin. */
    long body() {
        long body = world.create(Interpolated.TYPE);
        transforms.setPosition(body, 0, 0, 0);
        return body;
    }

    long childAt(long parent, float x, float y, float z) {
        long child = transforms.create();
        hierarchy.setParent(child, parent);
        transforms.setPosition(child, x, y, z);
        return child;
    }

    /** Has each step put an entity at x = the number of the step. */
    void walk(long entity) {
        inStep =
                context -> transforms.setPosition(entity, (float) context.time().stepCount(), 0, 0);
    }

    /** Runs one tick that is so many steps long. */
    void tick(double steps) {
        loop.tick(Math.round(steps * STEP_NANOS));
    }

    /** Runs one tick, with a script for its update alone. */
    void tick(double steps, Consumer<SystemContext> update) {
        inUpdate = update;
        tick(steps);
        inUpdate = context -> {};
    }

    Matrix4x3f drawn(long entity) {
        return transforms.renderMatrix(entity, new Matrix4x3f());
    }

    void assertDrawnAt(long entity, double x, double y, double z) {
        assertNear(drawn(entity).getTranslation(new Vector3f()), x, y, z);
    }

    /** Returns how far an entity's X axis is drawn turned about Z. */
    double drawnDegrees(long entity) {
        Matrix4x3f matrix = drawn(entity);
        return Math.toDegrees(Math.atan2(matrix.m01(), matrix.m00()));
    }

    static void assertNear(Vector3f actual, double x, double y, double z) {
        assertThat(new double[] {actual.x, actual.y, actual.z}).containsExactly(new double[] {x, y, z}, within(1e-4));
    }

    static Quaternionf aboutZ(double degrees) {
        double half = Math.toRadians(degrees) / 2;
        return new Quaternionf(0, 0, (float) Math.sin(half), (float) Math.cos(half));
    }

    @Override
    public void close() {
        loop.close();
    }
}
