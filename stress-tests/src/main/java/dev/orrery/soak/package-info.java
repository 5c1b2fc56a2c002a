/** A long run of random job graphs, each checked against what it was told to do. */
@NullMarked
package dev.orrery.soak;

import org.jspecify.annotations.NullMarked;
