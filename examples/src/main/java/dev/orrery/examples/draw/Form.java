package dev.orrery.examples.draw;

/** The things that both renderers can draw. Each lies within {@link Box#UNIT}. */
public enum Form {
    /** A cube, lit from over the viewer's shoulder. */
    BOX,
    /** A sphere, lit from absolute zero. */
    BALL,
    /** A sphere that shines. */
    LAMP,
    /** A patch of light that fades towards its edge. */
    GLOW,
    /** One pixel of light, which fades with distance. */
    SPECK,
    /** A thin circle of light around the Y axis. */
    RING;

    /** The straight pieces of a ring. */
    public static final int RING_SEGMENTS = 160;

    /** Returns whether it hides what is behind it. The others are drawn afterwards, and only add light. */
    public boolean isSolid() {
        return this == BOX || this == BALL || this == LAMP;
    }
}
