/** What mesh keys look like, a camera, and a renderer that needs no display. */
@NullMarked
package dev.orrery.examples.draw;

import org.jspecify.annotations.NullMarked;
