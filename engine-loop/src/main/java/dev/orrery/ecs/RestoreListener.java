package dev.orrery.ecs;

import java.nio.LongBuffer;

/** Learns which entities a {@linkplain World#restore restore} has brought back and taken away. */
@FunctionalInterface
public interface RestoreListener {
    /**
     * Called once, when the world is whole again. The buffers are valid during the call. Let go of what belongs to those
     * that went before you make anything for those that came, since the two may share an {@link Entity#index}. An id is
     * in both if it was issued again after an earlier restore, and now goes back to the entity that had it first.
     *
     * @param came the entities that are alive now, and were not before
     * @param went the entities that were alive before, and are not now
     */
    void restored(LongBuffer came, LongBuffer went);
}
