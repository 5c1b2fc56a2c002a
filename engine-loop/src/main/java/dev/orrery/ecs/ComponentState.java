package dev.orrery.ecs;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What one world knows about one component type. */
final class ComponentState {
    final int id;
    /** The public form. */
    final ComponentType<?> type;

    final ChangeTracker changes;
    final List<LongConsumer> addHooks = new CopyOnWriteArrayList<>();
    final List<LongConsumer> removeHooks = new CopyOnWriteArrayList<>();
    /** Where an entity that is created with this type alone went last time. */
    @Nullable
    Table tableOfItsOwn;

    ComponentState(int id, ComponentType<?> type, AtomicLong clock) {
        this.id = id;
        this.type = type;
        changes = new ChangeTracker(clock);
    }
}
