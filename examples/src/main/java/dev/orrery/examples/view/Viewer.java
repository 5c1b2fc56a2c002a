package dev.orrery.examples.view;

import dev.orrery.examples.scene.Scene;
import dev.orrery.examples.scene.Simulation;
import dev.orrery.examples.select.Flight;
import dev.orrery.examples.select.Pointer;
import dev.orrery.examples.select.Selection;
import dev.orrery.jobs.JobScheduler;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Locale;
import org.lwjgl.glfw.GLFW;

/** A scene in a window, with a tick for each frame. For the process's main thread, which must be the scheduler's too. */
public final class Viewer implements AutoCloseable {
    private static final long TITLE_NANOS = 250_000_000;
    private static final double MINIMISED_WAIT_SECONDS = 0.1;

    private final Window window;
    private final Renderer renderer;
    private final DrawSystem drawing;
    private final Simulation simulation;
    private final Selection selection;
    private final Flight flight;
    private final Marks marks;

    private long titledAt = System.nanoTime() - TITLE_NANOS;
    private int frames;
    private long tickNanos;
    private long slowestNanos;
    private long drawNanos;

    private Viewer(Window window, Scene scene, JobScheduler scheduler) {
        this.window = window;
        renderer = new Renderer(scene.shapes());
        DrawSystem system = new DrawSystem(window, renderer);
        drawing = system;
        simulation = new Simulation(scene, scheduler, camera -> List.of(system.through(camera)));
        selection = new Selection(simulation);
        flight = new Flight(simulation);
        Pointer pointer = new Pointer(simulation.camera(), selection);
        marks = new Marks(selection, pointer);
        Controls.install(window, simulation, pointer, () -> flight.begin(selection));
    }

    /**
     * Opens the window and builds the scene.
     *
     * @throws NoWindowException if there is no display with OpenGL 3.3
     */
    public static Viewer open(Scene scene, JobScheduler scheduler) throws NoWindowException {
        Window window = Window.open();
        try {
            return new Viewer(window, scene, scheduler);
        } catch (RuntimeException | Error failure) {
            window.close();
            throw failure;
        }
    }

    /** Ticks by the clock until the window is closed. */
    public void runInRealTime() {
        long previous = System.nanoTime();
        do {
            long now = System.nanoTime();
            frame(now - previous);
            previous = now;
        } while (!GLFW.glfwWindowShouldClose(window.handle));
    }

    /** Runs ticks of a fixed length, and stops early if the window is closed. */
    public void run(int ticks) {
        for (int i = 0; i < ticks && !GLFW.glfwWindowShouldClose(window.handle); i++) {
            frame(Simulation.TICK_NANOS);
        }
    }

    /** Draws the last tick again, since a swap leaves the buffer undefined, and returns its pixels. */
    public BufferedImage lastFrame() {
        drawing.run();
        marks.draw(window);
        return renderer.readPixels(window.width(), window.height());
    }

    private void frame(long elapsedNanos) {
        // Nothing holds a minimised window to the display's rate.
        if (GLFW.glfwGetWindowAttrib(window.handle, GLFW.GLFW_ICONIFIED) == GLFW.GLFW_TRUE) {
            GLFW.glfwWaitEventsTimeout(MINIMISED_WAIT_SECONDS);
        }
        window.poll();
        selection.setPicture(window.pointsWide(), window.pointsHigh());
        flight.advance(elapsedNanos / 1e9);
        simulation.aim((float) window.width() / window.height());
        long start = System.nanoTime();
        simulation.loop().tick(elapsedNanos);
        long nanos = System.nanoTime() - start - drawing.nanos();
        marks.draw(window);
        GLFW.glfwSwapBuffers(window.handle);

        frames++;
        tickNanos += nanos;
        slowestNanos = Math.max(slowestNanos, nanos);
        drawNanos += drawing.nanos();
        if (start - titledAt >= TITLE_NANOS) {
            titledAt = start;
            showTitle();
        }
    }

    private void showTitle() {
        GLFW.glfwSetWindowTitle(
                window.handle,
                String.format(
                        Locale.ROOT,
                        "Orrery | tick %.2f ms, slowest %.2f ms | draw %.2f ms | %,d of %,d visible"
                                + " | %,d selected (F) | interpolation %s (I) | %s (Space)",
                        tickNanos / 1e6 / frames,
                        slowestNanos / 1e6,
                        drawNanos / 1e6 / frames,
                        simulation.drawList().instanceCount(),
                        simulation.scene().size(),
                        selection.count(),
                        simulation.chain().motion().interpolation().isBlending() ? "on" : "off",
                        simulation.loop().isPaused() ? "paused" : "running"));
        frames = 0;
        tickNanos = 0;
        slowestNanos = 0;
        drawNanos = 0;
    }

    @Override
    public void close() {
        simulation.close();
        window.close();
    }
}
