package dev.orrery.gltf;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;

/** Read-only copies outside the heap and in native order, as graphics APIs take them. */
final class DirectBuffers {
    private DirectBuffers() {}

    static ByteBuffer copyOf(ByteBuffer bytes) {
        return allocate(bytes.limit()).put(0, bytes, 0, bytes.limit()).asReadOnlyBuffer();
    }

    static FloatBuffer copyOf(float[] values) {
        return allocate(values.length * Float.BYTES)
                .asFloatBuffer()
                .put(0, values)
                .asReadOnlyBuffer();
    }

    static IntBuffer copyOf(int[] values) {
        return allocate(values.length * Integer.BYTES)
                .asIntBuffer()
                .put(0, values)
                .asReadOnlyBuffer();
    }

    private static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
    }
}
