package dev.orrery.examples.scene;

import dev.orrery.ecs.World;
import dev.orrery.examples.draw.OrbitCamera;
import dev.orrery.examples.draw.Shape;
import dev.orrery.loop.EngineSystem;
import java.util.List;

/**
 * Numbered bodies in depth-first order. A scene gives their motion twice: as systems that move entities, and as a
 * formula of time to check those against.
 */
public interface Scene {
    /** The {@link #shape} of a body that is not drawn. */
    int UNSEEN = -1;

    /** Returns the number of bodies. */
    int size();

    /** Returns the number of a body's ancestors. Its parent is the last body before it that has one fewer. */
    int depth(int body);

    /** Returns whether a body's position changes in the fixed step, and so is interpolated. It never turns. */
    boolean isStepped(int body);

    /** Writes a body's local pose at a time: position, quaternion and scale. */
    void pose(int body, double seconds, double[] dest);

    /** Gives a body's entity the components by which the systems move it. */
    void equip(int body, World world, long entity);

    /** Returns new systems that move the bodies. */
    List<EngineSystem> systems(SceneClock clock);

    /** Returns the shapes, by mesh key. */
    List<Shape> shapes();

    /** Returns a body's mesh key, or {@link #UNSEEN}. */
    int shape(int body);

    /** Returns a new camera that is fitted to the scene. */
    OrbitCamera camera();
}
