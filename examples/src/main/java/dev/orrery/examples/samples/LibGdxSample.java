package dev.orrery.examples.samples;

import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.ObjectColumn;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import dev.orrery.transform.WorldTransform;

/**
 * libGDX draws, and Orrery says where. In {@code ApplicationListener.render}, call {@link #update}, and then pass
 * {@link #instances} to {@code ModelBatch.render}.
 */
public final class LibGdxSample {
    private static final ComponentType<ObjectColumn<ModelInstance>> MODEL = ComponentType.objects("Model");

    final World world = new World();
    final Array<ModelInstance> instances = new Array<>(/* ordered= */ false, 16);

    private final Transforms transforms = Transforms.of(world);
    private final TransformSystem pass = new TransformSystem();
    // Either change selects an entity. By its matrix alone, one that stands still and gets its model later would be
    // missed.
    private final Query stale =
            world.query().changed(WorldTransform.TYPE, MODEL).build();
    private final ChunkVisitor copy = this::copy;
    private int copied;

    LibGdxSample() {
        // This runs for the children of a destroyed entity too.
        world.onRemove(MODEL, this::forget);
    }

    /** Drives a truck with a crate on it past a house, whose model arrives late. An empty model needs no display. */
    public static void main(String[] arguments) {
        LibGdxSample game = new LibGdxSample();
        Model model = new Model();
        long house = game.transforms.create();
        long truck = game.transforms.create();
        long crate = game.transforms.create(truck);
        game.transforms.setPosition(house, 5, 0, -20);
        game.transforms.setPosition(crate, 0, 1, 0);
        game.show(truck, model);
        ModelInstance shownCrate = game.show(crate, model);
        for (int frame = 1; frame <= 10; frame++) {
            game.transforms.setPosition(truck, 0, 0, -frame);
            game.update();
        }
        ModelInstance shownHouse = game.show(house, model);
        System.out.println("Copied once the house has loaded: " + game.update());
        System.out.println("Crate: " + shownCrate.transform.getTranslation(new Vector3()));
        System.out.println("House: " + shownHouse.transform.getTranslation(new Vector3()));
    }

    /** Gives an entity a model, in place of any that it has. */
    ModelInstance show(long entity, Model model) {
        world.add(entity, MODEL);
        forget(entity);
        ModelInstance instance = new ModelInstance(model);
        world.setObject(entity, MODEL, instance);
        instances.add(instance);
        return instance;
    }

    /** Brings every instance's transform up to date, and returns the number that needed it. */
    int update() {
        pass.resolve(world);
        copied = 0;
        stale.forEach(copy);
        return copied;
    }

    private void copy(Chunk chunk, Rows rows) {
        ObjectColumn<ModelInstance> models = chunk.read(MODEL);
        for (int row = rows.first(); row >= 0; row = rows.next(row)) {
            ModelInstance instance = models.get(row);
            if (instance != null) {
                // Both libraries keep a matrix column by column.
                transforms.worldMatrix4x4(chunk.entity(row), instance.transform.val, 0);
                copied++;
            }
        }
    }

    private void forget(long entity) {
        ModelInstance instance = world.getObject(entity, MODEL);
        if (instance != null) {
            instances.removeValue(instance, /* identity= */ true);
        }
    }
}
