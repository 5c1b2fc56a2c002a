package dev.orrery.animation;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.Names;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;

/**
 * A world's animators, by entity. An animator plays a {@link ClipSet} on bones, which are ordinary entities. It writes only
 * the parts of their poses that its clips drive, and returns a part to its <i>rest pose</i> when they stop driving it. It
 * passes over a bone that has died. {@link Hierarchy#instantiate} copies it with all its state.
 *
 * <p>The inherited methods control the base layer. {@link AnimationLayer} has the rules on threads and errors.
 */
public final class Animators extends AnimationLayer {
    /** The component, for declarations and queries. Removing it leaves the bones as they are. */
    public static final ComponentType<?> TYPE = AnimatorColumn.TYPE;

    private final Map<String, AnimationLayer> layers = new ConcurrentHashMap<>();

    private Animators(World world) {
        super(world, "");
    }

    /** Returns a world's animators, the same object each time. Any thread may call it while structure holds still. */
    public static Animators of(World world) {
        return world.service(Animators.class, Animators::new);
    }

    /**
     * Gives an entity an animator that plays nothing yet. Each target is the descendant that {@link Names#find} gives, or
     * the entity itself if that has the name. The bones' poses now are the rest pose. This is a structural change.
     *
     * <p>If the entity has an animator, this replaces it. The targets that both know keep their bones and rest poses.
     *
     * @throws IllegalArgumentException if a bone is missing, as it is for the clips of another rig
     */
    public void add(long entity, ClipSet clips) {
        Binder binder = binder(entity, clips);
        binder.findByName();
        add(entity, binder);
    }

    /**
     * As {@link #add(long, ClipSet)}, with a function from each target to its bone, or to {@link Entity#NONE} to leave it
     * out.
     */
    public void add(long entity, ClipSet clips, ToLongFunction<String> bones) {
        Binder binder = binder(entity, clips);
        binder.findWith(bones);
        add(entity, binder);
    }

    private Binder binder(long entity, ClipSet clips) {
        return new Binder(world, entity, clips, world.has(entity, TYPE) ? read(entity) : new Animator());
    }

    private void add(long entity, Binder binder) {
        byte[] driven = new byte[binder.bones.length];
        Rig rig = binder.rig(driven);
        world.add(entity, TYPE);
        Animator animator = editAnimator(entity);
        animator.bind(rig, binder.bones);
        animator.driven = driven;
        animator.edited = true;
    }

    /** Returns what an animator can play. */
    public ClipSet clips(long entity) {
        return read(entity).rig.clips;
    }

    /** Returns the controls of the {@linkplain ClipSet#withLayer layers} with a name, the same object each time. */
    public AnimationLayer layer(String name) {
        AnimationLayer known = layers.get(name);
        return known != null ? known : layers.computeIfAbsent(name, key -> new AnimationLayer(world, key));
    }

    /** Returns whether an animator is paused. */
    public boolean isPaused(long entity) {
        return read(entity).paused;
    }

    /** Stops or restarts time for all of an animator's layers and fades. The bones of a paused one still follow a seek. */
    public void setPaused(long entity, boolean paused) {
        if (isPaused(entity) != paused) {
            editAnimator(entity).paused = paused;
        }
    }

    /**
     * Returns one of a target's {@linkplain Clip.Builder#floats plain floats}, as of the last run.
     *
     * @throws IndexOutOfBoundsException if the target has no such float
     */
    public float getFloat(long entity, String target, int index) {
        Animator animator = read(entity);
        PoseLayout layout = animator.rig.clips.layout;
        int found = layout.floatTarget(target);
        Objects.checkIndex(index, layout.floatCount(found));
        return animator.floats[layout.floatStarts[found] - layout.floatStarts[0] + index];
    }

    /** Returns a queue that gets the events of all the world's animators from now on. Each reader needs its own. */
    public AnimationEvents newEventQueue() {
        world.checkRead(TYPE);
        AnimationEvents queue = new AnimationEvents(world);
        AnimationStage.of(world).queues.open.add(queue);
        return queue;
    }
}
