package dev.orrery.render.internal.index;

/** Boxes that a {@link Search} can look through. */
public interface Searchable {
    /** Passes the tree or the index that holds the boxes to the search. */
    void accept(Search search);

    /** Stores the box in the entity's own space, for a row that the search has come to. */
    void ownBox(long entity, OwnBox dest);
}
