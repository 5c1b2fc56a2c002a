/** Selecting with the pointer, and flying to the selection. It needs no window. */
@NullMarked
package dev.orrery.examples.select;

import org.jspecify.annotations.NullMarked;
