package dev.orrery.ecs;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The component types that a world has met. Any thread may add one. */
final class Components {
    private final AtomicLong clock;
    private final ConcurrentHashMap<ComponentType<?>, ComponentState> byType = new ConcurrentHashMap<>();
    private final List<ComponentState> byId = new ArrayList<>();

    Components(AtomicLong clock) {
        this.clock = clock;
    }

    ComponentState stateOf(ComponentType<?> type) {
        ComponentState state = byType.get(type.publicType());
        return state != null ? state : register(type.publicType());
    }

    private synchronized ComponentState register(ComponentType<?> type) {
        ComponentState state = byType.get(type);
        if (state == null) {
            if (byId.size() == World.MAX_COMPONENT_TYPES) {
                throw new IllegalStateException("Cannot use " + type + ": a world holds at most "
                        + World.MAX_COMPONENT_TYPES + " component types. Keep each type in a constant, and reuse it.");
            }
            state = new ComponentState(byId.size(), type, clock);
            byId.add(state);
            byType.put(type, state);
        }
        return state;
    }

    synchronized ComponentState byId(int id) {
        return byId.get(id);
    }
}
