package dev.orrery.render;

/** The depths, after the division by w, that a projection gives to its near plane and to its far plane. */
public enum DepthRange {
    /** OpenGL's default. */
    NEGATIVE_ONE_TO_ONE(-1, 1),
    /** Vulkan, Direct3D, Metal, and OpenGL with {@code GL_ZERO_TO_ONE}. */
    ZERO_TO_ONE(0, 1),
    /** {@link #NEGATIVE_ONE_TO_ONE} reversed. */
    ONE_TO_NEGATIVE_ONE(1, -1),
    /** {@link #ZERO_TO_ONE} reversed, which makes the most of a floating-point depth buffer. */
    ONE_TO_ZERO(1, 0);

    final int atNear;
    final int atFar;

    DepthRange(int atNear, int atFar) {
        this.atNear = atNear;
        this.atFar = atFar;
    }

    /** Returns whether clipping ends at a depth of zero, rather than at -1. */
    boolean clipsAtZero() {
        return atNear == 0 || atFar == 0;
    }
}
