package dev.orrery.spatial;

import dev.orrery.ecs.Codec;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.SaveModule;
import dev.orrery.ecs.SaveReader;
import dev.orrery.ecs.SaveWriter;
import org.joml.Vector3f;

/** How volumes are saved. What is written here is fixed by docs/saves.md. */
final class SpatialSaves {
    private SpatialSaves() {}

    /** Public for the service loader alone, and nested so that it is no part of the API. */
    public static final class Provider implements SaveModule {
        /** Creates the provider. */
        public Provider() {}

        @Override
        public void register(SaveFormat.Builder format) {
            format.component("orrery.Volume", Codec.of(VolumeColumn.TYPE, SpatialSaves::write, SpatialSaves::read));
        }
    }

    private static void write(VolumeColumn column, int row, SaveWriter out) {
        out.writeInt(column.layers(row));
        column.boxes.write(row, out);
    }

    private static void read(VolumeColumn column, int row, SaveReader in) {
        column.setLayers(row, in.readInt());
        Vector3f min = new Vector3f(in.readFloat(), in.readFloat(), in.readFloat());
        Vector3f max = new Vector3f(in.readFloat(), in.readFloat(), in.readFloat());
        Volumes.check(column.entity(row), min, max);
        column.edit(row).set(row, min.x, min.y, min.z, max.x, max.y, max.z);
    }
}
