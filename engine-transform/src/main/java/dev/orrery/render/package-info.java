/**
 * Bounds, cameras, frustum culling and draw lists. It calls no graphics API. Start at
 * {@link dev.orrery.render.RenderChain}, {@link dev.orrery.render.Renderables} and {@link dev.orrery.render.Cameras}.
 * Null is allowed only where it is marked {@code @Nullable}.
 */
@NullMarked
package dev.orrery.render;

import org.jspecify.annotations.NullMarked;
