/** A window that draws the instance buffers with OpenGL. */
@NullMarked
package dev.orrery.examples.view;

import org.jspecify.annotations.NullMarked;
