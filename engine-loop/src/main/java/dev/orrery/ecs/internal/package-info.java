/** What the loop needs from a world and users do not. Not API, and not exported. */
@NullMarked
package dev.orrery.ecs.internal;

import org.jspecify.annotations.NullMarked;
