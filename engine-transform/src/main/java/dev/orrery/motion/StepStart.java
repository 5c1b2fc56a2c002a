package dev.orrery.motion;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.internal.space.FreshMatrices;
import dev.orrery.transform.internal.space.Space;
import java.util.Objects;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The world as it is drawn at alpha zero, for the blends that cross from one entity's space to another's. One for each thread. */
final class StepStart {
    private static final ThreadLocal<StepStart> CURRENT = ThreadLocal.withInitial(StepStart::new);

    private final FreshMatrices matrices = new FreshMatrices(this::rewind);
    private final Space from = new Space();
    private final Space to = new Space();
    private final float[] pose = new float[Poses.FLOATS];
    /** Set only during a call, so that a thread does not keep a world alive. */
    private @Nullable Bodies bodies;

    static StepStart current() {
        return CURRENT.get();
    }

    /** Takes a body's blend along to a new parent, under which it is about to get a pose that keeps it where it is. */
    boolean carry(Bodies owner, long body, long newParent, float[] newPose) {
        World world = owner.graph.world;
        int row = world.rowOf(body);
        Interpolated history = world.write(body, Interpolated.TYPE);
        if (!load(owner, newParent, to).invert()) {
            return false;
        }
        world.read(body, LocalTransform.TYPE).get(row, 1, pose, 0);
        history.rewind(row, owner.step, owner.inStep, pose);
        to.adopt(load(owner, owner.graph.parentOf(body), from), pose, 0);
        for (float value : pose) {
            if (!Float.isFinite(value)) {
                return false;
            }
        }
        history.restart(row, owner.step, owner.inStep, pose, newPose);
        return true;
    }

    void blendFrom(Bodies owner, long body, long source) {
        World world = owner.graph.world;
        world.read(source, LocalTransform.TYPE);
        if (load(owner, owner.graph.parentOf(body), to).invert()) {
            Vector3d origin = to.pointToLocal(load(owner, source, from).origin);
            Interpolated.blendFrom(world, body, (float) origin.x, (float) origin.y, (float) origin.z);
        } else {
            Interpolated.teleport(world, body);
        }
    }

    private Space load(Bodies owner, long entity, Space dest) {
        if (entity == Entity.NONE || !owner.graph.world.has(entity, LocalTransform.TYPE)) {
            return dest.reset();
        }
        bodies = owner;
        try {
            return dest.set(matrices.compute(owner.graph, entity));
        } finally {
            bodies = null;
        }
    }

    private void rewind(float[] local, long entity) {
        Bodies owner = Objects.requireNonNull(bodies);
        World world = owner.graph.world;
        if (world.has(entity, Interpolated.TYPE)) {
            world.read(entity, Interpolated.TYPE).rewind(world.rowOf(entity), owner.step, owner.inStep, local);
        }
    }
}
