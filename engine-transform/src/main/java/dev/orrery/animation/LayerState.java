package dev.orrery.animation;

import java.util.Arrays;

/**
 * What one layer of one animator plays. A cross-fade pushes a clip onto a stack, where it fades in over everything under
 * it, while those go on playing and fading. So an interruption changes nothing at the moment that it is made.
 */
final class LayerState {
    /** What shows through by less than this is dropped, which also bounds the stack. */
    private static final double UNSEEN = 1e-6;

    Playing[] stack = {new Playing()};
    int count;
    double speed = 1;
    double weight = 1;
    double parameter;

    // The events of the last step, which only the run that made it reads. They count on through the loops.
    int firedClip;
    long firstFired;
    /** Negative when playing backwards. */
    long firedCount;

    void clear() {
        count = 0;
        speed = 1;
        weight = 1;
        parameter = 0;
    }

    void copyFrom(LayerState other) {
        makeRoom(other.count);
        for (int i = 0; i < other.count; i++) {
            stack[i].copyFrom(other.stack[i]);
        }
        count = other.count;
        speed = other.speed;
        weight = other.weight;
        parameter = other.parameter;
    }

    void makeRoom(int size) {
        int known = stack.length;
        if (size > known) {
            stack = Arrays.copyOf(stack, Math.max(size, 2 * known));
            for (int i = known; i < stack.length; i++) {
                stack[i] = new Playing();
            }
        }
    }

    /** Returns the index of the clip or blend that was asked for last, or {@link Playing#NOTHING}. */
    int current() {
        return count == 0 ? Playing.NOTHING : top().playable;
    }

    Playing top() {
        return stack[count - 1];
    }

    void start(ClipSet clips, int playable, boolean loops, double fadeSeconds) {
        if (fadeSeconds == 0) {
            count = 0;
        } else if (count > 0 && top().weight() == 0) {
            count--;
        }
        if (count > 0 || playable != Playing.NOTHING) {
            makeRoom(count + 1);
            stack[count++].start(playable, loops, fadeSeconds);
            top().setSpeed(clips, speed);
        }
    }

    boolean isMoving(ClipSet clips) {
        // Between runs, a stack of more than one is in a fade.
        return count > 1 || (count == 1 && (top().weight() < 1 || top().isRunning(clips)));
    }

    /** Only the top follows the layer's speed, and fires events. The others keep the speed that they last played at. */
    void advance(ClipSet clips, double seconds) {
        firedCount = 0;
        for (int i = 0; i < count - 1; i++) {
            stack[i].advance(clips, parameter, seconds);
        }
        if (count > 0) {
            Playing top = top();
            boolean fresh = top.fresh;
            top.setSpeed(clips, speed);
            if (top.advance(clips, parameter, seconds) && weight > 0) {
                noteEvents(clips.playable(top.playable), top, fresh);
            }
        }
    }

    /** A step includes its end and not its start, so steps of any length add up to each event once. */
    private void noteEvents(Playable playable, Playing top, boolean fresh) {
        firedClip = playable.leader(parameter);
        Clip clip = playable.clips[firedClip].clip;
        if (clip.eventCount() > 0) {
            boolean forward = top.speed > 0;
            long from = clip.eventsUpTo(playable.timeOf(firedClip, top.stepFrom), forward != fresh);
            long to = clip.eventsUpTo(playable.timeOf(firedClip, top.position), forward);
            firstFired = forward ? from : from - 1;
            firedCount = to + top.stepLoops * clip.eventCount() - from;
        }
    }

    /** Drops what the fades have covered. */
    void prune() {
        int bottom = count - 1;
        double through = 1;
        while (bottom > 0 && (through *= 1 - stack[bottom].weight()) >= UNSEEN) {
            bottom--;
        }
        if (bottom > 0) {
            for (int i = bottom; i < count; i++) {
                stack[i - bottom].copyFrom(stack[i]);
            }
            count -= bottom;
        }
        if (count == 1 && top().playable == Playing.NOTHING) {
            count = 0;
        }
    }
}
