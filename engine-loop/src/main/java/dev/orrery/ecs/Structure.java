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

    final List<LongConsumer> destroyHooks = new CopyOnWriteArrayList<>();
    final List<Runnable> callbacks = new CopyOnWriteArrayList<>();
    final List<BiFunction<World, long[], Consumer<long[]>>> copyHooks = new CopyOnWriteArrayList<>();
    final Creations creations = new Creations();
    /** The number of visits of queries under way, on all threads. */
    final AtomicInteger visits = new AtomicInteger();

    private final AccessGuard guard;
    private final Components components;
    private final Storage storage;
    private long[] doomed = new long[16];
    private int doomedCount;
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

    private void checkNotInUse(String call) {
        guard.checkStructural(call);
        if (visits.get() > 0) {
            throw new IllegalStateException(
                    call + " was called while a query visits the world. Record it in a command buffer.");
        }
    }

    long create(ComponentType<?> type, @Nullable LongConsumer finish) {
        begin("create");
        type.checkWritable();
        ComponentState state = components.stateOf(type);
        Table table = state.tableOfItsOwn;
        if (table == null || table.dropped) {
            storage.probe.clear();
            include(type);
            table = storage.table();
            state.tableOfItsOwn = table;
        }
        return createIn(table, finish);
    }

    long create(ComponentType<?>[] types) {
        begin("create");
        storage.probe.clear();
        for (ComponentType<?> type : types) {
            type.checkWritable();
            include(type);
        }
        return createIn(storage.table(), null);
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
        storage.probe.add(components.idOf(type));
        for (int i = 0; i < type.required.size(); i++) {
            storage.probe.add(components.idOf(type.required.get(i)));
        }
    }

    boolean add(long entity, ComponentType<?> type) {
        begin("add");
        type.checkWritable();
        Table before = storage.chunkOf(entity).table;
        if (before.archetype.indexOf(type) >= 0) {
            return false;
        }
        storage.probe.set(before.key);
        include(type);
        Table after = storage.table();
        storage.move(entity, after);
        Errors.rethrow(runAddHooks(entity, after.archetype, before.archetype, null));
        return true;
    }

    /** An earlier hook may destroy the entity or take a component away, so each checks that it still applies. */
    @Nullable
    Throwable runAddHooks(long entity, Archetype after, @Nullable Archetype before, @Nullable Throwable earlier) {
        Throwable thrown = earlier;
        for (ComponentState component : after.components) {
            List<LongConsumer> hooks = component.addHooks;
            for (int i = 0; i < hooks.size() && (before == null || before.indexOf(component.type) < 0); i++) {
                try {
                    if (storage.entities.isAlive(entity)
                            && storage.chunkOf(entity).columnOrNull(component.type) != null) {
                        hooks.get(i).accept(entity);
                    }
                } catch (Throwable failure) {
                    thrown = Errors.add(thrown, failure);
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
            storage.probe.set(chunk.table.key);
            storage.probe.setPartition(index, value);
            storage.move(entity, storage.table());
        }
    }

    boolean remove(long entity, ComponentType<?> type) {
        check("remove");
        type.checkWritable();
        Chunk chunk = storage.chunkOf(entity);
        if (chunk.archetype.indexOf(type) < 0) {
            return false;
        }
        changed = true;
        ComponentState[] present = chunk.archetype.components;
        ComponentType<?> needer = firstRequiring(present, type, type);
        if (needer != null) {
            throw new IllegalArgumentException("Cannot remove " + type + " from " + Entity.toString(entity)
                    + ", because " + needer + " requires it. Remove that first.");
        }
        storage.probe.set(chunk.table.key);
        for (int i = present.length - 1; i >= 0; i--) {
            ComponentType<?> other = present[i].type;
            if (other == type.publicType() || goesWith(present, other, type)) {
                storage.probe.removeAt(i);
            }
        }
        Table after = storage.table();
        // Once a hook has released what the component held, the move must not fail.
        storage.chunkWithRoom(after);
        removing = true;
        Throwable thrown = runRemoveHooks(entity, after.archetype, false, null);
        thrown = runRemoveHooks(entity, after.archetype, true, thrown);
        removing = false;
        storage.move(entity, after);
        Errors.rethrow(destroyDoomed(thrown));
        return true;
    }

    private static boolean goesWith(ComponentState[] present, ComponentType<?> other, ComponentType<?> removed) {
        return removed.takesAlong(other) && firstRequiring(present, other, removed) == null;
    }

    /** Returns a component that needs the type, and that does not leave together with the removed one. */
    private static @Nullable ComponentType<?> firstRequiring(
            ComponentState[] present, ComponentType<?> type, ComponentType<?> removed) {
        for (ComponentState component : present) {
            ComponentType<?> other = component.type;
            if (other != removed.publicType() && other.requires(type) && !goesWith(present, other, removed)) {
                return other;
            }
        }
        return null;
    }

    private @Nullable Throwable runRemoveHooks(
            long entity, @Nullable Archetype after, boolean last, @Nullable Throwable earlier) {
        Throwable thrown = earlier;
        for (ComponentState component : storage.chunkOf(entity).archetype.components) {
            if (after == null || after.indexOf(component.type) < 0) {
                thrown = Errors.runHooks(last ? component.lastRemoveHooks : component.removeHooks, entity, thrown);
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
        if (storage.entities.doom(entity)) {
            if (doomedCount == doomed.length) {
                doomed = Arrays.copyOf(doomed, doomedCount * 2);
            }
            doomed[doomedCount++] = entity;
        }
    }

    /** A hook's destroy only joins the list, so a cascade needs no recursion, and every hook sees all rows intact. */
    private @Nullable Throwable destroyDoomed(@Nullable Throwable earlier) {
        Throwable thrown = earlier;
        for (int i = 0; i < doomedCount; i++) {
            // A remove moves rows between its hooks and this point, which loses the mark.
            storage.entities.doom(doomed[i]);
        }
        removing = true;
        for (int announced = 0, stripped = 0, released = 0; released < doomedCount; ) {
            if (announced < doomedCount) {
                thrown = Errors.runHooks(destroyHooks, doomed[announced++], thrown);
            } else if (stripped < doomedCount) {
                thrown = runRemoveHooks(doomed[stripped++], null, false, thrown);
            } else {
                thrown = runRemoveHooks(doomed[released++], null, true, thrown);
            }
        }
        removing = false;
        while (doomedCount > 0) {
            storage.destroy(doomed[--doomedCount]);
        }
        return thrown;
    }

    void flush() {
        if (!changed || flushing) {
            return;
        }
        begin("flush");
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
            for (int i = 0; i < callbacks.size(); i++) {
                try {
                    callbacks.get(i).run();
                } catch (Throwable failure) {
                    thrown = Errors.add(thrown, failure);
                }
            }
        }
        flushing = false;
        storage.tidy();
        Errors.rethrow(thrown);
    }
}
