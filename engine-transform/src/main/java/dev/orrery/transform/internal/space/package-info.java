/** Matrices that are worked out on demand, and conversions between spaces in doubles. Not API, and not exported. */
@NullMarked
package dev.orrery.transform.internal.space;

import org.jspecify.annotations.NullMarked;
