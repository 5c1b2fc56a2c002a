package dev.orrery.ecs;

import dev.orrery.ecs.internal.AccessGuard;
import dev.orrery.ecs.internal.SharedBuffers;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Entities and their components. Use one entity's values through {@link #getFloat}, {@link #setFloat} and their like,
 * and many through a {@link #query()}. Members marked <i>For modules</i> serve code that extends the world, as the
 * transform hierarchy does; a game can do without them.
 *
 * <p><b>Threads.</b> Outside a loop's phases, one thread at a time may change structure (create, copy, destroy, add,
 * remove, set a partition, play commands back), while nothing else uses the world; otherwise any number of threads may
 * read, and may write different entities. During a phase the loop enforces that. Structure is frozen, except in
 * {@code update} of an exclusive system, and a component may be touched only for a system that declares it. A breach
 * throws {@link IllegalStateException}, and so does changing structure while a query visits. Questions about structure,
 * such as {@link #isAlive} and {@link #has}, need no declaration. Any thread may add a hook.
 *
 * <p><b>Errors.</b> A dead entity, a missing component or a change through a type that is not
 * {@linkplain ComponentType#isWritable() writable} throws {@link IllegalArgumentException}, a field that the component
 * lacks {@link IndexOutOfBoundsException}, and passing the limit on entities or on component types
 * {@link IllegalStateException}; the world is then unchanged. If a hook throws, the change is still carried out in
 * full, and the first exception is thrown afterwards. But {@code create} and {@code copyFrom}, whose caller then
 * gets no id, first destroy what they have made. If the heap or the stack runs out in the middle of a change, a hook or a
 * playback, that error comes out at once, and all further use of the world throws {@link IllegalStateException} with it
 * as the cause.
 */
public final class World extends ModuleHost {
    static final ComponentType<?>[] NO_TYPES = {};

    final Playback playback;

    private final Entities entities;

    /** Creates an empty world. */
    public World() {
        this(0, maxEntities());
    }

    World(long firstVersion, int entityLimit) {
        super(firstVersion, entityLimit);
        entities = storage.entities;
        playback = new Playback(this);
        service(AccessGuard.class, unused -> guard);
        service(SharedBuffers.class, unused -> group -> new CommandBuffer(this, group));
    }

    /** Creates an entity with no components. */
    public long create() {
        return create(NO_TYPES);
    }

    /** As {@link #create(ComponentType...)}, with one component. */
    public long create(ComponentType<?> type) {
        return structure.create(type, null, 0, null);
    }

    /**
     * For modules: as {@link #create(ComponentType)}, with a last step after the add hooks, which gets the entity. If that
     * throws, the call fails as it does for a hook.
     */
    public long create(ComponentType<?> type, LongConsumer finish) {
        return structure.create(type, null, 0, Objects.requireNonNull(finish, "finish"));
    }

    /** Returns the most entities that can be alive in one world. A later version may allow more. Any thread may ask. */
    public static int maxEntities() {
        return 32_000_000;
    }

    /**
     * Creates an entity with components, at their default values. If an add hook throws, the entity is destroyed again,
     * as the copies of a failed {@link #copyFrom} are.
     */
    public long create(ComponentType<?>... types) {
        return structure.create(types, null, 0);
    }

    /**
     * For modules: as {@link #create(ComponentType...)}, with a {@linkplain ComponentType#partitioned() partitioned}
     * component too, which starts at that {@linkplain #setPartition partition}. The entity's row never has to move.
     *
     * @throws IllegalArgumentException if the type is not partitioned
     */
    public long createInPartition(ComponentType<?> partitioned, int value, ComponentType<?>... types) {
        return structure.create(types, checkPartitioned(partitioned), value);
    }

    /** For modules: as {@link #create(ComponentType, LongConsumer)}, in a partition. */
    public long createInPartition(ComponentType<?> partitioned, int value, ComponentType<?> type, LongConsumer finish) {
        return structure.create(type, checkPartitioned(partitioned), value, Objects.requireNonNull(finish, "finish"));
    }

    private static ComponentType<?> checkPartitioned(ComponentType<?> type) {
        type.checkWritable();
        type.checkPartitioned();
        return type;
    }

    /**
     * Creates a copy of each listed entity of a world, which may be this one, and returns the copies in the same order.
     * References and links among the listed entities point to the copies. Other references are kept within one world, and become
     * {@link Entity#NONE} across worlds. {@linkplain ComponentType#owned() Owned} components are not copied: the
     * required ones start at their defaults, and the rest are left to their owners' hooks. The caller needs read access
     * in the source.
     *
     * <p>If an add hook or {@link Column#afterDuplicate} throws, the remaining ones still run. Then the copies are
     * destroyed, with their destroy and remove hooks, and the first exception is thrown, with later ones suppressed.
     * What the hooks did is not undone, but an older entity that one has linked under a copy survives it. If a hook
     * destroys one outright, a suppressed {@link IllegalStateException} reports that. A hook that destroys a copy is no
     * failure, and the dead id is returned.
     *
     * @throws IllegalArgumentException if an entity is listed twice
     */
    public long[] copyFrom(World source, long[] entities) {
        return copyFrom(source, entities, copies -> {});
    }

    /**
     * For modules: as {@link #copyFrom(World, long[])}, with a last step after all hooks, which gets the copies. If that
     * throws, the call fails as it does for a hook.
     */
    public long[] copyFrom(World source, long[] entities, Consumer<long[]> finish) {
        int before = entityCount();
        try {
            return Duplication.copy(
                    Objects.requireNonNull(source, "source"), entities, this, Objects.requireNonNull(finish, "finish"));
        } catch (VirtualMachineError fatal) {
            throw guard.isWhole() && entityCount() == before ? fatal : storage.stop(fatal);
        }
    }

    /** Destroys an entity, and all that its hooks destroy in turn. */
    public void destroy(long entity) {
        structure.destroy(entity);
    }

    /**
     * For modules: from a hook of an entity that is being destroyed, destroys one that belongs to it, as a child does to
     * its parent. But where a failed {@code create} or {@code copyFrom} is being undone, an older entity stays.
     */
    public void destroyWith(long owner, long dependent) {
        structure.destroyWith(owner, dependent);
    }

    /** Adds a component at its default value. Returns false, and keeps the value, if the entity already has it. */
    public boolean add(long entity, ComponentType<?> type) {
        return structure.add(entity, type);
    }

    /**
     * Removes a component. Returns false, and does nothing, if the entity does not have it.
     *
     * @throws IllegalArgumentException if another of the entity's components {@linkplain ComponentType#requiring
     *     requires} it
     */
    public boolean remove(long entity, ComponentType<?> type) {
        return structure.remove(entity, type);
    }

    /**
     * For modules: moves an entity to the chunks with that value of a {@linkplain ComponentType#partitioned()
     * partitioned} component. The value is zero at first, and {@link Chunk#partition} returns it. This is a structural
     * change.
     *
     * @throws IllegalArgumentException if the type is not partitioned
     */
    public void setPartition(long entity, ComponentType<?> type, int value) {
        structure.setPartition(entity, type, value);
    }

    /** Returns whether an id names a living entity. It accepts any number, {@link Entity#NONE} too. */
    public boolean isAlive(long entity) {
        return entities.isAlive(entity);
    }

    /** Returns whether a living entity has a component. */
    public boolean has(long entity, ComponentType<?> type) {
        return chunkOf(entity).has(type);
    }

    /**
     * Returns a new list of a living entity's components, for inspectors and the like. Owned ones are in their public
     * form. The order is that in which the world first gave each type to an entity.
     */
    public List<ComponentType<?>> componentsOf(long entity) {
        return Arrays.stream(chunkOf(entity).archetype.components)
                .<ComponentType<?>>map(component -> component.type)
                .toList();
    }

    /** Returns the number of living entities. */
    public int entityCount() {
        return entities.count();
    }

    /** For modules: returns the living entity with that {@link Entity#index}, or {@link Entity#NONE}. */
    public long entityAt(int index) {
        return entities.at(index);
    }

    /** Returns one field of an entity's component. */
    public float getFloat(long entity, ComponentType<FloatColumn> type, int field) {
        return read(entity, type).get(rowOf(entity), field);
    }

    /** Sets one field of an entity's component, and marks it as changed. */
    public void setFloat(long entity, ComponentType<FloatColumn> type, int field, float value) {
        write(entity, type).set(rowOf(entity), field, value);
    }

    /** Returns one field of an entity's component. */
    public double getDouble(long entity, ComponentType<DoubleColumn> type, int field) {
        return read(entity, type).get(rowOf(entity), field);
    }

    /** Sets one field of an entity's component, and marks it as changed. */
    public void setDouble(long entity, ComponentType<DoubleColumn> type, int field, double value) {
        write(entity, type).set(rowOf(entity), field, value);
    }

    /** Returns one field of an entity's component. */
    public int getInt(long entity, ComponentType<IntColumn> type, int field) {
        return read(entity, type).get(rowOf(entity), field);
    }

    /** Sets one field of an entity's component, and marks it as changed. */
    public void setInt(long entity, ComponentType<IntColumn> type, int field, int value) {
        write(entity, type).set(rowOf(entity), field, value);
    }

    /** Returns one field of an entity's component. */
    public long getLong(long entity, ComponentType<LongColumn> type, int field) {
        return read(entity, type).get(rowOf(entity), field);
    }

    /** Sets one field of an entity's component, and marks it as changed. */
    public void setLong(long entity, ComponentType<LongColumn> type, int field, long value) {
        write(entity, type).set(rowOf(entity), field, value);
    }

    /** Returns one reference of an entity's component. Its target may be dead. */
    public long getEntity(long entity, ComponentType<EntityColumn> type, int field) {
        return read(entity, type).get(rowOf(entity), field);
    }

    /**
     * Sets one reference of an entity's component, and marks it as changed.
     *
     * @throws IllegalArgumentException if the target is a command buffer's placeholder
     */
    public void setEntity(long entity, ComponentType<EntityColumn> type, int field, long target) {
        write(entity, type).set(rowOf(entity), field, target);
    }

    /** Returns the object in an entity's component, which is null at first. */
    public <T> @Nullable T getObject(long entity, ComponentType<ObjectColumn<T>> type) {
        return read(entity, type).get(rowOf(entity));
    }

    /** Sets the object in an entity's component, and marks it as changed. */
    public <T> void setObject(long entity, ComponentType<ObjectColumn<T>> type, @Nullable T value) {
        write(entity, type).set(rowOf(entity), value);
    }

    /** Returns the chunk that holds an entity until structure next changes. */
    public Chunk chunkOf(long entity) {
        return storage.chunkOf(entity);
    }

    /** Returns an entity's row in its chunk and in that chunk's columns, until structure next changes. */
    public int rowOf(long entity) {
        return Entities.rowIn(entities.locate(entity));
    }

    /** Returns the column that holds an entity's component, at {@link #rowOf}, for reading. */
    @SuppressWarnings("unchecked")
    public <C extends Column> C read(long entity, ComponentType<C> type) {
        ComponentState component = components.stateOf(type);
        Column column = component.columnIn(Entities.chunkIn(entities.locate(entity)));
        if (column == null) {
            return chunkOf(entity).read(type, entity);
        }
        component.checkRead();
        return (C) (type.isWritable() ? column : column.published);
    }

    /** Returns the column that holds an entity's component, at {@link #rowOf}, for reading and writing. */
    @SuppressWarnings("unchecked")
    public <C extends Column> C write(long entity, ComponentType<C> type) {
        ComponentState component = components.stateOf(type);
        Column column = component.columnIn(Entities.chunkIn(entities.locate(entity)));
        if (column == null || !type.isWritable()) {
            return chunkOf(entity).write(type, entity);
        }
        component.checkWrite();
        return (C) column;
    }

    /**
     * Copies the world into a snapshot, in place of what that held. The world does not change. Into a snapshot that was last
     * taken of this world, it copies only what differs. If a column, a copier or a part throws, the snapshot is left empty.
     *
     * @throws IllegalStateException if a component cannot be copied, which leaves the snapshot as it was; or unless the
     *     caller is between ticks or in {@code update} of an exclusive system, and in no hook or visit
     */
    public void snapshot(WorldSnapshot into) {
        snapshots.take(Objects.requireNonNull(into, "into"));
    }

    /**
     * Takes the world back to a snapshot, which stays valid, as do all others. Ids made since are issued again. No add,
     * remove or destroy hook runs. A reader of changes sees the rows that were written or moved since, and those that it had
     * yet to see then. Matrices and bounds are right after the next pass. What an {@link #onRestore} callback throws comes out
     * at the end; if a column, a copier or a part's {@code restore} throws, the world refuses all further use.
     *
     * @throws IllegalArgumentException if the snapshot is empty, or of another world
     * @throws IllegalStateException where {@link #snapshot} may not be called
     */
    public void restore(WorldSnapshot from) {
        snapshots.restore(Objects.requireNonNull(from, "from"));
    }

    /**
     * Returns a hash of the simulation: the living ids, their components by name, and the parts. It leaves out what is
     * transient, cosmetic or {@linkplain Digest#IGNORED ignored}. Equal worlds give the same on any processor, with one
     * version of the library. It reads every row.
     *
     * @throws IllegalStateException if a component cannot be digested, or where {@link #snapshot} may not be called
     */
    public long digest() {
        return snapshots.digest();
    }

    /** Starts a query. Any thread may. */
    public Query.Builder query() {
        return new Query.Builder(this);
    }

    /** Returns a command buffer for one thread at a time. Any thread may call this. */
    public CommandBuffer newCommandBuffer() {
        return new CommandBuffer(this, null);
    }

    /**
     * Plays back the commands that were {@linkplain CommandBuffer#submit() submitted} before this call, in order of
     * arrival. A loop does so as each tick begins.
     *
     * @throws SubmissionFailedException at the end, if a command threw; but if the first to fail threw an
     *     {@link Error}, that comes out as it is
     */
    public void playbackSubmitted() {
        playback.playbackSubmitted();
    }

    /** Returns the number of commands so far that were skipped because they named a dead entity. */
    public long skippedCommandCount() {
        return playback.skipped;
    }

    /**
     * Flushes, and gives back at once the memory that the world and its modules hold in reserve. A loop does that by
     * itself, for what has lain unused for a few hundred ticks. Without one, so does the {@link #flush()} after most
     * of a world that stood for a while has been destroyed.
     *
     * @throws IllegalStateException unless the caller may change structure now
     */
    public void trim() {
        structure.check("trim");
        structure.flush();
        trimming.trimAll();
    }

    /**
     * Ends a run of structural changes: lets modules catch up, and packs chunks. A loop does so before each phase,
     * and the transform pass before it starts. It counts as a structural change if there was one, and is free if not.
     * What a callback throws comes out once all have run.
     *
     * @throws IllegalStateException if the callbacks keep changing structure, round after round
     */
    public void flush() {
        guard.checkWhole();
        trimming.afterFlush(structure.flush());
    }

    /**
     * Checks that the caller may read a resource now. Shared state calls this to enforce its declarations. In a
     * system's {@code update}, it first waits for the dependency and the system's jobs, as touching a component does.
     *
     * @throws IllegalStateException during a phase, unless the caller works for a system that declares the resource
     */
    public void checkRead(Resource resource) {
        if (resource instanceof ComponentType<?> type && guard.isClosed()) {
            components.stateOf(type).checkRead();
        } else {
            guard.checkRead(resource.identity());
        }
    }

    /** For modules: returns whether the caller may read a resource now, as all may outside a phase. */
    public boolean mayRead(Resource resource) {
        return guard.mayRead(resource.identity());
    }

    /** For modules: returns whether a caller that may read a resource may also write it now, as all may outside a phase. */
    public boolean mayWrite(Resource resource) {
        return guard.mayWrite(resource.identity());
    }

    /**
     * As {@link #checkRead}, for writing.
     *
     * @throws IllegalStateException during a phase, unless the caller works for a system that declares writing it
     */
    public void checkWrite(Resource resource) {
        if (resource instanceof ComponentType<?> type && guard.isClosed()) {
            components.stateOf(type).checkWrite();
        } else {
            guard.checkWrite(resource.identity());
        }
    }
}
