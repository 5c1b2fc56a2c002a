package dev.orrery.ecs;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What one world knows about one component type. */
final class ComponentState {
    /** The public form. */
    final ComponentType<?> type;

    /** Counts the types in the order in which the world met them. Permits keep their rights under it. */
    final int number;

    final ChangeTracker changes;
    final List<LongConsumer> addHooks = new CopyOnWriteArrayList<>();
    final List<LongConsumer> removeHooks = new CopyOnWriteArrayList<>();
    final List<LongConsumer> lastRemoveHooks = new CopyOnWriteArrayList<>();
    /** Negative until the type is first given to an entity. */
    int id = -1;
    /** Where an entity that is created with this type alone went last time. */
    @Nullable
    Table tableOfItsOwn;

    ComponentState(ComponentType<?> type, int number, AtomicLong clock) {
        this.number = number;
        this.type = type;
        changes = new ChangeTracker(clock);
    }
}
