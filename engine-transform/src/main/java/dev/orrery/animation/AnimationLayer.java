package dev.orrery.animation;

import dev.orrery.ecs.World;
import org.jspecify.annotations.Nullable;

/**
 * Controls one layer of a world's animators, by entity. {@link Animators} is the base layer, and its
 * {@link Animators#layer} gives the others. Wherever a clip is named, a blend will do.
 *
 * <p>The bones follow in the next {@link AnimationSystem} run. Getters read {@link Animators#TYPE} and the rest write it,
 * and threads may use different entities at once.
 *
 * <p>These throw {@link IllegalArgumentException} and change nothing: a dead entity, one with no animator, a name that its
 * {@link ClipSet} lacks, and a number that is not finite or is out of range.
 */
public sealed class AnimationLayer permits Animators {
    final World world;

    private final String name;

    AnimationLayer(World world, String name) {
        this.world = world;
        this.name = name;
    }

    /** Loops a clip from its start, at once. At a negative speed, its start is its end. */
    public final void play(long entity, String clip) {
        start(entity, clip, true, 0);
    }

    /** As {@link #play}, but the clip stops at its end and holds that pose. */
    public final void playOnce(long entity, String clip) {
        start(entity, clip, false, 0);
    }

    /**
     * Loops a clip from its start, and fades it in over whatever the layer shows, another fade included. If it is the
     * looping clip already, nothing happens, so this may be called in every tick. A fade takes game time, at any speed.
     */
    public final void crossFade(long entity, String clip, double seconds) {
        Checks.seconds("A fade's length", seconds);
        Animator animator = read(entity);
        LayerState layer = layerOf(animator);
        if (layer.current() != animator.rig.clips.indexOf(clip) || !layer.top().loops) {
            start(entity, clip, true, seconds);
        }
    }

    /** As {@link #crossFade}, but the clip always starts anew, and stops at its end. */
    public final void crossFadeOnce(long entity, String clip, double seconds) {
        start(entity, clip, false, Checks.seconds("A fade's length", seconds));
    }

    /** Fades to the layers below, or from the base layer to the rest pose. With zero seconds, it stops the layer at once. */
    public final void fadeOut(long entity, double seconds) {
        Checks.seconds("A fade's length", seconds);
        Animator animator = read(entity);
        if (seconds == 0 || layerOf(animator).current() != Playing.NOTHING) {
            edit(entity).start(animator.rig.clips, Playing.NOTHING, false, seconds);
        }
    }

    private void start(long entity, String clip, boolean loops, double fadeSeconds) {
        ClipSet clips = read(entity).rig.clips;
        int playable = clips.indexOf(clip);
        edit(entity).start(clips, playable, loops, fadeSeconds);
    }

    /** Returns the name of the current clip, which is the one that was started last. It is null at first, and after a {@link #fadeOut}. */
    public final @Nullable String current(long entity) {
        Animator animator = read(entity);
        int current = layerOf(animator).current();
        return current == Playing.NOTHING ? null : animator.rig.clips.playable(current).name;
    }

    /** Returns whether the current clip played once and has reached its end, or there is none. */
    public final boolean isFinished(long entity) {
        Animator animator = read(entity);
        LayerState layer = layerOf(animator);
        return layer.count == 0 || layer.top().isFinished(animator.rig.clips);
    }

    /** Returns the seconds from the beginning of the current clip, or zero if there is none. */
    public final double time(long entity) {
        Animator animator = read(entity);
        LayerState layer = layerOf(animator);
        return layer.current() == Playing.NOTHING
                ? 0
                : layer.top().position
                        * animator.rig.clips.playable(layer.current()).secondsPerUnit(layer.parameter);
    }

    /**
     * Jumps to a time in the current clip, with no root motion and none of the events on the way. A time outside the clip
     * wraps if that loops, and is clamped if not.
     *
     * @throws IllegalStateException if there is no current clip
     */
    public final void seek(long entity, double seconds) {
        Checks.finite("The time to seek", seconds);
        Animator animator = read(entity);
        LayerState layer = layerOf(animator);
        if (layer.current() == Playing.NOTHING) {
            throw new IllegalStateException("There is no clip to seek in. Play one first.");
        }
        Playable playable = animator.rig.clips.playable(layer.current());
        edit(entity).top().seek(playable.period, seconds / playable.secondsPerUnit(layer.parameter));
    }

    /** Returns the speed, as last set. */
    public final double speed(long entity) {
        return layerOf(read(entity)).speed;
    }

    /** Sets the speed of the current clip and of later ones, which is 1 at first. A negative one plays backwards. */
    public final void setSpeed(long entity, double speed) {
        if (speed(entity) != Checks.finite("A speed", speed)) {
            LayerState layer = edit(entity);
            layer.speed = speed;
            if (layer.count > 0) {
                layer.top().setSpeed(read(entity).rig.clips, speed);
            }
        }
    }

    /** Returns the parameter of blends, as last set. */
    public final double parameter(long entity) {
        return layerOf(read(entity)).parameter;
    }

    /** Sets the parameter of the layer's {@linkplain ClipSet#withBlend blends}, which is 0 at first. */
    public final void setParameter(long entity, double parameter) {
        if (parameter(entity) != Checks.finite("A blend's parameter", parameter)) {
            edit(entity).parameter = parameter;
        }
    }

    /** Returns the weight, as last set. */
    public final double weight(long entity) {
        return layerOf(read(entity)).weight;
    }

    /** Sets how much the layer counts, from 0 to the 1 that it has at first. At 0 it runs on, and fires no events. */
    public final void setWeight(long entity, double weight) {
        Checks.weight(weight);
        if (weight(entity) != weight) {
            edit(entity).weight = weight;
        }
    }

    final Animator read(long entity) {
        return world.read(entity, AnimatorColumn.TYPE).get(world.rowOf(entity));
    }

    final Animator editAnimator(long entity) {
        return world.write(entity, AnimatorColumn.TYPE).edit(world.rowOf(entity));
    }

    private LayerState edit(long entity) {
        return layerOf(editAnimator(entity));
    }

    private LayerState layerOf(Animator animator) {
        return animator.layers[animator.rig.clips.layerIndex(name)];
    }
}
