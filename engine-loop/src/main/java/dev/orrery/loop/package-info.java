/**
 * Phases, the fixed step, and systems ordered by the access that they declare. Start at
 * {@link dev.orrery.loop.EngineLoop}.
 * Null is allowed only where it is marked {@code @Nullable}.
 */
@NullMarked
package dev.orrery.loop;

import org.jspecify.annotations.NullMarked;
