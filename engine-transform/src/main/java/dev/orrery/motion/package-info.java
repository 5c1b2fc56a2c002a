/**
 * Smooth drawing of what a fixed step or a network moves: physics interpolation, teleports, prediction smoothing, and
 * bulk write-back of world poses. Start at {@link dev.orrery.motion.Motion}.
 * Null is allowed only where it is marked {@code @Nullable}.
 */
@NullMarked
package dev.orrery.motion;

import org.jspecify.annotations.NullMarked;
