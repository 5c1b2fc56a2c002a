/** The {@code orrery} command. */
@NullMarked
package dev.orrery.examples.cli;

import org.jspecify.annotations.NullMarked;
