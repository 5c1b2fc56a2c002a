/** The packed rows of poses and matrices, and the scalar and vector arithmetic on them. Not API, and not exported. */
@NullMarked
package dev.orrery.transform.internal.kernel;

import org.jspecify.annotations.NullMarked;
