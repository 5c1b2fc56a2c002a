package dev.orrery.motion;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.internal.kernel.Anchors;
import dev.orrery.transform.internal.space.FreshMatrices;
import dev.orrery.transform.internal.space.Space;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The world as it is drawn at alpha zero, for the blends that cross from one entity's space to another's. One for each thread. */
final class StepStart {
    private static final ThreadLocal<StepStart> CURRENT = ThreadLocal.withInitial(StepStart::new);

    private final FreshMatrices matrices = new FreshMatrices(this::rewind);
    private final Space from = new Space();
    private final Space to = new Space();
    private final Vector3d base = new Vector3d();
    private final float[] pose = new float[Poses.FLOATS];
    /** Set only during a call, so that a thread does not keep a world alive. */
    private @Nullable Bodies bodies;

    static StepStart current() {
        return CURRENT.get();
    }

    /** Takes a body's blend along to a new parent, under which it is about to get a pose that keeps it where it is. */
    boolean carry(Bodies owner, long body, long newParent, float[] newPose, Vector3dc newAnchor) {
        World world = owner.graph.world;
        int row = world.rowOf(body);
        Interpolated history = world.write(body, Interpolated.TYPE);
        LocalTransform local = world.read(body, LocalTransform.TYPE);
        local.get(row, 1, pose, 0);
        history.rewind(row, owner.step, owner.inStep, pose, Anchors.get(local, row, base));
        long oldParent = owner.graph.parentOf(body);
        if (oldParent == Entity.NONE) {
            from.reset();
        } else {
            load(owner, oldParent, owner.graph.baseOf(oldParent, base), from);
        }
        load(owner, newParent, base, to).origin.add(newAnchor);
        if (!to.invert()) {
            return false;
        }
        to.adopt(from, pose, 0);
        for (float value : pose) {
            if (!Float.isFinite(value)) {
                return false;
            }
        }
        history.restart(row, owner.step, owner.inStep, pose, newPose, newAnchor);
        return true;
    }

    void blendFrom(Bodies owner, long body, long source) {
        owner.graph.world.read(source, LocalTransform.TYPE);
        blendFrom(owner, body, load(owner, source, owner.graph.baseOf(source, base), from).origin);
    }

    /** From an absolute position. */
    void blendFrom(Bodies owner, long body, double x, double y, double z) {
        base.set(x, y, z);
        blendFrom(owner, body, from.reset().origin);
    }

    /** From a position that is relative to {@link #base}. */
    private void blendFrom(Bodies owner, long body, Vector3d start) {
        World world = owner.graph.world;
        Interpolated history = world.write(body, Interpolated.TYPE);
        long parent = owner.graph.parentOf(body);
        if (parent != Entity.NONE) {
            if (!load(owner, parent, base, to).invert()) {
                history.teleport(world.rowOf(body));
                return;
            }
            to.pointToLocal(start);
        }
        Space.store(start, pose, 0);
        Poses.checkStart(body, pose[0], pose[1], pose[2]);
        history.startFrom(world.rowOf(body), pose[0], pose[1], pose[2], parent == Entity.NONE ? base : null);
    }

    private Space load(Bodies owner, long entity, Vector3dc relativeTo, Space dest) {
        bodies = owner;
        try {
            return matrices.spaceOf(owner.graph, entity, relativeTo, dest);
        } finally {
            bodies = null;
        }
    }

    private void rewind(long entity, float[] local, Vector3d anchor) {
        Bodies owner = Objects.requireNonNull(bodies);
        World world = owner.graph.world;
        if (world.has(entity, Interpolated.TYPE)) {
            world.read(entity, Interpolated.TYPE).rewind(world.rowOf(entity), owner.step, owner.inStep, local, anchor);
        }
    }
}
