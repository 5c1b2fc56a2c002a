package dev.orrery.ecs;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The component types that a world has met. Any thread may add one. */
final class Components {
    static final int MOST_TYPES = 32_768;

    final World world;

    private final List<ComponentState> byId = new ArrayList<>();
    /**
     * Open-addressed, and at most a quarter full. Entries are only ever added, under the lock. A look-up without it can
     * miss one, and then takes the lock.
     */
    private @Nullable ComponentState[] byType = new ComponentState[64];

    private int count;

    Components(World world) {
        this.world = world;
    }

    ComponentState stateOf(ComponentType<?> type) {
        @Nullable ComponentState[] table = byType;
        ComponentState state = table[type.hash & (table.length - 1)];
        return state != null && state.type == type.publicType() ? state : search(type.publicType());
    }

    private ComponentState search(ComponentType<?> type) {
        ComponentState state = find(byType, type);
        return state != null ? state : register(type);
    }

    private static @Nullable ComponentState find(@Nullable ComponentState[] table, ComponentType<?> type) {
        for (int at = type.hash; ; at++) {
            ComponentState state = table[at & (table.length - 1)];
            if (state == null || state.type == type) {
                return state;
            }
        }
    }

    private synchronized ComponentState register(ComponentType<?> type) {
        ComponentState state = find(byType, type);
        if (state != null) {
            return state;
        }
        if (count == MOST_TYPES) {
            throw new IllegalStateException("Cannot use " + type + ": a world holds at most " + MOST_TYPES
                    + " component types. Keep each type in a constant, and reuse it.");
        }
        if (count * 4 == byType.length) {
            @Nullable ComponentState[] grown = new ComponentState[byType.length * 2];
            for (ComponentState known : byType) {
                if (known != null) {
                    insert(grown, known);
                }
            }
            byType = grown;
        }
        state = new ComponentState(type, count++, world.guard);
        // Whoever finds the state without the lock must find its fields set.
        VarHandle.releaseFence();
        insert(byType, state);
        return state;
    }

    private static void insert(@Nullable ComponentState[] table, ComponentState state) {
        int at = state.type.hash;
        while (table[at & (table.length - 1)] != null) {
            at++;
        }
        table[at & (table.length - 1)] = state;
    }

    /** Ids set the order of columns, so only structural changes hand them out: jobs meet types in any order. */
    int idOf(ComponentType<?> type) {
        ComponentState state = stateOf(type);
        if (state.id < 0) {
            type.setUp.accept(world);
            state.id = byId.size();
            byId.add(state);
        }
        return state.id;
    }

    int idCount() {
        return byId.size();
    }

    ComponentState byId(int id) {
        return byId.get(id);
    }

    void trim(int chunkLimit) {
        for (int id = 0; id < byId.size(); id++) {
            byId.get(id).trim(chunkLimit);
        }
    }
}
