/** Links, references and levels, and every edit of them. Not API, and not exported. */
@NullMarked
package dev.orrery.transform.internal.graph;

import org.jspecify.annotations.NullMarked;
