package dev.orrery.examples.samples;

import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.ParallelJob;
import dev.orrery.loop.SystemContext;
import dev.orrery.motion.Interpolated;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.Transforms;
import java.util.Arrays;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;

/** The soldiers of {@link GameLoopSample}, in a row. Each is a chain of entities: body, shoulder, hand, gun. */
final class Squad {
    static final int JOINTS_EACH = 2;

    final long[] bodies;
    final long[] guns;
    /** For each soldier's shoulder and hand, the matrix from the mesh's space to where the joint is drawn. */
    final Matrix4x3f[] palette;

    private final long[] joints;
    private final Matrix4x3f[] inverseBind = {
        new Matrix4x3f().translation(0, -1.5f, 0), new Matrix4x3f().translation(0, -1.5f, 0.5f)
    };
    private final Quaternionf swing = new Quaternionf();
    private final ParallelJob skinJoints = this::skinJoints;
    private final Transforms transforms;
    private final Hierarchy hierarchy;

    Squad(World world, int size) {
        transforms = Transforms.of(world);
        hierarchy = Hierarchy.of(world);
        bodies = new long[size];
        guns = new long[size];
        joints = new long[size * JOINTS_EACH];
        palette = new Matrix4x3f[joints.length];
        for (int i = 0; i < size; i++) {
            // The fixed step moves the body, so it is interpolated. All that hangs on it follows.
            bodies[i] = world.create(GameLoopSample.VELOCITY, Interpolated.TYPE);
            transforms.setPosition(bodies[i], 2f * i, 0, 0);
            long shoulder = attach(transforms.create(), bodies[i], 1.5f, 0);
            long hand = attach(transforms.create(), shoulder, 0, -0.5f);
            guns[i] = attach(transforms.create(), hand, 0, -0.25f);
            joints[i * JOINTS_EACH] = shoulder;
            joints[i * JOINTS_EACH + 1] = hand;
        }
        Arrays.setAll(palette, i -> new Matrix4x3f());
    }

    /** Swings each arm from side to side. */
    JobHandle animate(SystemContext context, JobHandle dependency) {
        swing.rotationY((float) Math.sin(context.time().seconds()));
        for (int i = 0; i < joints.length; i += JOINTS_EACH) {
            transforms.setRotation(joints[i], swing);
        }
        return dependency;
    }

    /** Fills the palette from the render matrices. From the world matrices, the skin would move in fixed steps. */
    JobHandle skin(SystemContext context, JobHandle dependency) {
        return context.jobs().scheduleParallel(joints.length, skinJoints, dependency);
    }

    private void skinJoints(int from, int to) {
        for (int i = from; i < to; i++) {
            transforms.renderMatrix(joints[i], palette[i]).mul(inverseBind[i % JOINTS_EACH]);
        }
    }

    private long attach(long child, long parent, float y, float z) {
        hierarchy.setParent(child, parent);
        transforms.setPosition(child, 0, y, z);
        return child;
    }
}
