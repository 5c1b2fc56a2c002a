package dev.orrery.animation;

import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.Phase;
import dev.orrery.render.RenderChain;

/**
 * The systems that take clips to palettes, as installed in one loop. Use them to order systems of your own, and for
 * timings. A loop that draws nothing needs only an {@link AnimationSystem}. Immutable; any thread may read it.
 */
public final class AnimationChain {
    private final AnimationSystem animation;
    private final SkinBoundsSystem bounds = new SkinBoundsSystem();
    private final PaletteSystem palette = new PaletteSystem();

    private AnimationChain(EngineLoop.Builder builder, RenderChain render, Phase phase) {
        animation = new AnimationSystem(phase);
        builder.add(animation).add(bounds).add(palette);
        builder.order(render.motion().interpolation(), bounds).order(bounds, render.bounds());
        builder.order(render.culling(), palette).order(palette, render.instances());
    }

    /** As {@link #install(EngineLoop.Builder, RenderChain, Phase)}, in {@link Phase#ANIMATION}. */
    public static AnimationChain install(EngineLoop.Builder builder, RenderChain render) {
        return install(builder, render, Phase.ANIMATION);
    }

    /** Adds animation to a phase of a loop, and the skins' bounds and palette to the render chain that it has. */
    public static AnimationChain install(EngineLoop.Builder builder, RenderChain render, Phase phase) {
        return new AnimationChain(builder, render, phase);
    }

    /** Returns the stage that poses the bones. */
    public AnimationSystem animation() {
        return animation;
    }

    /** Returns the stage that fits the skins' bounds. */
    public SkinBoundsSystem bounds() {
        return bounds;
    }

    /** Returns the stage that fills the palette. */
    public PaletteSystem palette() {
        return palette;
    }
}
