package dev.orrery.examples.select;

import dev.orrery.examples.draw.OrbitCamera;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** Tells a click, which selects, from a drag, which orbits, and from a drag with Shift, which selects many. */
public final class Pointer {
    private static final float RADIANS_PER_POINT = 0.005f;

    /** How far a hand may slip in a click. */
    private static final float SLIP = 4;

    private final OrbitCamera camera;
    private final Selection selection;
    private final Vector2f at = new Vector2f();
    private final Vector2f pressedAt = new Vector2f();
    private boolean pressed;
    private boolean shifted;
    private boolean dragged;

    /** Creates a pointer whose button is up. */
    public Pointer(OrbitCamera camera, Selection selection) {
        this.camera = camera;
        this.selection = selection;
    }

    /** Moves to a place in the selection's picture. */
    public void moveTo(float x, float y) {
        dragged |= pressedAt.distance(x, y) > SLIP;
        if (pressed && dragged && !shifted) {
            camera.orbit((at.x - x) * RADIANS_PER_POINT, (y - at.y) * RADIANS_PER_POINT);
        }
        at.set(x, y);
    }

    /** Presses the button. */
    public void press(boolean withShift) {
        pressed = true;
        shifted = withShift;
        dragged = false;
        pressedAt.set(at);
    }

    /** Lets the button go. */
    public void release() {
        if (isSpanning()) {
            selection.selectIn(pressedAt, at);
        } else if (pressed && !dragged) {
            selection.selectAt(pressedAt);
        }
        pressed = false;
    }

    /** Returns whether a rectangle is being dragged, from {@link #pressedAt} to {@link #at}. */
    public boolean isSpanning() {
        return pressed && dragged && shifted;
    }

    /** Returns where the button last went down. */
    public Vector2fc pressedAt() {
        return pressedAt;
    }

    /** Returns where it is. */
    public Vector2fc at() {
        return at;
    }
}
