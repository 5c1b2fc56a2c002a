package dev.orrery.render;

import dev.orrery.ecs.Codec;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.SaveModule;
import dev.orrery.ecs.SaveReader;
import dev.orrery.ecs.SaveWriter;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;

/** How renderables and cameras are saved. What is written here is fixed by docs/saves.md. */
final class RenderSaves {
    /** By their numbers in a save, which do not follow the order of the enum. */
    private static final List<DepthRange> RANGES = List.of(
            DepthRange.NEGATIVE_ONE_TO_ONE,
            DepthRange.ZERO_TO_ONE,
            DepthRange.ONE_TO_NEGATIVE_ONE,
            DepthRange.ONE_TO_ZERO);

    // Bits that a camera adds to the number of its depth range.
    private static final int BACK_TO_FRONT = 1 << 8;
    private static final int HAS_DETAIL = 1 << 9;

    private RenderSaves() {}

    /** Public for the service loader alone, and nested so that it is no part of the API. */
    public static final class Provider implements SaveModule {
        /** Creates the provider. */
        public Provider() {}

        @Override
        public void register(SaveFormat.Builder format) {
            format.component(
                            "orrery.Renderable",
                            Codec.of(RenderTypes.RENDERABLE, RenderSaves::writeRenderable, RenderSaves::readRenderable))
                    .component("orrery.Hidden", RenderTypes.HIDDEN)
                    .component(
                            "orrery.Camera",
                            Codec.of(RenderTypes.CAMERA, RenderSaves::writeCamera, RenderSaves::readCamera))
                    .leaveOut(RenderTypes.BOUNDS);
        }
    }

    private static void writeRenderable(Renderable column, int row, SaveWriter out) {
        out.writeInt(column.mesh(row));
        out.writeInt(column.layers(row));
        column.boxes.write(row, out);
    }

    private static void readRenderable(Renderable column, int row, SaveReader in) {
        column.setMesh(row, in.readInt());
        column.setLayers(row, in.readInt());
        column.setBounds(
                row, in.readFloat(), in.readFloat(), in.readFloat(), in.readFloat(), in.readFloat(), in.readFloat());
    }

    private static void writeCamera(CameraColumn column, int row, SaveWriter out) {
        CameraSettings camera = column.get(row);
        out.writeInt(camera.layers);
        boolean hasDetail = !camera.levels.isEmpty() || camera.reach != 1;
        out.writeInt(
                RANGES.indexOf(camera.range) | (camera.backToFront ? BACK_TO_FRONT : 0) | (hasDetail ? HAS_DETAIL : 0));
        for (float value : camera.projection) {
            out.writeFloat(value);
        }
        out.writeBoolean(camera.viewGiven);
        for (int i = 0; camera.viewGiven && i < camera.view.length; i++) {
            out.writeFloat(camera.view[i]);
        }
        if (hasDetail) {
            camera.levels.write(out);
            out.writeFloat(camera.reach);
        }
    }

    private static void readCamera(CameraColumn column, int row, SaveReader in) {
        CameraSettings camera = column.edit(row);
        camera.layers = in.readInt();
        int options = in.readInt();
        int range = options & ~(BACK_TO_FRONT | HAS_DETAIL);
        if (range < 0 || range >= RANGES.size()) {
            throw new IllegalArgumentException("There is no depth range " + range + ".");
        }
        Matrix4f projection = Frustum.load(readFloats(CameraSettings.PROJECTION_FLOATS, in), new Matrix4f());
        camera.setProjection(column.entity(row), projection, RANGES.get(range));
        if (in.readBoolean()) {
            camera.setView(column.entity(row), Raw.load(readFloats(Raw.MATRIX, in), 0, new Matrix4x3f()));
        }
        camera.backToFront = (options & BACK_TO_FRONT) != 0;
        if ((options & HAS_DETAIL) != 0) {
            camera.setDetailLevels(column.entity(row), DetailLevels.read(in), in.readFloat());
        }
    }

    private static float[] readFloats(int count, SaveReader in) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = in.readFloat();
        }
        return values;
    }
}
