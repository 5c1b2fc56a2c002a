package dev.orrery.examples.scene;

import dev.orrery.ecs.World;
import dev.orrery.examples.draw.OrbitCamera;
import dev.orrery.examples.draw.Shape;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.render.RenderChain;
import java.util.List;

/**
 * Numbered bodies in depth-first order. A scene gives their motion twice: as systems that move entities, and as a
 * formula of time to check those against.
 */
public interface Scene {
    /** The mesh key of a body that is not drawn. */
    int UNSEEN = -1;

    /** Returns the number of bodies. */
    int size();

    /** Returns the number of a body's ancestors. Its parent is the last body before it that has one fewer. */
    int depth(int body);

    /** Returns whether a body's position changes in the fixed step, and so is interpolated. It never turns. */
    boolean isStepped(int body);

    /** Writes a body's local pose at a time: position, quaternion and scale. A root's position is absolute. */
    void pose(int body, double seconds, double[] dest);

    /** Creates the bodies as they are at time zero, ready for the systems, and returns their entities. */
    long[] create(World world);

    /** Takes whatever keeps a time of its own to that time of the scene. */
    default void rewind(World world, long[] entities, double seconds) {}

    /** Adds the stages that the scene needs beside the chain, and returns them. */
    default List<EngineSystem> installStages(EngineLoop.Builder builder, RenderChain chain) {
        return List.of();
    }

    /** Returns new systems that move the bodies. */
    List<EngineSystem> systems(SceneClock clock);

    /** Returns the shapes, by mesh key. */
    List<Shape> shapes();

    /** Returns whether a shape only fills the sky, and is nothing to select. */
    default boolean isBackdrop(int mesh) {
        return false;
    }

    /** Returns a new camera that is fitted to the scene. */
    OrbitCamera camera();

    /** Returns the body that the camera rides with, taking the origin along, or -1 if it stays in world space. */
    default int cameraParent() {
        return -1;
    }
}
