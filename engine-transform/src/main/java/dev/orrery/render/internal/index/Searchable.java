package dev.orrery.render.internal.index;

import org.joml.Vector3d;

/** Boxes that a {@link Search} can look through. */
public interface Searchable {
    /**
     * Checks the caller's access, and makes the boxes ready. Stores what to add to a point of the caller's, to have it relative
     * to the same origin as they are.
     */
    void begin(Vector3d shift);

    /** Passes the tree or the index that holds the boxes to the search. */
    void accept(Search search);

    /** Stores the box in the entity's own space, for a row that the search has come to. */
    void ownBox(long entity, OwnBox dest);
}
