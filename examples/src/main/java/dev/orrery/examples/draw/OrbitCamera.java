package dev.orrery.examples.draw;

import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A perspective view that circles a target. For one thread. */
public final class OrbitCamera {
    /** The vertical field of view, in radians. */
    public static final float FIELD_OF_VIEW = 0.6f;

    /** The width of a picture, and of a new window, in pixels. */
    public static final int WIDTH = 1280;

    /** Their height. */
    public static final int HEIGHT = 600;

    private static final float STEEPEST = 1.55f;
    private static final float MOST_ZOOM = 100;
    private static final float MARGIN = 1.02f;

    private final Vector3f target;
    private final float fitted;
    private final float reach;
    private float nearest;
    private float farthest;
    private double zoomPace = 1;
    private float distance;
    private float yaw;
    private float pitch;

    /** Creates a camera that looks down by {@code pitch}, at a scene that lies within {@code reach} of the target. */
    public OrbitCamera(Vector3fc target, float distance, float yaw, float pitch, float reach) {
        this.target = new Vector3f(target);
        this.distance = distance;
        this.yaw = yaw;
        this.pitch = pitch;
        this.reach = reach;
        fitted = distance;
        nearest = fitted / MOST_ZOOM;
        farthest = fitted * MOST_ZOOM;
    }

    /** Returns a camera that is just far enough away to see all of a box. */
    public static OrbitCamera around(Box box) {
        float yaw = 0.7f;
        float pitch = 0.36f;
        float slope = (float) Math.tan(FIELD_OF_VIEW / 2) / MARGIN;
        Vector3f centre = box.centre();
        float distance = 0;
        for (int i = 0; i < Box.CORNERS; i++) {
            Vector3f corner =
                    box.corner(i, new Vector3f()).sub(centre).rotateY(-yaw).rotateX(pitch);
            float offCentre = Math.max(Math.abs(corner.y), Math.abs(corner.x) * HEIGHT / WIDTH);
            distance = Math.max(distance, corner.z + offCentre / slope);
        }
        return new OrbitCamera(centre, distance, yaw, pitch, box.size().length());
    }

    /** Moves to the right and up, by angles in radians. */
    public void orbit(float right, float up) {
        yaw += right;
        pitch = Math.max(-STEEPEST, Math.min(STEEPEST, pitch + up));
    }

    /** Lets the camera go much further out, and zoom faster to match. Returns it. */
    public OrbitCamera zoomingOutTo(float limit) {
        farthest = limit;
        zoomPace = Math.log(limit / fitted) / Math.log(MOST_ZOOM) / 2;
        return this;
    }

    /** Multiplies the distance to the target, by a power of the factor if it has far to go. */
    public void zoom(float factor) {
        distance = Math.max(nearest, Math.min(farthest, distance * (float) Math.pow(factor, zoomPace)));
    }

    /** Returns the point that it circles. */
    public Vector3fc target() {
        return target;
    }

    /** Returns how far it is from that point. */
    public float distance() {
        return distance;
    }

    /** Circles another point, at any distance above zero, and keeps its direction. */
    public void moveTo(Vector3fc newTarget, float newDistance) {
        target.set(newTarget);
        distance = newDistance;
        nearest = Math.min(nearest, distance / 2);
        farthest = Math.max(farthest, distance);
    }

    /** Stores the view matrix in {@code dest}, and returns that. */
    public Matrix4x3f view(Matrix4x3f dest) {
        return dest.translation(0, 0, -distance)
                .rotateX(pitch)
                .rotateY(-yaw)
                .translate(-target.x(), -target.y(), -target.z());
    }

    /** Returns the distance of the near plane. */
    public float near() {
        return distance / 50;
    }

    /** Returns the distance of the far plane. */
    public float far() {
        return distance + reach;
    }
}
