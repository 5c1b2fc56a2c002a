package dev.orrery.ecs;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The component types that a world has met. Any thread may add one. */
final class Components {
    static final int MOST_TYPES = 32_768;

    private final World world;
    private final AtomicLong clock;
    private final ConcurrentHashMap<ComponentType<?>, ComponentState> byType = new ConcurrentHashMap<>();
    private final List<ComponentState> byId = new ArrayList<>();

    Components(World world, AtomicLong clock) {
        this.world = world;
        this.clock = clock;
    }

    ComponentState stateOf(ComponentType<?> type) {
        ComponentState state = byType.get(type.publicType());
        return state != null ? state : register(type.publicType());
    }

    private synchronized ComponentState register(ComponentType<?> type) {
        ComponentState state = byType.get(type);
        if (state == null) {
            if (byType.size() == MOST_TYPES) {
                throw new IllegalStateException("Cannot use " + type + ": a world holds at most " + MOST_TYPES
                        + " component types. Keep each type in a constant, and reuse it.");
            }
            state = new ComponentState(type, byType.size(), clock);
            byType.put(type, state);
        }
        return state;
    }

    /** Ids set the order of hooks, so only structural changes hand them out: jobs meet types in any order. */
    int idOf(ComponentType<?> type) {
        ComponentState state = stateOf(type);
        if (state.id < 0) {
            type.setUp.accept(world);
            state.id = byId.size();
            byId.add(state);
        }
        return state.id;
    }

    ComponentState byId(int id) {
        return byId.get(id);
    }
}
