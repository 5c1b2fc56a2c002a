package dev.orrery.ecs;

import dev.orrery.ecs.internal.AccessGuard;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Structural change: the checks before it, the hooks around it, and the callbacks after it. */
final class Structure {
    /** Callbacks that still change structure after this many rounds are taken to feed each other. */
    private static final int MOST_ROUNDS = 100;

    private static final int FEW_DOOMED = 1024;

    final Hooks destroyHooks = new Hooks();
    final List<Runnable> callbacks = new CopyOnWriteArrayList<>();
    final List<BiFunction<World, long[], Consumer<long[]>>> copyHooks = new CopyOnWriteArrayList<>();
    final Creations creations = new Creations();
    /** The number of visits of queries under way, on all threads. */
    final AtomicInteger visits = new AtomicInteger();

    private final AccessGuard guard;
    private final Components components;
    private final Storage storage;
    private final ComponentType<?>[] oneType = new ComponentType<?>[1];
    private long[] doomed = new long[16];
    private int doomedCount;
    /** The longest list of the doomed since the last trim. */
    private int mostDoomed;

    private int runningAddHooks;
    private boolean removing;
    private boolean changed;
    private boolean flushing;

    Structure(AccessGuard guard, Components components, Storage storage) {
        this.guard = guard;
        this.components = components;
        this.storage = storage;
    }

    void begin(String call) {
        check(call);
        changed = true;
    }

    void check(String call) {
        checkNotInUse(call);
        if (removing) {
            throw new IllegalStateException("A remove or destroy hook called " + call
                    + ", but such a hook may only destroy. Record the change in a command buffer, and submit it.");
        }
    }

    /** For what needs the world to itself, and in one piece. */
    void checkBetweenChanges(String call) {
        guard.checkWhole();
        guard.checkStructural(call);
        if (removing || flushing || runningAddHooks > 0 || creations.isUnderWay() || visits.get() > 0) {
            throw new IllegalStateException(call + " was called from a hook, a callback or a query's visit."
                    + " Call it between ticks, or from update() of an exclusive system.");
        }
    }

    private void checkNotInUse(String call) {
        guard.checkStructural(call);
        if (visits.get() > 0) {
            throw new IllegalStateException(
                    call + " was called while a query visits the world. Record it in a command buffer.");
        }
    }

    /** Returns whether no phase, visit, flush or remove hook is under way. */
    boolean isAtRest() {
        return !guard.isClosed() && !flushing && !removing && visits.get() == 0;
    }

    long create(
            ComponentType<?> type,
            @Nullable ComponentType<?> partitioned,
            int partition,
            @Nullable LongConsumer finish) {
        begin("create");
        oneType[0] = type;
        return createIn(storage.tables.forNew(oneType, partitioned, partition), finish);
    }

    long create(ComponentType<?>[] types, @Nullable ComponentType<?> partitioned, int partition) {
        begin("create");
        return createIn(storage.tables.forNew(types, partitioned, partition), null);
    }

    private long createIn(Table table, @Nullable LongConsumer finish) {
        long entity = storage.create(table);
        int first = creations.begin();
        try {
            creations.add(entity);
            Throwable thrown = runAddHooks(entity, table.archetype, null, null);
            if (thrown != null) {
                Errors.rethrow(thrown);
            } else if (finish != null) {
                finish.accept(entity);
            }
            return entity;
        } catch (RuntimeException | Error failure) {
            discard(new long[] {entity}, first, failure);
            throw failure;
        } finally {
            creations.end();
        }
    }

    /** Adds a type, and those that it requires, to the probe. */
    void include(ComponentType<?> type) {
        storage.tables.include(type);
    }

    boolean add(long entity, ComponentType<?> type) {
        begin("add");
        type.checkWritable();
        Chunk chunk = storage.chunkOf(entity);
        ComponentState component = components.stateOf(type);
        if (component.columnIn(chunk.index()) != null) {
            return false;
        }
        Table before = chunk.table;
        Table after = storage.tables.with(before, component);
        storage.move(entity, after);
        Errors.rethrow(runAddHooks(entity, after.archetype, before.archetype, null));
        return true;
    }

    /** An earlier hook may destroy the entity or take a component away, so each checks that it still applies. */
    @Nullable
    Throwable runAddHooks(long entity, Archetype after, @Nullable Archetype before, @Nullable Throwable earlier) {
        Throwable thrown = earlier;
        for (ComponentState component : after.inHookOrder) {
            if (component.addHooks.isEmpty() || (before != null && before.indexOf(component.type) >= 0)) {
                continue;
            }
            for (LongConsumer hook : component.addHooks.all) {
                runningAddHooks++;
                try {
                    if (storage.entities.isAlive(entity)
                            && storage.chunkOf(entity).columnOrNull(component.type) != null) {
                        hook.accept(entity);
                    }
                } catch (VirtualMachineError fatal) {
                    throw storage.stop(fatal);
                } catch (Throwable failure) {
                    thrown = Errors.add(thrown, failure);
                } finally {
                    runningAddHooks--;
                }
            }
        }
        return thrown;
    }

    void setPartition(long entity, ComponentType<?> type, int value) {
        begin("setPartition");
        type.checkWritable();
        type.checkPartitioned();
        Chunk chunk = storage.chunkOf(entity);
        int index = chunk.indexOf(type, entity);
        if (chunk.table.key.partition(index) != value) {
            storage.move(entity, storage.tables.withPartition(chunk.table, index, value));
        }
    }

    boolean remove(long entity, ComponentType<?> type) {
        check("remove");
        type.checkWritable();
        Chunk chunk = storage.chunkOf(entity);
        ComponentState component = components.stateOf(type);
        if (component.columnIn(chunk.index()) == null) {
            return false;
        }
        changed = true;
        Table after = storage.tables.without(chunk.table, component, entity);
        // Once a hook has released what the component held, the move must not fail.
        storage.chunkWithRoom(after);
        Throwable thrown;
        try {
            removing = true;
            thrown = runRemoveHooks(entity, after.archetype, false, null);
            thrown = runRemoveHooks(entity, after.archetype, true, thrown);
            removing = false;
            storage.move(entity, after);
        } catch (VirtualMachineError fatal) {
            throw storage.stop(fatal);
        }
        for (int i = 0; i < doomedCount; i++) {
            // The move has lost the mark of any that it touched.
            storage.entities.doom(doomed[i]);
        }
        Errors.rethrow(destroyDoomed(thrown));
        return true;
    }

    private @Nullable Throwable runRemoveHooks(
            long entity, @Nullable Archetype after, boolean last, @Nullable Throwable earlier) {
        Throwable thrown = earlier;
        for (ComponentState component : storage.chunkOf(entity).archetype.inHookOrder) {
            Hooks hooks = last ? component.lastRemoveHooks : component.removeHooks;
            if (!hooks.isEmpty() && (after == null || after.indexOf(component.type) < 0)) {
                thrown = hooks.run(entity, thrown);
            }
        }
        return thrown;
    }

    void destroy(long entity) {
        checkNotInUse("destroy");
        changed = true;
        doom(entity);
        if (!removing) {
            Errors.rethrow(destroyDoomed(null));
        }
    }

    void destroyWith(long owner, long dependent) {
        if (!creations.spares(owner, dependent)) {
            destroy(dependent);
        }
    }

    /**
     * Destroys what a failing call has made, since its caller gets no ids. Adds to the failure what hooks throw, and
     * the older entities that they destroy.
     */
    void discard(long[] entities, int firstCreation, Throwable failure) {
        if (failure instanceof VirtualMachineError || !guard.isWhole()) {
            storage.stop(failure);
            return;
        }
        changed = true;
        for (long entity : entities) {
            if (storage.entities.isAlive(entity)) {
                doom(entity);
            }
        }
        int before = storage.entities.count();
        creations.beginUndoing(firstCreation);
        try {
            destroyDoomed(failure);
            // These hooks cannot create, so the count fell by the length of the list, whose entries are still there.
            creations.reportOlder(Arrays.copyOf(doomed, before - storage.entities.count()), failure);
        } finally {
            creations.endUndoing();
        }
    }

    private void doom(long entity) {
        if (doomedCount == doomed.length) {
            doomed = Arrays.copyOf(doomed, doomedCount * 2);
        }
        if (storage.entities.doom(entity)) {
            doomed[doomedCount++] = entity;
        }
    }

    /** A hook's destroy only joins the list, so a cascade needs no recursion, and every hook sees all rows intact. */
    private @Nullable Throwable destroyDoomed(@Nullable Throwable earlier) {
        Throwable thrown = earlier;
        try {
            removing = true;
            for (int announced = 0, stripped = 0, released = 0; released < doomedCount; ) {
                if (announced < doomedCount) {
                    thrown = destroyHooks.run(doomed[announced++], thrown);
                } else if (stripped < doomedCount) {
                    thrown = runRemoveHooks(doomed[stripped++], null, false, thrown);
                } else {
                    thrown = runRemoveHooks(doomed[released++], null, true, thrown);
                }
            }
            removing = false;
            mostDoomed = Math.max(mostDoomed, doomedCount);
            while (doomedCount > 0) {
                storage.destroy(doomed[--doomedCount]);
            }
        } catch (VirtualMachineError fatal) {
            throw storage.stop(fatal);
        }
        return thrown;
    }

    void trim() {
        if (doomed.length > Math.max(FEW_DOOMED, 4 * mostDoomed)) {
            doomed = new long[Math.max(FEW_DOOMED, mostDoomed)];
        }
        mostDoomed = 0;
    }

    /** Returns whether there was anything to catch up with. */
    boolean flush() {
        if (!changed || flushing) {
            return false;
        }
        begin("flush");
        Throwable thrown;
        try {
            thrown = callBack();
            guard.checkWhole();
            storage.tidy();
        } catch (VirtualMachineError fatal) {
            throw storage.stop(fatal);
        }
        Errors.rethrow(thrown);
        return true;
    }

    private @Nullable Throwable callBack() {
        flushing = true;
        Throwable thrown = null;
        for (int round = 0; changed; round++) {
            changed = false;
            if (round == MOST_ROUNDS) {
                changed = true;
                thrown = Errors.add(
                        thrown,
                        new IllegalStateException(
                                "The callbacks of onStructureChanged() changed structure again in each of "
                                        + MOST_ROUNDS
                                        + " rounds. A callback must make no change once it has nothing to do."));
                break;
            }
            thrown = Errors.runAll(callbacks, thrown);
        }
        flushing = false;
        return thrown;
    }
}
