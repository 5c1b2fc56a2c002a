package dev.orrery.examples.view;

import dev.orrery.render.ChangedRanges;
import dev.orrery.render.DrawList;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import org.lwjgl.opengl.GL33C;
import org.lwjgl.system.MemoryUtil;

/** OpenGL's copy of one of a draw list's buffers, which is sent only the ranges that changed. */
final class UploadedInstances {
    /** Sending this many instances that did not change is taken to be cheaper than one more call. */
    private static final int GAP = 256;

    final int buffer = GL33C.glGenBuffers();
    /** The bytes of one instance. */
    final int stride;

    private final ChangedRanges ranges = new ChangedRanges(GAP);

    UploadedInstances(int stride) {
        this.stride = stride;
    }

    void update(DrawList list, FloatBuffer values) {
        update(list, MemoryUtil.memAddress(values));
    }

    void update(DrawList list, IntBuffer values) {
        update(list, MemoryUtil.memAddress(values));
    }

    private void update(DrawList list, long address) {
        GL33C.glBindBuffer(GL33C.GL_ARRAY_BUFFER, buffer);
        if (list.changes(ranges).isWhole()) {
            GL33C.nglBufferData(
                    GL33C.GL_ARRAY_BUFFER, (long) list.instanceCount() * stride, address, GL33C.GL_STREAM_DRAW);
            return;
        }
        for (int range = 0; range < ranges.count(); range++) {
            long start = (long) ranges.start(range) * stride;
            GL33C.nglBufferSubData(GL33C.GL_ARRAY_BUFFER, start, (long) ranges.size(range) * stride, address + start);
        }
    }
}
