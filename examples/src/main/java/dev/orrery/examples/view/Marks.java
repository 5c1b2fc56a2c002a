package dev.orrery.examples.view;

import dev.orrery.examples.select.Pointer;
import dev.orrery.examples.select.Selection;
import java.nio.FloatBuffer;
import org.joml.Vector2fc;
import org.joml.Vector4f;
import org.lwjgl.BufferUtils;
import org.lwjgl.opengl.GL33C;

/** Draws frames over the picture: around what is selected, and the one that is being dragged. */
final class Marks {
    /** More would only cover the picture. */
    private static final int MOST = 20_000;

    private static final float MARGIN = 3;

    private final Selection selection;
    private final Pointer pointer;
    private final int program = Shaders.link("mark");
    private final int sizeUniform = GL33C.glGetUniformLocation(program, "size");
    private final int vertexArray = GL33C.glGenVertexArrays();
    private final int buffer = GL33C.glGenBuffers();
    private final FloatBuffer frames = BufferUtils.createFloatBuffer(4 * (MOST + 1));
    private final Vector4f outline = new Vector4f();

    Marks(Selection selection, Pointer pointer) {
        this.selection = selection;
        this.pointer = pointer;
        GL33C.glBindVertexArray(vertexArray);
        GL33C.glBindBuffer(GL33C.GL_ARRAY_BUFFER, buffer);
        GL33C.glVertexAttribPointer(0, 4, GL33C.GL_FLOAT, false, 0, 0);
        GL33C.glEnableVertexAttribArray(0);
        GL33C.glVertexAttribDivisor(0, 1);
    }

    void draw(Window window) {
        frames.clear();
        selection.lookAgain();
        int marked = Math.min(MOST, selection.count());
        for (int i = 0; i < marked; i++) {
            if (selection.outline(selection.entity((int) ((long) i * selection.count() / marked)), outline)) {
                add(outline.x - MARGIN, outline.y - MARGIN, outline.z + MARGIN, outline.w + MARGIN);
            }
        }
        if (pointer.isSpanning()) {
            Vector2fc from = pointer.pressedAt();
            add(from.x(), from.y(), pointer.at().x(), pointer.at().y());
        }
        if (frames.flip().hasRemaining()) {
            GL33C.glUseProgram(program);
            GL33C.glUniform2f(sizeUniform, window.pointsWide(), window.pointsHigh());
            GL33C.glBindVertexArray(vertexArray);
            GL33C.glBindBuffer(GL33C.GL_ARRAY_BUFFER, buffer);
            GL33C.glBufferData(GL33C.GL_ARRAY_BUFFER, frames, GL33C.GL_STREAM_DRAW);
            GL33C.glDisable(GL33C.GL_BLEND);
            GL33C.glDisable(GL33C.GL_DEPTH_TEST);
            GL33C.glDrawArraysInstanced(GL33C.GL_LINE_LOOP, 0, 4, frames.remaining() / 4);
            GL33C.glEnable(GL33C.GL_DEPTH_TEST);
        }
    }

    private void add(float left, float top, float right, float bottom) {
        frames.put(left).put(top).put(right).put(bottom);
    }
}
