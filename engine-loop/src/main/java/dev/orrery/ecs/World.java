package dev.orrery.ecs;

import dev.orrery.ecs.internal.Gate;
import dev.orrery.jobs.JobGroup;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * Entities and their components.
 *
 * <p><b>Threads.</b> Outside a loop's phases, one thread at a time may change structure (create, destroy, add, remove,
 * set a partition), while nothing else uses the world; otherwise any number of threads may read, and may write different
 * entities. During a phase the loop enforces that. Structure is frozen, except in {@code update} of an exclusive system,
 * and a component may be touched only for a system that declares it. A breach throws {@link IllegalStateException}.
 * Questions about structure, such as {@link #isAlive} and {@link #has}, need no declaration.
 *
 * <p><b>Errors.</b> A dead entity or a missing component throws {@link IllegalArgumentException}, and passing a limit
 * throws {@link IllegalStateException}; the world is then unchanged. If a hook throws, the change is still carried out
 * in full, and the first exception is thrown afterwards.
 */
public final class World {
    /** The most entities that can be alive in one world. */
    public static final int MAX_ENTITIES = 32_000_000;
    /** The most component types that one world can use. */
    public static final int MAX_COMPONENT_TYPES = 32_768;

    private static final ComponentType<?>[] NO_TYPES = {};

    final Gate gate = new Gate();
    final AtomicLong clock;
    final Components components;
    final Storage storage;
    final Structure structure;
    final Playback playback;

    private final ConcurrentHashMap<Class<?>, Object> services = new ConcurrentHashMap<>();

    /** Creates an empty world. */
    public World() {
        this(0, MAX_ENTITIES);
    }

    World(long firstVersion, int entityLimit) {
        clock = new AtomicLong(firstVersion);
        components = new Components(clock);
        storage = new Storage(gate, components, entityLimit);
        structure = new Structure(gate, components, storage);
        playback = new Playback(this);
        services.put(Gate.class, gate);
    }

    /** Creates an entity with no components. */
    public long create() {
        return create(NO_TYPES);
    }

    /** Creates an entity with a component, at its default value. */
    public long create(ComponentType<?> type) {
        return structure.create(type);
    }

    /** Creates an entity with components, at their default values. */
    public long create(ComponentType<?>... types) {
        return structure.create(types);
    }

    /**
     * Creates a copy of each listed entity of a world, which may be this one, and returns the copies in the same order.
     * References among the listed entities point to the copies. Other references are kept within one world, and become
     * {@link Entity#NONE} across worlds. {@linkplain ComponentType#owned() Owned} components are not copied: the required
     * ones start at their defaults, and the rest are left to their owners' hooks.
     */
    public long[] copyFrom(World source, long[] entities) {
        return Duplication.copy(Objects.requireNonNull(source, "source"), entities, this);
    }

    /** Destroys an entity, and all that its hooks destroy in turn. */
    public void destroy(long entity) {
        structure.destroy(entity);
    }

    /** Adds a component at its default value. Returns false, and keeps the value, if the entity already has it. */
    public boolean add(long entity, ComponentType<?> type) {
        return structure.add(entity, type);
    }

    /** Removes a component that the entity has, and that none of its others requires. */
    public void remove(long entity, ComponentType<?> type) {
        structure.remove(entity, type);
    }

    /**
     * Moves an entity to the chunks with that value of a {@linkplain ComponentType#partitioned() partitioned} component.
     * The value is zero at first, and {@link Chunk#partition} returns it. This is a structural change.
     */
    public void setPartition(long entity, ComponentType<?> type, int value) {
        structure.setPartition(entity, type, value);
    }

    /** Returns whether an id names a living entity. */
    public boolean isAlive(long entity) {
        return storage.entities.isAlive(entity);
    }

    /** Returns whether a living entity has a component. */
    public boolean has(long entity, ComponentType<?> type) {
        return chunkOf(entity).has(type);
    }

    /** Returns the number of living entities. */
    public int entityCount() {
        return storage.entities.count();
    }

    /** Returns the living entity with that {@link Entity#index}, or {@link Entity#NONE}. */
    public long entityAt(int index) {
        return storage.entities.at(index);
    }

    /** Returns the chunk that holds an entity now. */
    public Chunk chunkOf(long entity) {
        return storage.chunkOf(entity);
    }

    /** Returns an entity's row in its chunk and in that chunk's columns. */
    public int rowOf(long entity) {
        return storage.rowOf(entity);
    }

    /** Returns the column that holds an entity's component, at {@link #rowOf}, for reading. */
    public <C extends Column> C read(long entity, ComponentType<C> type) {
        return chunkOf(entity).read(type, entity);
    }

    /** Returns the column that holds an entity's component, at {@link #rowOf}, for reading and writing. */
    public <C extends Column> C write(long entity, ComponentType<C> type) {
        return chunkOf(entity).write(type, entity);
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
     * Returns a command buffer that all the jobs of a group may record in at once. Play it back or clear it after each
     * of the group's rounds. A loop gives each system one of these.
     */
    public CommandBuffer newCommandBuffer(JobGroup group) {
        return new CommandBuffer(this, Objects.requireNonNull(group, "group"));
    }

    /** Plays back the {@linkplain CommandBuffer#submit() submitted} commands. A loop does so as each tick begins. */
    public void playSubmitted() {
        playback.playSubmitted();
    }

    /** Returns the number of commands so far that were skipped because they named a dead entity. */
    public long skippedCommands() {
        return playback.skipped;
    }

    /** Returns this world's one object of a class, which the first call creates. Any thread may call this. */
    public <T> T service(Class<T> type, Function<? super World, ? extends T> factory) {
        Object service = services.get(type);
        if (service == null) {
            // Not computeIfAbsent: a factory may ask for other services.
            synchronized (services) {
                service = services.get(type);
                if (service == null) {
                    service = Objects.requireNonNull(factory.apply(this), "The service's factory returned null.");
                    services.put(type, service);
                }
            }
        }
        return type.cast(service);
    }

    /** Calls a hook after an entity gains a component, by any route. The hook may change structure. */
    public void onAdd(ComponentType<?> type, LongConsumer hook) {
        components.stateOf(type).addHooks.add(Objects.requireNonNull(hook, "hook"));
    }

    /**
     * Calls a hook before an entity loses a component, by removal or by being destroyed. The hook may read and write
     * components and destroy entities, which then go when the hooks are done; it may make no other structural change.
     */
    public void onRemove(ComponentType<?> type, LongConsumer hook) {
        components.stateOf(type).removeHooks.add(Objects.requireNonNull(hook, "hook"));
    }

    /** Calls a hook for each destroyed entity, before its {@linkplain #onRemove remove hooks} and under their rules. */
    public void onDestroy(LongConsumer hook) {
        structure.destroyHooks.add(Objects.requireNonNull(hook, "hook"));
    }

    /** Calls back in each {@link #flush()} that follows a structural change, and again if a callback makes another. */
    public void onStructureChanged(Runnable callback) {
        structure.callbacks.add(Objects.requireNonNull(callback, "callback"));
    }

    /**
     * Ends a run of structural changes: lets modules catch up, and gives back memory. A loop does so before each phase,
     * and the transform pass before it starts. It counts as a structural change if there was one, and is free if not.
     */
    public void flush() {
        structure.flush();
    }

    /**
     * For a module with structure of its own: throws unless the caller may change structure now, and makes the next
     * {@link #flush()} call back.
     *
     * @param call the name of the operation, for the message
     */
    public void beginStructuralChange(String call) {
        structure.begin(call);
    }

    /** Returns a number that grows whenever a row is added, moved or removed. */
    public long rowVersion() {
        return storage.rowVersion;
    }

    /** Returns a number that grows whenever the set of chunks with rows in them changes. */
    public long layoutVersion() {
        return storage.layoutVersion;
    }

    /** Throws unless the caller may read a resource now. Shared state calls this to enforce its declarations. */
    public void checkRead(Resource resource) {
        gate.checkRead(resource.identity());
    }

    /** Throws unless the caller may write a resource now. */
    public void checkWrite(Resource resource) {
        gate.checkWrite(resource.identity());
    }
}
