package dev.orrery.ecs;

/**
 * An entity is a {@code long}: an index in its world, and that index's generation. Once the entity is destroyed its id is
 * refused for good, even after another entity takes the index; only {@link World#restore} brings ids back. An id means nothing in another world. Any thread
 * may call these methods, and they accept any number.
 */
public final class Entity {
    /** No entity. It is zero, so a new {@code long} array holds none. */
    public static final long NONE = 0;

    private Entity() {}

    /** Returns a living entity's index: a small positive number, unique among the living, for indexing side arrays. */
    public static int index(long entity) {
        return (int) entity;
    }

    /** Returns the entity as messages name it, such as {@code entity 12v3}. The form may change. */
    public static String toString(long entity) {
        if (entity == NONE) {
            return "Entity.NONE";
        }
        return entity < 0 ? "placeholder " + -entity : "entity " + index(entity) + "v" + (entity >>> 32);
    }
}
