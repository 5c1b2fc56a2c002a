package dev.orrery.examples.view;

import dev.orrery.animation.Skins;
import dev.orrery.ecs.World;
import dev.orrery.examples.scene.Tint;
import dev.orrery.render.DrawList;
import java.nio.ByteBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.opengl.GL33C;

/** The tint and the palette offset of each instance, as attributes of mesh.vert. */
final class InstanceExtras {
    private static final int TINT = 10;
    private static final int PALETTE_OFFSET = 11;
    private static final int TINT_BYTES = Tint.FLOATS * Float.BYTES;
    private static final int BYTES = TINT_BYTES + Integer.BYTES;

    private final int buffer = GL33C.glGenBuffers();
    private ByteBuffer values = BufferUtils.createByteBuffer(0);

    static void enable() {
        InstanceAttributes.enable(TINT);
        InstanceAttributes.enable(PALETTE_OFFSET);
    }

    void upload(World world, DrawList list) {
        if (values.capacity() < list.instanceCount() * BYTES) {
            values = BufferUtils.createByteBuffer(2 * list.instanceCount() * BYTES);
        }
        values.clear();
        Skins skins = Skins.of(world);
        for (int instance = 0; instance < list.instanceCount(); instance++) {
            long entity = list.entity(instance);
            boolean isTinted = world.has(entity, Tint.TYPE);
            for (int channel = 0; channel < Tint.FLOATS; channel++) {
                values.putFloat(isTinted ? world.getFloat(entity, Tint.TYPE, channel) : 1);
            }
            values.putInt(world.has(entity, Skins.PALETTE_OFFSET) ? skins.paletteOffset(entity) : -1);
        }
        GL33C.glBindBuffer(GL33C.GL_ARRAY_BUFFER, buffer);
        GL33C.glBufferData(GL33C.GL_ARRAY_BUFFER, values.flip(), GL33C.GL_STREAM_DRAW);
    }

    void pointAt(int instance) {
        long start = (long) instance * BYTES;
        GL33C.glBindBuffer(GL33C.GL_ARRAY_BUFFER, buffer);
        GL33C.glVertexAttribPointer(TINT, Tint.FLOATS, GL33C.GL_FLOAT, false, BYTES, start);
        GL33C.glVertexAttribIPointer(PALETTE_OFFSET, 1, GL33C.GL_INT, BYTES, start + TINT_BYTES);
    }
}
