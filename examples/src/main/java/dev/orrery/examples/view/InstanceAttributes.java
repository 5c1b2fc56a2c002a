package dev.orrery.examples.view;

import dev.orrery.examples.scene.Tint;
import dev.orrery.render.DrawList;
import org.lwjgl.opengl.GL33C;

/**
 * Sets up the attributes that step once for each instance, in the vertex array that is bound. OpenGL 3.3 has no base
 * instance, so they are pointed at each batch's first.
 */
final class InstanceAttributes {
    static final int TINT = 10;
    static final int PALETTE_OFFSET = 11;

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

    static void pointTintAt(UploadedInstances tints, int instance) {
        GL33C.glBindBuffer(GL33C.GL_ARRAY_BUFFER, tints.buffer);
        GL33C.glVertexAttribPointer(TINT, Tint.FLOATS, GL33C.GL_FLOAT, false, 0, (long) instance * tints.stride);
    }

    static void pointPaletteOffsetAt(UploadedInstances offsets, int instance) {
        GL33C.glBindBuffer(GL33C.GL_ARRAY_BUFFER, offsets.buffer);
        GL33C.glVertexAttribIPointer(PALETTE_OFFSET, 1, GL33C.GL_INT, 0, (long) instance * offsets.stride);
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
