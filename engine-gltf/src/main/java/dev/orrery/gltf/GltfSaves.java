package dev.orrery.gltf;

import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.SaveLinks;
import dev.orrery.ecs.SaveModule;
import dev.orrery.ecs.SaveReader;
import dev.orrery.ecs.SaveWriter;
import dev.orrery.ecs.World;
import dev.orrery.render.Renderable;
import dev.orrery.render.Renderables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Saves which model's mesh a renderable shows, since a key means something else in another world. What is written here is
 * fixed: a count, and for each the entity, the model as an asset, and the mesh's index in the file.
 */
final class GltfSaves implements SaveLinks {
    private static final int LEAST_BYTES = 12;

    private record Shown(long entity, GltfModel model, int place) {}

    private GltfSaves() {}

    /** Public for the service loader alone, and nested so that it is no part of the API. */
    public static final class Provider implements SaveModule {
        /** Creates the provider. */
        public Provider() {}

        @Override
        public void register(SaveFormat.Builder format) {
            format.component("orrery.GltfMesh", GltfMeshes.TAG).links("orrery.GltfMeshes", new GltfSaves());
        }
    }

    @Override
    public void write(World world, long[] entities, SaveWriter out) {
        GltfMeshes table = GltfMeshes.of(world);
        if (table.isEmpty()) {
            return;
        }
        Renderables renderables = Renderables.of(world);
        long[] shown = Arrays.stream(entities)
                .filter(entity -> world.has(entity, Renderable.TYPE) && table.mesh(renderables.mesh(entity)) != null)
                .toArray();
        if (shown.length > 0) {
            out.writeInt(shown.length);
        }
        for (long entity : shown) {
            int key = renderables.mesh(entity);
            out.writeEntity(entity);
            out.writeAsset(table.model(key));
            out.writeInt(Objects.requireNonNull(table.mesh(key)).index());
        }
    }

    @Override
    public void read(SaveReader in, int version, Load load) {
        List<Shown> all = new ArrayList<>();
        for (int left = in.readCount(LEAST_BYTES); left > 0; left--) {
            int number = load.readNumber(in);
            GltfModel model = in.readAsset(GltfModel.class);
            int place = model.placeOfMesh(in.readInt());
            if (number < 0 || !load.has(number, Renderable.TYPE)) {
                throw new IllegalArgumentException("It gives a mesh to an entity that is not renderable.");
            }
            all.add(new Shown(load.entity(number), model, place));
        }
        GltfMeshes table = GltfMeshes.of(load.world());
        table.checkRoom(all.stream().map(Shown::model).distinct().toList());
        load.beforeHooks(() -> {
            Renderables renderables = Renderables.of(load.world());
            all.forEach(shown -> renderables.setMesh(shown.entity, table.add(shown.model) + shown.place));
        });
    }
}
