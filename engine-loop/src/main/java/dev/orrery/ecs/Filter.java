package dev.orrery.ecs;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition on the components of an entity.
 *
 * @param overridden a type for which the entity must show the stand-in
 */
record Filter(
        List<ComponentType<?>> all,
        List<ComponentType<?>> none,
        boolean includesDisabled,
        @Nullable ComponentType<?> overridden) {
    boolean matches(Archetype archetype) {
        if (archetype.disabled && !includesDisabled) {
            return false;
        }
        for (int i = 0; i < all.size(); i++) {
            if (!archetype.has(all.get(i))) {
                return false;
            }
        }
        for (int i = 0; i < none.size(); i++) {
            if (archetype.has(none.get(i))) {
                return false;
            }
        }
        return overridden == null || archetype.indexOf(overridden) < 0;
    }
}
