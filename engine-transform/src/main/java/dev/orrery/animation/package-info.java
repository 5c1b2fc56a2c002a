/**
 * Clips, animators and skins. Start at {@link dev.orrery.animation.AnimationChain}, {@link dev.orrery.animation.Animators}
 * and {@link dev.orrery.animation.Skins}. Null is allowed only where it is marked {@code @Nullable}.
 */
@NullMarked
package dev.orrery.animation;

import org.jspecify.annotations.NullMarked;
