/**
 * Entities, their components, queries, changes and commands. Start at {@link dev.orrery.ecs.World}.
 * Null is allowed only where it is marked {@code @Nullable}.
 */
@NullMarked
package dev.orrery.ecs;

import org.jspecify.annotations.NullMarked;
