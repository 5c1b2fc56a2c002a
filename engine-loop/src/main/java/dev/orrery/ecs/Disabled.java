package dev.orrery.ecs;

/**
 * The tag of an entity that is switched off, and keeps its data. Queries leave it out, unless they are built {@linkplain
 * Query.Builder#includingDisabled() to include it}; by its id it can be read and written as ever. To readers of changes, all
 * its components change when it is disabled, and again when it is enabled.
 */
public final class Disabled {
    private static final ComponentType<Column> OWNED =
            ComponentType.tag("Disabled").owned();

    /** The tag, which can only be read: in a query, in {@link World#has}, or for a hook. A copy of an entity lacks it. */
    public static final ComponentType<Column> TYPE = OWNED.publicType();

    private Disabled() {}

    /** For modules: gives one entity the tag, or takes it away. This is a structural change. */
    public static void set(World world, long entity, boolean disabled) {
        if (disabled) {
            world.add(entity, OWNED);
        } else {
            world.remove(entity, OWNED);
        }
    }
}
