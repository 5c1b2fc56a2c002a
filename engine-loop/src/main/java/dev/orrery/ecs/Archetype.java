package dev.orrery.ecs;

import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A set of component types, and where each one's column is in a chunk. Immutable. */
final class Archetype {
    /** Ids follow first use, which a restore does not undo. So hooks go by what is the same for all peers. */
    private static final Comparator<ComponentState> HOOK_ORDER = Comparator.<ComponentState>comparingInt(
                    component -> component.type.required.size())
            .thenComparing(component -> component.type.toString());

    /** In order of id. */
    final ComponentState[] components;

    final ComponentState[] inHookOrder;

    final boolean disabled;

    // An open-addressed table, at most half full.
    private final @Nullable ComponentType<?>[] types;
    private final int[] indices;

    Archetype(ComponentState[] components) {
        this.components = components;
        inHookOrder = components.clone();
        Arrays.sort(inHookOrder, HOOK_ORDER);
        types = new ComponentType<?>[Integer.highestOneBit(components.length + 1) * 4];
        indices = new int[types.length];
        for (int i = 0; i < components.length; i++) {
            int at = components[i].type.hash & (types.length - 1);
            while (types[at] != null) {
                at = (at + 1) & (types.length - 1);
            }
            types[at] = components[i].type;
            indices[at] = i;
        }
        disabled = indexOf(Disabled.TYPE) >= 0;
    }

    /** Returns the index of the type's own column, or -1. */
    int indexOf(ComponentType<?> type) {
        ComponentType<?> wanted = type.publicType();
        int mask = types.length - 1;
        for (int at = type.hash & mask; ; at = (at + 1) & mask) {
            ComponentType<?> found = types[at];
            if (found == wanted) {
                return indices[at];
            }
            if (found == null) {
                return -1;
            }
        }
    }

    boolean has(ComponentType<?> type) {
        ComponentType<?> standIn = type.standIn();
        return indexOf(type) >= 0 || (standIn != null && indexOf(standIn) >= 0);
    }
}
