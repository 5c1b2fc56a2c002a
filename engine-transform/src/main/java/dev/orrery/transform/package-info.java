/**
 * Poses, the hierarchy, and the pass that turns them into world matrices. Matrices are column-major and right-handed,
 * angles are in radians, and -Z is forward. Start at {@link dev.orrery.transform.Transforms}.
 * Null is allowed only where it is marked {@code @Nullable}.
 */
@NullMarked
package dev.orrery.transform;

import org.jspecify.annotations.NullMarked;
