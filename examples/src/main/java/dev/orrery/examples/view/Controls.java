package dev.orrery.examples.view;

import dev.orrery.examples.scene.Simulation;
import dev.orrery.examples.select.Pointer;
import dev.orrery.loop.EngineLoop;
import dev.orrery.motion.PhysicsInterpolationSystem;
import org.lwjgl.glfw.GLFW;

/** The keys and the mouse. GLFW calls these between ticks, when the window is polled. */
final class Controls {
    private static final float RADIANS_PER_KEY = 0.05f;
    private static final double ZOOM_PER_NOTCH = 0.9;

    private final long window;
    private final Simulation simulation;
    private final Pointer pointer;
    private final Runnable fly;

    private Controls(long window, Simulation simulation, Pointer pointer, Runnable fly) {
        this.window = window;
        this.simulation = simulation;
        this.pointer = pointer;
        this.fly = fly;
    }

    static void install(Window window, Simulation simulation, Pointer pointer, Runnable fly) {
        Controls controls = new Controls(window.handle, simulation, pointer, fly);
        GLFW.glfwSetKeyCallback(window.handle, (unused, key, scancode, action, modifiers) -> {
            if (action == GLFW.GLFW_PRESS) {
                controls.toggle(key);
            }
            if (action != GLFW.GLFW_RELEASE) {
                controls.steer(key);
            }
        });
        GLFW.glfwSetCursorPosCallback(window.handle, (unused, x, y) -> pointer.moveTo((float) x, (float) y));
        GLFW.glfwSetMouseButtonCallback(window.handle, (unused, button, action, modifiers) -> {
            if (button == GLFW.GLFW_MOUSE_BUTTON_LEFT) {
                controls.useButton(action, modifiers);
            }
        });
        GLFW.glfwSetScrollCallback(
                window.handle, (unused, x, y) -> simulation.camera().zoom((float) Math.pow(ZOOM_PER_NOTCH, y)));
    }

    private void toggle(int key) {
        EngineLoop loop = simulation.loop();
        PhysicsInterpolationSystem interpolation = simulation.chain().motion().interpolation();
        switch (key) {
            case GLFW.GLFW_KEY_SPACE -> loop.setPaused(!loop.isPaused());
            case GLFW.GLFW_KEY_I -> interpolation.setBlending(!interpolation.isBlending());
            case GLFW.GLFW_KEY_F -> fly.run();
            case GLFW.GLFW_KEY_ESCAPE -> GLFW.glfwSetWindowShouldClose(window, true);
            default -> {}
        }
    }

    private void steer(int key) {
        switch (key) {
            case GLFW.GLFW_KEY_LEFT -> simulation.camera().orbit(-RADIANS_PER_KEY, 0);
            case GLFW.GLFW_KEY_RIGHT -> simulation.camera().orbit(RADIANS_PER_KEY, 0);
            case GLFW.GLFW_KEY_UP -> simulation.camera().orbit(0, RADIANS_PER_KEY);
            case GLFW.GLFW_KEY_DOWN -> simulation.camera().orbit(0, -RADIANS_PER_KEY);
            default -> {}
        }
    }

    private void useButton(int action, int modifiers) {
        if (action == GLFW.GLFW_PRESS) {
            pointer.press((modifiers & GLFW.GLFW_MOD_SHIFT) != 0);
        } else {
            pointer.release();
        }
    }
}
