/** Entities, their components, queries, changes and commands. Start at {@link dev.orrery.ecs.World}. */
@NullMarked
package dev.orrery.ecs;

import org.jspecify.annotations.NullMarked;
