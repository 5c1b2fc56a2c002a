/** The scenes that the command runs, the systems that move them, and the check of the result. */
@NullMarked
package dev.orrery.examples.scene;

import org.jspecify.annotations.NullMarked;
