package dev.orrery.render;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Matrix4x3fc;
import org.joml.Vector3f;

/**
 * A world's cameras. A camera is an entity with {@link #TYPE}. It looks along its -Z, with +Y up, and its view matrix is
 * the inverse of its render matrix, scale included; while that has no inverse, it sees nothing. A new camera sees every
 * layer, in a perspective of 60 degrees with aspect 1, from 0.1 to 1000, in OpenGL's depth range.
 *
 * <p>The setters write {@link #TYPE}, and take effect in the next {@link CullingSystem} run. Threads may use different
 * cameras at once. None allocates, so a system may call them in every tick.
 *
 * <p>These throw {@link IllegalArgumentException} and change nothing: a dead entity, one that is no camera, NaN, a
 * number outside its range, and a matrix that is not finite or has no inverse. During a phase, undeclared access and
 * structural change throw {@link IllegalStateException}.
 */
public final class Cameras {
    /** The component. Adding it adds a transform. */
    public static final ComponentType<?> TYPE = RenderTypes.CAMERA;

    private final World world;
    private final RenderState scene;

    private Cameras(World world) {
        this.world = world;
        scene = RenderState.of(world);
    }

    /** Returns a world's cameras, the same object each time. Any thread may call it while structure holds still. */
    public static Cameras of(World world) {
        return world.service(Cameras.class, Cameras::new);
    }

    /** Creates a camera at the origin. This is a structural change. */
    public long create() {
        return world.create(TYPE);
    }

    /**
     * Sets a perspective projection.
     *
     * @param fovY the angle from the bottom to the top, in radians, above 0 and below pi
     * @param aspect the width over the height
     * @param near the distance of the near plane, above 0
     * @param far the distance of the far plane, above {@code near}; it may be {@link Float#POSITIVE_INFINITY}
     */
    public void setPerspective(long camera, float fovY, float aspect, float near, float far, DepthRange range) {
        edit(camera).setPerspective(camera, fovY, aspect, near, far, range);
    }

    /**
     * Sets an orthographic projection around the camera's axis.
     *
     * @param width the whole width, finite and above 0
     * @param height the whole height, finite and above 0
     * @param near the distance of the near plane, which may be zero or negative
     * @param far the distance of the far plane, finite and above {@code near}
     */
    public void setOrthographic(long camera, float width, float height, float near, float far, DepthRange range) {
        edit(camera).setOrthographic(camera, width, height, near, far, range);
    }

    /** Sets a copy of any projection, such as an off-centre or an oblique one, and the range that it was made for. */
    public void setProjection(long camera, Matrix4fc projection, DepthRange range) {
        edit(camera).setProjection(camera, projection, range);
    }

    /** Stores the projection that was last set in {@code dest}, and returns that. It reads {@link #TYPE}. */
    public Matrix4f projection(long camera, Matrix4f dest) {
        return Frustum.load(settings(camera).projection, dest);
    }

    /** Makes the camera view through a copy of a matrix from world space to view space, wherever its entity is. */
    public void setView(long camera, Matrix4x3fc view) {
        edit(camera).setView(camera, view);
    }

    /** Makes the camera view from its render matrix again. */
    public void clearView(long camera) {
        edit(camera).viewGiven = false;
    }

    /** Returns the layers that were last set, a bit for each. It reads {@link #TYPE}. */
    public int layers(long camera) {
        return settings(camera).layers;
    }

    /** Sets the layers that the camera sees. With none, it is switched off. */
    public void setLayers(long camera, int mask) {
        edit(camera).layers = mask;
    }

    /** Returns whether the camera sorts back to front, as last set. It reads {@link #TYPE}. */
    public boolean isBackToFront(long camera) {
        return settings(camera).backToFront;
    }

    /**
     * Has the camera's list hold the {@linkplain DrawList#distance furthest} instance first, as blending needs, or else go
     * by mesh key, as at first. Those at one distance are in order of key, and then of {@linkplain Entity#index index}.
     */
    public void setBackToFront(long camera, boolean sorted) {
        edit(camera).backToFront = sorted;
    }

    /** Returns the levels of detail that were last set. It reads {@link #TYPE}. */
    public DetailLevels detailLevels(long camera) {
        return settings(camera).levels;
    }

    /** Returns the reach that was last {@linkplain #setDetailLevels set}, at first 1. It reads {@link #TYPE}. */
    public float detailReach(long camera) {
        return settings(camera).reach;
    }

    /**
     * Has the camera pick a level of detail for each instance.
     *
     * @param reach divides the instances' distances, so that 2 keeps each level twice as far; finite and above 0
     */
    public void setDetailLevels(long camera, DetailLevels levels, float reach) {
        edit(camera).setDetailLevels(camera, levels, reach);
    }

    /**
     * Stores the ray through a pixel, and returns its length to the far plane, which may be infinite. It starts on the near
     * plane, and its direction has length one. Like {@link #frustum}, it reads {@link #TYPE} and the camera's render matrix.
     *
     * @param x from 0 at the picture's left edge to {@code width} at its right, so a pixel's middle is at a half
     * @param y from 0 where clip space has its greatest Y, which is the top in OpenGL, to {@code height}
     * @throws IllegalStateException if the camera's render matrix has no inverse
     */
    public float ray(long camera, float x, float y, float width, float height, Vector3f origin, Vector3f direction) {
        return Unprojection.of(world, camera, settings(camera)).ray(x, y, width, height, origin, direction);
    }

    /**
     * Stores the frustum of a rectangle in the picture in {@code dest}, and returns that: a matrix that takes what is drawn
     * there, from the near plane to the far one, to the cube from -1 to 1. The rectangle is any two opposite corners, as for
     * {@link #ray}. A side of no length counts as one pixel.
     *
     * @throws IllegalStateException if the camera's render matrix has no inverse
     */
    public Matrix4d frustum(
            long camera, float x0, float y0, float x1, float y1, float width, float height, Matrix4d dest) {
        return Unprojection.of(world, camera, settings(camera)).frustum(x0, y0, x1, y1, width, height, dest);
    }

    /**
     * Returns what the camera saw in the last {@link CullingSystem} run.
     *
     * @throws IllegalStateException during a phase, unless the caller's system reads {@link Visibility#RESOURCE}
     */
    public Visibility visibility(long camera) {
        world.checkRead(Visibility.RESOURCE);
        return scene.viewOf(camera).visibility;
    }

    /**
     * Returns what the last {@link InstanceSystem} run gave the camera to draw. It is the same object for the camera's
     * life, and empty at first.
     *
     * @throws IllegalStateException during a phase, unless the caller's system reads {@link DrawList#RESOURCE}
     */
    public DrawList drawList(long camera) {
        world.checkRead(DrawList.RESOURCE);
        return scene.viewOf(camera).list;
    }

    private CameraSettings settings(long camera) {
        return world.read(camera, RenderTypes.CAMERA).get(world.rowOf(camera));
    }

    private CameraSettings edit(long camera) {
        return world.write(camera, RenderTypes.CAMERA).edit(world.rowOf(camera));
    }
}
