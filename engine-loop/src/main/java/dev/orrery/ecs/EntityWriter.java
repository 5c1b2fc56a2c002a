package dev.orrery.ecs;

import dev.orrery.ecs.internal.AccessGuard;

/**
 * For modules: a short way from an entity to its row of one component, for the module's own setters. It checks and marks
 * once, where {@link World#write} and a column's setter do some of that twice. Any thread may use it.
 *
 * @param <C> the component's column
 */
public final class EntityWriter<C extends Column> {
    private final World world;
    private final ComponentType<C> type;
    private final Entities entities;
    private final ComponentState component;
    private final AccessGuard guard;

    /**
     * Creates a writer, to be kept.
     *
     * @throws IllegalArgumentException if only the component's owner may write it
     */
    public EntityWriter(World world, ComponentType<C> type) {
        type.checkWritable();
        this.world = world;
        this.type = type;
        entities = world.storage.entities;
        component = world.components.stateOf(type);
        guard = world.guard;
    }

    /** Does what {@link World#rowOf} does. */
    public int rowOf(long entity) {
        return Entities.rowIn(entities.locate(entity));
    }

    /**
     * Marks an entity's row as changed, and returns its column, which the caller may then write with no further check.
     *
     * @throws IllegalArgumentException if the entity is not alive, or lacks the component
     * @throws IllegalStateException during a phase, if the caller's system does not declare write access
     */
    @SuppressWarnings("unchecked")
    public C mark(long entity) {
        long entry = entities.locate(entity);
        Column column = component.columnIn(Entities.chunkIn(entry));
        if (column == null) {
            column = world.write(entity, type);
        }
        // The call has a branch of its own here, which stays cold however often other checks take theirs.
        if (guard.isClosed() && !guard.mayUpdateWrite(component.number)) {
            component.checkWrite();
        }
        RowChanges changes = column.changes;
        if (changes != null) {
            changes.mark(Entities.rowIn(entry));
        }
        return (C) column;
    }
}
