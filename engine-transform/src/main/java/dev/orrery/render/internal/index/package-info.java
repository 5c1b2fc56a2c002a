/**
 * The spatial index: boxes in blocks, a flat list of those that move, a tree by place for those that rest, and the search
 * for what lies in a frustum. Not API, and not exported.
 */
@NullMarked
package dev.orrery.render.internal.index;

import org.jspecify.annotations.NullMarked;
