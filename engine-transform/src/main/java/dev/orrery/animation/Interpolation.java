package dev.orrery.animation;

/** How a track gets from one key to the next, as Appendix C of the glTF specification lays down. */
public enum Interpolation {
    /** It holds each value until the next key. */
    STEP,
    /** It moves at a steady rate. A rotation takes the shorter arc. */
    LINEAR,
    /** It follows a Hermite spline. Each key is an in-tangent, a value and an out-tangent, with tangents per second. */
    CUBIC
}
