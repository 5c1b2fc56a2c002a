package dev.orrery.transform;

import dev.orrery.ecs.Command;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.kernel.Anchors;
import dev.orrery.transform.internal.kernel.Doubles;
import java.util.Arrays;
import java.util.Objects;
import org.joml.Quaternionfc;
import org.joml.Vector3dc;
import org.joml.Vector3fc;

/**
 * Records changes to transforms in a {@link CommandBuffer}, under that buffer's rules for threads. Placeholders work
 * wherever an entity does. Bad numbers are refused here, with {@link IllegalArgumentException}, and so is a negative
 * sibling index, with {@link IndexOutOfBoundsException}. A cycle, a missing transform or a sibling index past the end is
 * refused at playback. A command that names a dead entity is skipped.
 */
public final class TransformCommands {
    private static final Command CREATE_CHILD =
            (world, in) -> in.created(Transforms.of(world).create(in.nextEntity()));

    private static final Command POSITION = (world, in) ->
            Transforms.of(world).setPosition(in.nextEntity(), in.nextFloat(), in.nextFloat(), in.nextFloat());

    private static final Command ROTATION = (world, in) -> Transforms.of(world)
            .setRotation(in.nextEntity(), in.nextFloat(), in.nextFloat(), in.nextFloat(), in.nextFloat());

    private static final Command SCALE = (world, in) ->
            Transforms.of(world).setScale(in.nextEntity(), in.nextFloat(), in.nextFloat(), in.nextFloat());

    private static final Command PARENT =
            (world, in) -> TransformTypes.graph(world).setParent(in.nextEntity(), in.nextEntity(), (int) in.nextLong());

    private static final Command PARENT_KEEPING_WORLD = (world, in) ->
            Hierarchy.of(world).reparentKeepingWorld(in.nextEntity(), in.nextEntity(), (int) in.nextLong());

    private static final Command INSTANTIATE =
            (world, in) -> in.created(Hierarchy.of(world).instantiate(world, in.nextEntity()));

    private static final Command INSTANTIATE_FROM =
            (world, in) -> in.created(Hierarchy.of(world).instantiate(in.nextObject(World.class), in.nextLong()));

    private static final Command DUPLICATE =
            (world, in) -> in.created(Hierarchy.of(world).duplicate(in.nextEntity()));

    private static final Command COMPUTE = (world, in) -> {
        long entity = in.nextEntity();
        TransformFunction function = in.nextObject(TransformFunction.class);
        boolean everyPass = in.nextLong() != 0;
        long[] references = new long[(int) in.nextLong()];
        Arrays.setAll(references, i -> in.nextEntity());
        TransformTypes.graph(world).setComputed(entity, new FunctionCall(function), everyPass, references);
    };

    private static final Command CLEAR_COMPUTED =
            (world, in) -> ComputedTransforms.of(world).clear(in.nextEntity());

    private static final Command ANCHOR = (world, in) ->
            LargeWorld.of(world).setAnchor(in.nextEntity(), Doubles.next(in), Doubles.next(in), Doubles.next(in));
    private static final Command ABSOLUTE_POSITION = (world, in) -> LargeWorld.of(world)
            .setWorldPosition(in.nextEntity(), Doubles.next(in), Doubles.next(in), Doubles.next(in));
    private static final Command ORIGIN =
            (world, in) -> LargeWorld.of(world).setOrigin(Doubles.next(in), Doubles.next(in), Doubles.next(in));
    private static final Command FOLLOW = (world, in) -> LargeWorld.of(world).follow(in.nextEntity(), Doubles.next(in));

    private TransformCommands() {}

    /** Records {@link Transforms#create()}, and returns a placeholder. */
    public static long create(CommandBuffer commands) {
        return commands.create(TransformTypes.LOCAL);
    }

    /** Records {@link Transforms#create(long)}, and returns a placeholder. If the parent is dead by then, nothing is made. */
    public static long create(CommandBuffer commands, long parent) {
        return commands.record(CREATE_CHILD).putEntity(parent).putNewEntity();
    }

    /** Records {@link Transforms#setPosition(long, float, float, float)}. */
    public static void setPosition(CommandBuffer commands, long entity, float x, float y, float z) {
        PoseChecks.checkFinite("position", entity, x, y, z);
        commands.record(POSITION, entity).putFloat(x).putFloat(y).putFloat(z);
    }

    /** Records {@link Transforms#setPosition(long, Vector3fc)}, with the value that the vector has now. */
    public static void setPosition(CommandBuffer commands, long entity, Vector3fc position) {
        setPosition(commands, entity, position.x(), position.y(), position.z());
    }

    /** Records {@link Transforms#setRotation(long, float, float, float, float)}. */
    public static void setRotation(CommandBuffer commands, long entity, float x, float y, float z, float w) {
        PoseChecks.checkRotation(entity, x, y, z, w);
        commands.record(ROTATION, entity).putFloat(x).putFloat(y).putFloat(z).putFloat(w);
    }

    /** Records {@link Transforms#setRotation(long, Quaternionfc)}, with the value that the quaternion has now. */
    public static void setRotation(CommandBuffer commands, long entity, Quaternionfc rotation) {
        setRotation(commands, entity, rotation.x(), rotation.y(), rotation.z(), rotation.w());
    }

    /** Records {@link Transforms#setScale(long, float, float, float)}. */
    public static void setScale(CommandBuffer commands, long entity, float x, float y, float z) {
        PoseChecks.checkFinite("scale", entity, x, y, z);
        commands.record(SCALE, entity).putFloat(x).putFloat(y).putFloat(z);
    }

    /** Records {@link Transforms#setScale(long, Vector3fc)}, with the value that the vector has now. */
    public static void setScale(CommandBuffer commands, long entity, Vector3fc scale) {
        setScale(commands, entity, scale.x(), scale.y(), scale.z());
    }

    /** Records {@link LargeWorld#setAnchor(long, double, double, double)}. A child is refused at playback. */
    public static void setAnchor(CommandBuffer commands, long root, double x, double y, double z) {
        Anchors.check("anchor", root, x, y, z);
        Doubles.put(commands.record(ANCHOR, root), x, y, z);
    }

    /** Records {@link LargeWorld#setWorldPosition(long, Vector3dc)}, with the absolute position that the vector has now. */
    public static void setWorldPosition(CommandBuffer commands, long entity, Vector3dc position) {
        Anchors.check("world position", entity, position.x(), position.y(), position.z());
        Doubles.put(commands.record(ABSOLUTE_POSITION, entity), position.x(), position.y(), position.z());
    }

    /** Records {@link LargeWorld#setOrigin(double, double, double)}. */
    public static void setOrigin(CommandBuffer commands, double x, double y, double z) {
        Anchors.check("origin", Entity.NONE, x, y, z);
        Doubles.put(commands.record(ORIGIN), x, y, z);
    }

    /** Records {@link LargeWorld#follow(long)}. */
    public static void follow(CommandBuffer commands, long entity) {
        follow(commands, entity, LargeWorld.FOLLOW_DISTANCE);
    }

    /** Records {@link LargeWorld#follow(long, double)}. */
    public static void follow(CommandBuffer commands, long entity, double distance) {
        PoseChecks.checkFollowDistance(distance);
        commands.record(FOLLOW).putEntity(entity).putLong(Double.doubleToRawLongBits(distance));
    }

    /** Records {@link Hierarchy#setParent(long, long)}. */
    public static void setParent(CommandBuffer commands, long child, long parent) {
        commands.record(PARENT, child).putEntity(parent).putLong(TransformGraph.LAST);
    }

    /** Records {@link Hierarchy#setParent(long, long, int)}. */
    public static void setParent(CommandBuffer commands, long child, long parent, int siblingIndex) {
        Hierarchy.checkIndex(siblingIndex);
        commands.record(PARENT, child).putEntity(parent).putLong(siblingIndex);
    }

    /** Records {@link Hierarchy#setParentKeepingWorld(long, long)}, which keeps the world pose as of playback. */
    public static void setParentKeepingWorld(CommandBuffer commands, long child, long parent) {
        commands.record(PARENT_KEEPING_WORLD, child).putEntity(parent).putLong(TransformGraph.LAST);
    }

    /** Records {@link Hierarchy#setParentKeepingWorld(long, long, int)}. */
    public static void setParentKeepingWorld(CommandBuffer commands, long child, long parent, int siblingIndex) {
        Hierarchy.checkIndex(siblingIndex);
        commands.record(PARENT_KEEPING_WORLD, child).putEntity(parent).putLong(siblingIndex);
    }

    /**
     * Records {@link Hierarchy#instantiate(World, long)}, and returns a placeholder for the copy. If the source is another world, it
     * must not be changing at playback, and a root that is dead by then is an error rather than a skipped command.
     */
    public static long instantiate(CommandBuffer commands, World source, long root) {
        if (source == commands.world()) {
            return commands.record(INSTANTIATE, root).putNewEntity();
        }
        source.rowOf(root);
        return commands.record(INSTANTIATE_FROM).putObject(source).putLong(root).putNewEntity();
    }

    /** Records {@link Hierarchy#duplicate}, and returns a placeholder for the copy. */
    public static long duplicate(CommandBuffer commands, long entity) {
        return commands.record(DUPLICATE, entity).putNewEntity();
    }

    /** Records {@link ComputedTransforms#set}. */
    public static void setComputed(
            CommandBuffer commands, long entity, TransformFunction function, long... references) {
        recordComputed(commands, entity, function, false, references);
    }

    /** Records {@link ComputedTransforms#setEveryPass}. */
    public static void setComputedEveryPass(
            CommandBuffer commands, long entity, TransformFunction function, long... references) {
        recordComputed(commands, entity, function, true, references);
    }

    /** Records {@link ComputedTransforms#clear}. */
    public static void clearComputed(CommandBuffer commands, long entity) {
        commands.record(CLEAR_COMPUTED, entity);
    }

    private static void recordComputed(
            CommandBuffer commands, long entity, TransformFunction function, boolean everyPass, long[] references) {
        Objects.requireNonNull(function, "function");
        int count = references.length;
        Command.Writer out = commands.record(COMPUTE, entity);
        out.putObject(function).putLong(everyPass ? 1 : 0).putLong(count);
        for (long reference : references) {
            out.putEntity(reference);
        }
    }
}
