package dev.orrery.animation;

import dev.orrery.ecs.World;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A queue of the events that a world's animators have passed, from {@link Animators#newEventQueue()}:
 *
 * <pre>{@code while (events.next()) { playSound(events.entity(), events.name()); }}</pre>
 *
 * <p>Each event comes once for each time that playing passes it, however long the ticks are, and waits here until it is
 * read. So {@link #close()} a queue that nobody reads any more. The events of one layer come in the order of playing, and
 * the whole order is the same for any number of workers. Restoring a snapshot brings back the events that waited when it
 * was taken, in place of those that wait now.
 *
 * <p>It is for one thread at a time. During a phase, the caller's system must read {@link Animators#TYPE}.
 */
public final class AnimationEvents implements AutoCloseable {
    // An entry is a run of one clip's events, so that a tick of many loops takes no more room than a tick of one.
    private static final int ENTITY = 0;
    private static final int NEXT = 1;
    /** Negative for a run backwards. */
    private static final int LEFT = 2;

    private static final int FIELDS = 3;

    final World world;

    private long[] runs = {};
    private @Nullable Clip[] clips = {};
    private int head;
    private int tail;

    private @Nullable Clip clip;
    private long entity;
    private int event;

    AnimationEvents(World world) {
        this.world = world;
    }

    /** Moves on to the next event, or returns false if there is none for now. */
    public boolean next() {
        world.checkRead(AnimatorColumn.TYPE);
        clip = head == tail ? null : clips[head];
        if (clip == null) {
            return false;
        }
        int at = head * FIELDS;
        int direction = Long.signum(runs[at + LEFT]);
        entity = runs[at + ENTITY];
        event = Math.floorMod(runs[at + NEXT], clip.eventCount());
        runs[at + NEXT] += direction;
        runs[at + LEFT] -= direction;
        if (runs[at + LEFT] == 0) {
            clips[head++] = null;
        }
        return true;
    }

    /** Returns the entity of the event's animator, which may have died since. */
    public long entity() {
        clip();
        return entity;
    }

    /** Returns the event's name. */
    public String name() {
        return clip().eventName(event);
    }

    /**
     * Returns the clip that holds the event.
     *
     * @throws IllegalStateException unless the last {@link #next()} returned true, as do the other getters
     */
    public Clip clip() {
        if (clip == null) {
            throw new IllegalStateException("There is no current event. Call next(), and see that it returns true.");
        }
        return clip;
    }

    /** Drops what is waiting, and collects no more. */
    @Override
    public void close() {
        world.checkRead(AnimatorColumn.TYPE);
        AnimationStage.of(world).queues.open.remove(this);
        runs = new long[0];
        clips = new Clip[0];
        head = 0;
        tail = 0;
    }

    void clear() {
        Arrays.fill(clips, head, tail, null);
        head = 0;
        tail = 0;
    }

    void copyFrom(AnimationEvents other) {
        clear();
        tail = other.tail - other.head;
        if (tail > clips.length) {
            clips = new Clip[2 * tail];
            runs = new long[clips.length * FIELDS];
        }
        System.arraycopy(other.clips, other.head, clips, 0, tail);
        System.arraycopy(other.runs, other.head * FIELDS, runs, 0, tail * FIELDS);
    }

    void addFrom(Animator animator) {
        for (LayerState layer : animator.layers) {
            if (layer.firedCount != 0) {
                makeRoom();
                clips[tail] = animator.rig.clips.playable(layer.current()).clips[layer.firedClip].clip;
                int at = tail++ * FIELDS;
                runs[at + ENTITY] = animator.entity;
                runs[at + NEXT] = layer.firstFired;
                runs[at + LEFT] = layer.firedCount;
            }
        }
    }

    private void makeRoom() {
        if (head == tail) {
            head = 0;
            tail = 0;
        }
        if (tail == clips.length) {
            int capacity = Math.max(16, 2 * (tail - head));
            clips = Arrays.copyOfRange(clips, head, head + capacity);
            runs = Arrays.copyOfRange(runs, head * FIELDS, (head + capacity) * FIELDS);
            tail -= head;
            head = 0;
        }
    }
}
