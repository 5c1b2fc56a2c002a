/** Sorts what a camera sees into batches, and fills its instance buffer. Not API, and not exported. */
@NullMarked
package dev.orrery.render.internal.draw;

import org.jspecify.annotations.NullMarked;
