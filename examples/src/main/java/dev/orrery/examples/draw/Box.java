package dev.orrery.examples.draw;

import org.joml.Matrix4x3fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A box along the axes. */
public record Box(Vector3fc min, Vector3fc max) {
    /** The cube from -1 to 1. */
    public static final Box UNIT = new Box(new Vector3f(-1), new Vector3f(1));

    /** The number of corners. */
    public static final int CORNERS = 8;

    /** Returns the box around this one after a transformation. */
    public Box transformed(Matrix4x3fc matrix) {
        Vector3f low = new Vector3f();
        Vector3f high = new Vector3f();
        matrix.transformAab(min, max, low, high);
        return new Box(low, high);
    }

    /** Returns the box around both. */
    public Box union(Box other) {
        return new Box(min.min(other.min, new Vector3f()), max.max(other.max, new Vector3f()));
    }

    /** Returns the lengths of the sides. */
    public Vector3f size() {
        return max.sub(min, new Vector3f());
    }

    /** Returns the middle. */
    public Vector3f centre() {
        return min.lerp(max, 0.5f, new Vector3f());
    }

    /** Stores a corner in {@code dest}, and returns that. Bits 0, 1 and 2 of the index choose the high x, y and z. */
    public Vector3f corner(int index, Vector3f dest) {
        return dest.set(
                ((index & 1) == 0 ? min : max).x(),
                ((index & 2) == 0 ? min : max).y(),
                ((index & 4) == 0 ? min : max).z());
    }

    /** Returns the corners of twelve triangles, which run anticlockwise when seen from outside. */
    public static int[] triangles() {
        return new int[] {
            0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6
        };
    }
}
