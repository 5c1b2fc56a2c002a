package dev.orrery.ecs;

import dev.orrery.ecs.internal.AccessGuard;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * The side of a {@link World} through which a module keeps state of its own in step with it: services, hooks, parts of
 * snapshots, and the bounds and versions that side arrays go by. Users see these members as the world's.
 */
abstract sealed class ModuleHost permits World {
    final AccessGuard guard =
            new AccessGuard(this::numberOf, resource -> resource instanceof ComponentType<?> type && type.owned);
    final Components components;
    final Storage storage;
    final Structure structure;
    final Snapshots snapshots;
    final Trimming trimming;

    private final Services services;

    ModuleHost(long firstVersion, int entityLimit) {
        World world = (World) this;
        components = new Components(world);
        storage = new Storage(guard, components, firstVersion, entityLimit);
        structure = new Structure(guard, components, storage);
        snapshots = new Snapshots(world);
        trimming = new Trimming(world);
        services = new Services(world);
    }

    private int numberOf(Object resource) {
        return resource instanceof ComponentType<?> type ? components.stateOf(type).number : -1;
    }

    /**
     * For modules: returns this world's one object of a class, which the first call creates. Any thread may call this.
     * If the factory throws, so does this, and the next call tries again. Other callers wait for the factory.
     * During a phase, a factory that touches components or structure is refused with {@link IllegalStateException}.
     */
    public <T> T service(Class<T> type, Function<? super World, ? extends T> factory) {
        return services.get(type, factory);
    }

    /**
     * For modules: calls a hook after an entity gains a component, by any route. The hook may change structure. Like
     * all hooks, it gets the entity, runs on the thread that made the change, and stays for the life of the world. One
     * that destroys its entity prevents the later add hooks, but not the remove hooks.
     */
    public void onAdd(ComponentType<?> type, LongConsumer hook) {
        components.stateOf(type).addHooks.add(hook);
    }

    /**
     * For modules: calls a hook before an entity loses a component, by removal or by being destroyed. The hook may read
     * and write components and destroy entities, which then go when the hooks are done. Any other structural change
     * from it throws {@link IllegalStateException}.
     */
    public void onRemove(ComponentType<?> type, LongConsumer hook) {
        components.stateOf(type).removeHooks.add(hook);
    }

    /**
     * For modules: as {@link #onRemove}, but after the remove hooks of all the entities that go together. So those still
     * see what this one takes apart.
     */
    public void afterRemoveHooks(ComponentType<?> type, LongConsumer hook) {
        components.stateOf(type).lastRemoveHooks.add(hook);
    }

    /**
     * For modules that keep links outside columns: calls a hook as each {@code copyFrom} into this world begins. It reads
     * the source and the originals, and returns what to do with the copies after their add hooks. Some may be dead by then.
     */
    public void onCopy(BiFunction<World, long[], Consumer<long[]>> hook) {
        structure.copyHooks.add(Objects.requireNonNull(hook, "hook"));
    }

    /**
     * For modules: calls a hook for each destroyed entity, before its {@linkplain #onRemove remove hooks} and under
     * their rules.
     */
    public void onDestroy(LongConsumer hook) {
        structure.destroyHooks.add(hook);
    }

    /**
     * For modules: calls back in each {@link World#flush()} that follows a structural change, and again if a callback makes
     * another.
     */
    public void onStructureChanged(Runnable callback) {
        structure.callbacks.add(Objects.requireNonNull(callback, "callback"));
    }

    /**
     * For modules: calls back whenever the world has {@linkplain World#trim() trimmed} itself, whether or not any system
     * runs. The callback has the world to itself, after a flush. It should drop the chunks that
     * are no longer {@linkplain Chunk#isInWorld() in the world}, cut side arrays to {@link #entityIndexLimit()} and
     * {@link #chunkIndexLimit()}, and free what it has not needed since the last call. With nothing to give back, it
     * must allocate nothing.
     */
    public void onTrim(Runnable callback) {
        trimming.callbacks.add(Objects.requireNonNull(callback, "callback"));
    }

    /** Has state outside columns join all later snapshots and digests. Any thread may call it. */
    public void addSnapshotPart(SnapshotPart<?> part) {
        snapshots.parts.add(Objects.requireNonNull(part, "part"));
    }

    /** Calls a listener at the end of each {@link World#restore}. Any thread may call it. */
    public void onRestore(RestoreListener listener) {
        snapshots.listeners.add(Objects.requireNonNull(listener, "listener"));
    }

    /**
     * For modules: follows one component through each {@link World#restore}, as its hooks do at other times. The callbacks may
     * read and write components, and must not change structure.
     *
     * @param loses gets each entity that is about to lose it or go, while the world is still as it was
     * @param gains gets each entity that has gained it or come with it, once the world is back
     */
    public void onRestore(ComponentType<?> type, LongConsumer loses, LongConsumer gains) {
        components.stateOf(type).loseHooks.add(loses);
        components.stateOf(type).regainHooks.add(gains);
    }

    /**
     * For modules: returns a number above the {@link Entity#index} of every living entity. It falls only in a
     * {@linkplain #onTrim trim}, and not under a steady load.
     */
    public int entityIndexLimit() {
        return storage.entities.indexLimit();
    }

    /** For modules: returns a number above the {@link Chunk#index()} of every chunk in the world. */
    public int chunkIndexLimit() {
        return storage.chunkLimit();
    }

    /**
     * For modules with structure of their own: announces a change to it, so that the next {@link World#flush()} calls back.
     *
     * @param call the name of the operation, for the message
     * @throws IllegalStateException unless the caller may change structure now
     */
    public void declareStructuralChange(String call) {
        structure.begin(call);
    }

    /** For modules: returns a number that grows whenever a row is added, moved or removed. */
    public long rowVersion() {
        return storage.rowVersion;
    }

    /** For modules: returns a number that grows whenever the set of chunks with rows in them changes. */
    public long chunkVersion() {
        return storage.chunkVersion;
    }
}
