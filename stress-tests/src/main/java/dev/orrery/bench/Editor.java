package dev.orrery.bench;

/** One library's world of entities that have a pose, edited outside a loop. Entities go by their number in it. */
interface Editor extends AutoCloseable {
    int ENTITIES = 22_000;

    /** Sets each entity's position to (x, 2, 3). */
    void write(int[] entities, float x);

    /** Destroys the entities, and gives their numbers to new ones at the origin. */
    void replace(int[] entities);

    void setTagged(int[] entities, boolean tagged);

    float x(int entity);

    boolean isTagged(int entity);

    /** Returns the number of living entities. */
    int count();

    @Override
    default void close() {}
}
