package dev.orrery.examples.view;

import dev.orrery.examples.draw.OrbitCamera;
import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.Callbacks;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.opengl.GL;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Platform;

/** A GLFW window, whose OpenGL 3.3 context is current on the thread that opened it. For that thread. */
final class Window implements AutoCloseable {
    final long handle;

    private final int[] width = {OrbitCamera.WIDTH};
    private final int[] height = {OrbitCamera.HEIGHT};
    private final int[] pointsWide = {OrbitCamera.WIDTH};
    private final int[] pointsHigh = {OrbitCamera.HEIGHT};

    private Window(long handle) {
        this.handle = handle;
    }

    static Window open() throws NoWindowException {
        boolean needsServer = Platform.get() == Platform.LINUX || Platform.get() == Platform.FREEBSD;
        if (needsServer && isUnset("DISPLAY") && isUnset("WAYLAND_DISPLAY")) {
            throw new NoWindowException("there is no display");
        }
        try {
            // A search for Wayland, where there is none, prints an error.
            if (needsServer && isUnset("WAYLAND_DISPLAY")) {
                GLFW.glfwInitHint(GLFW.GLFW_PLATFORM, GLFW.GLFW_PLATFORM_X11);
            }
            if (!GLFW.glfwInit()) {
                throw new NoWindowException("there is no display (" + lastError() + ")");
            }
            return create();
        } catch (LinkageError | IllegalStateException unloadable) {
            throw new NoWindowException("GLFW or OpenGL did not start (" + unloadable.getMessage() + ")");
        }
    }

    private static Window create() throws NoWindowException {
        GLFW.glfwWindowHint(GLFW.GLFW_CONTEXT_VERSION_MAJOR, 3);
        GLFW.glfwWindowHint(GLFW.GLFW_CONTEXT_VERSION_MINOR, 3);
        GLFW.glfwWindowHint(GLFW.GLFW_OPENGL_PROFILE, GLFW.GLFW_OPENGL_CORE_PROFILE);
        GLFW.glfwWindowHint(GLFW.GLFW_OPENGL_FORWARD_COMPAT, GLFW.GLFW_TRUE);
        GLFW.glfwWindowHint(GLFW.GLFW_SAMPLES, 4);
        long handle = GLFW.glfwCreateWindow(
                OrbitCamera.WIDTH, OrbitCamera.HEIGHT, "Orrery", MemoryUtil.NULL, MemoryUtil.NULL);
        if (handle == MemoryUtil.NULL) {
            String cause = lastError();
            GLFW.glfwTerminate();
            throw new NoWindowException("the display has no OpenGL 3.3 (" + cause + ")");
        }
        GLFW.glfwMakeContextCurrent(handle);
        GLFW.glfwSwapInterval(1);
        GL.createCapabilities();
        return new Window(handle);
    }

    private static boolean isUnset(String variable) {
        String value = System.getenv(variable);
        return value == null || value.isEmpty();
    }

    private static String lastError() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer description = stack.callocPointer(1);
            int code = GLFW.glfwGetError(description);
            return description.get(0) == MemoryUtil.NULL ? "GLFW error " + code : description.getStringUTF8(0);
        }
    }

    /** Handles input, and takes note of the size. */
    void poll() {
        GLFW.glfwPollEvents();
        GLFW.glfwGetFramebufferSize(handle, width, height);
        GLFW.glfwGetWindowSize(handle, pointsWide, pointsHigh);
    }

    /** Returns the width in the pointer's units, of which a dense display has fewer than pixels. */
    int pointsWide() {
        return Math.max(1, pointsWide[0]);
    }

    int pointsHigh() {
        return Math.max(1, pointsHigh[0]);
    }

    /** Returns the width in pixels, which is one even for a minimised window. */
    int width() {
        return Math.max(1, width[0]);
    }

    int height() {
        return Math.max(1, height[0]);
    }

    @Override
    public void close() {
        Callbacks.glfwFreeCallbacks(handle);
        GLFW.glfwTerminate();
    }
}
