package dev.orrery.render.internal.draw;

/** How a camera wants its instances batched. The points are the centres of their boxes. */
public interface Arrangement {
    /** Returns whether the furthest come first, whatever their mesh keys. */
    boolean isBackToFront();

    /** Returns false if {@link #meshAt} always gives the key that it is given. */
    boolean picksDetail();

    /** Returns how far a point is from the camera. */
    float distance(float x, float y, float z);

    /** Returns the key under which a mesh is drawn at a point. */
    int meshAt(int mesh, float x, float y, float z);
}
