/** The runner of the jcstress tests, and the aids that they share. */
@NullMarked
package dev.orrery.stress;

import org.jspecify.annotations.NullMarked;
