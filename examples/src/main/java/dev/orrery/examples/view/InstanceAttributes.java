package dev.orrery.examples.view;

import dev.orrery.render.DrawList;
import org.lwjgl.opengl.GL33C;

/**
 * Sets up the attributes that step once for each instance, in the vertex array that is bound. OpenGL 3.3 has no base
 * instance, so they are pointed at each batch's first.
 */
final class InstanceAttributes {
    private static final int MATRIX = 1;
    private static final int COLUMNS = 4;

    private InstanceAttributes() {}

    static void enable(int location) {
        GL33C.glEnableVertexAttribArray(location);
        GL33C.glVertexAttribDivisor(location, 1);
    }

    static void enableMatrix() {
        for (int column = 0; column < COLUMNS; column++) {
            enable(MATRIX + column);
        }
    }

    static void pointMatrixAt(int buffer, int instance) {
        GL33C.glBindBuffer(GL33C.GL_ARRAY_BUFFER, buffer);
        long start = (long) instance * DrawList.INSTANCE_BYTES;
        for (int column = 0; column < COLUMNS; column++) {
            GL33C.glVertexAttribPointer(
                    MATRIX + column,
                    3,
                    GL33C.GL_FLOAT,
                    false,
                    DrawList.INSTANCE_BYTES,
                    start + 3L * Float.BYTES * column);
        }
    }
}
