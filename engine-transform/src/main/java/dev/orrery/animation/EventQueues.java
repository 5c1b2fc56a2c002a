package dev.orrery.animation;

import dev.orrery.ecs.SnapshotPart;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A world's open queues. What waits in them joins its snapshots, since a step may read the events of the step before. */
final class EventQueues implements SnapshotPart<EventQueues.Saved> {
    final List<AnimationEvents> open = new CopyOnWriteArrayList<>();

    /** The queues that were open, and a copy of each. There may be copies to spare. */
    static final class Saved {
        final List<AnimationEvents> queues = new ArrayList<>();
        final List<AnimationEvents> copies = new ArrayList<>();
    }

    void addFrom(List<Animator> posed) {
        for (int q = 0; q < open.size(); q++) {
            AnimationEvents queue = open.get(q);
            for (int i = 0; i < posed.size(); i++) {
                queue.addFrom(posed.get(i));
            }
        }
    }

    @Override
    public Saved newState() {
        return new Saved();
    }

    @Override
    public void save(Saved into) {
        into.queues.clear();
        for (int q = 0; q < open.size(); q++) {
            AnimationEvents queue = open.get(q);
            if (q == into.copies.size()) {
                into.copies.add(new AnimationEvents(queue.world));
            }
            into.queues.add(queue);
            into.copies.get(q).copyFrom(queue);
        }
    }

    @Override
    public void restore(Saved from) {
        for (int q = 0; q < open.size(); q++) {
            AnimationEvents queue = open.get(q);
            int saved = from.queues.indexOf(queue);
            if (saved < 0) {
                queue.clear();
            } else {
                queue.copyFrom(from.copies.get(saved));
            }
        }
    }
}
