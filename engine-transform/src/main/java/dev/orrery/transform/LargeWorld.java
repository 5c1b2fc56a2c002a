package dev.orrery.transform;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.internal.graph.Origin;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.kernel.Anchors;
import java.util.Objects;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Positions in doubles, for worlds that are too large for floats.
 *
 * <p>A root may have an <i>anchor</i>, to which its local pose is relative. The world has an <i>origin</i>, to which every
 * float in world space is relative. Both are zero at first. The doubles of this class are <i>absolute</i>: they do not
 * depend on the origin, except at and below a computed transform, whose function works in floats.
 *
 * <p>An anchor is part of the {@link LocalTransform}: it needs the same access, counts as a change of the position, and is
 * copied with it. Results are fresh, under the rules and with the errors of {@link Transforms}. Setting the origin, or what
 * it follows, is allowed where a structural change is. {@link TransformCommands} can record the setters.
 */
public final class LargeWorld {
    /** Up to here, floats lie at most 0.00012 apart. */
    static final double FOLLOW_DISTANCE = 1024;

    private final World world;
    private final TransformGraph graph;
    private final Origin origin;

    private LargeWorld(World world) {
        this.world = world;
        graph = TransformTypes.graph(world);
        origin = graph.origin;
    }

    /** Returns a world's anchors and origin, the same object each time. Any thread may call it while structure holds still. */
    public static LargeWorld of(World world) {
        return world.service(LargeWorld.class, LargeWorld::new);
    }

    /**
     * Sets a root's anchor, and keeps its local pose. Zero is the same as no anchor. This is no structural change.
     *
     * @throws IllegalArgumentException also if the entity has a parent
     */
    public void setAnchor(long root, double x, double y, double z) {
        Anchors.check("anchor", root, x, y, z);
        LocalTransform local = world.write(root, TransformTypes.LOCAL);
        if (graph.parentOf(root) != Entity.NONE) {
            throw new IllegalArgumentException("Cannot anchor " + Entity.toString(root) + ", which is a child of "
                    + Entity.toString(graph.parentOf(root)) + ". Anchor its root, or call setWorldPosition.");
        }
        Anchors.set(local, world.rowOf(root), x, y, z);
    }

    /** As {@link #setAnchor(long, double, double, double)}. */
    public void setAnchor(long root, Vector3dc anchor) {
        setAnchor(root, anchor.x(), anchor.y(), anchor.z());
    }

    /** Stores an entity's anchor in {@code dest}, and returns that. It is zero for a child. */
    public Vector3d anchor(long entity, Vector3d dest) {
        LocalTransform local = world.read(entity, TransformTypes.LOCAL);
        return graph.parentOf(entity) == Entity.NONE ? Anchors.get(local, world.rowOf(entity), dest) : dest.set(0);
    }

    /** Stores an entity's absolute position in {@code dest}, and returns that. */
    public Vector3d worldPosition(long entity, Vector3d dest) {
        return AbsoluteSpace.current().toWorld(graph, entity, 0, 0, 0, dest);
    }

    /**
     * Gives an entity an absolute position. A root gets it as its anchor, with a local position of zero. A child gets the
     * nearest local position that floats can hold.
     */
    public void setWorldPosition(long entity, double x, double y, double z) {
        AbsoluteSpace.current().setPosition(graph, entity, x, y, z);
    }

    /** As {@link #setWorldPosition(long, double, double, double)}. */
    public void setWorldPosition(long entity, Vector3dc position) {
        setWorldPosition(entity, position.x(), position.y(), position.z());
    }

    /** Converts a point of an entity's space to an absolute one, into {@code dest}, and returns that. */
    public Vector3d pointToWorld(long entity, Vector3fc point, Vector3d dest) {
        PoseChecks.checkFinite("local point", entity, point.x(), point.y(), point.z());
        return AbsoluteSpace.current().toWorld(graph, entity, point.x(), point.y(), point.z(), dest);
    }

    /** Converts an absolute point to an entity's space, into {@code dest}, and returns that. */
    public Vector3f pointToLocal(long entity, Vector3dc point, Vector3f dest) {
        Anchors.check("world point", entity, point.x(), point.y(), point.z());
        return dest.set(AbsoluteSpace.current().toLocal(graph, entity, point.x(), point.y(), point.z()));
    }

    /** As {@link Transforms#lookAt}, with an absolute target. */
    public void lookAt(long entity, Vector3dc target, Vector3fc up) {
        Anchors.check("look-at target", entity, target.x(), target.y(), target.z());
        WorldSpace.current().lookAt(graph, entity, target, up);
    }

    /**
     * Stores the origin in {@code dest}, and returns that. During a phase, this needs read access to
     * {@link LocalTransform#TYPE}.
     */
    public Vector3d origin(Vector3d dest) {
        world.checkRead(TransformTypes.LOCAL);
        return dest.set(origin.position);
    }

    /**
     * Moves the origin, and changes no pose or anchor. Fresh results are relative to it at once, and matrices from the
     * next pass on, which computes them all. An origin that follows an entity goes on doing so.
     */
    public void setOrigin(double x, double y, double z) {
        Anchors.check("origin", Entity.NONE, x, y, z);
        world.declareStructuralChange("setOrigin");
        origin.moveTo(x, y, z);
        origin.announce();
    }

    /** As {@link #setOrigin(double, double, double)}. */
    public void setOrigin(Vector3dc position) {
        setOrigin(position.x(), position.y(), position.z());
    }

    /** As {@link #follow(long, double)}, with a distance of 1,024. */
    public void follow(long entity) {
        follow(entity, FOLLOW_DISTANCE);
    }

    /**
     * Has the origin jump near an entity whenever that is further from it than a distance, along any axis. A loop checks as
     * each fixed step begins, and before each transform pass outside the step. In a world that has no loop with a
     * pass, each pass checks as it begins. The origin stays where it is once the entity has lost its
     * transform, or with {@link Entity#NONE}.
     *
     * @throws IllegalArgumentException also if the distance is not finite and above zero
     */
    public void follow(long entity, double distance) {
        PoseChecks.checkFollowDistance(distance);
        world.declareStructuralChange("follow");
        if (entity != Entity.NONE) {
            world.read(entity, TransformTypes.LOCAL);
        }
        origin.followed = entity;
        origin.followDistance = distance;
    }

    /** Returns the entity that the origin follows, or {@link Entity#NONE}. It needs the access of {@link #origin}. */
    public long followed() {
        world.checkRead(TransformTypes.LOCAL);
        long entity = origin.followed;
        return world.isAlive(entity) && world.has(entity, TransformTypes.LOCAL) ? entity : Entity.NONE;
    }

    /**
     * Calls a listener after each move of the origin, with the new origin minus the old: subtract that from the world-space
     * floats that you keep, such as a physics engine's. The vector is valid during the call. A loop calls it on the ticking
     * thread while no system runs, before the next fixed step's own systems. If a listener throws, the origin has moved
     * and the others still run. Any thread may add one.
     */
    public void onOriginShift(Consumer<Vector3dc> listener) {
        origin.listeners.add(Objects.requireNonNull(listener, "listener"));
    }
}
