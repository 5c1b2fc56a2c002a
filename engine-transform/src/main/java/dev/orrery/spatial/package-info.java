/**
 * Asks what is where: along a ray, in a sphere, a box or a frustum, or nearest to a point. Start at {@link
 * dev.orrery.spatial.SpatialQueries}.
 */
@NullMarked
package dev.orrery.spatial;

import org.jspecify.annotations.NullMarked;
