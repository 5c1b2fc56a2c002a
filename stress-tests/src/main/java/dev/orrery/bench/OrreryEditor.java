package dev.orrery.bench;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.World;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.util.Arrays;
import org.joml.Vector3f;

/** Edits in Orrery. A pass has run, so changes are tracked as in any program. */
final class OrreryEditor implements Editor {
    private static final ComponentType<Column> TAG = ComponentType.tag("Tag");
    private static final int PARENTS = 2_000;

    private final World world = new World();
    private final Transforms transforms = Transforms.of(world);
    private final Hierarchy hierarchy = Hierarchy.of(world);
    private final long[] ids = new long[ENTITIES];

    /** In a nested world, the first entities are the parents of all others. */
    OrreryEditor(boolean nested) {
        Arrays.setAll(ids, i -> nested && i >= PARENTS ? transforms.create(ids[i % PARENTS]) : transforms.create());
        new TransformSystem().resolve(world);
    }

    @Override
    public void write(int[] entities, float x) {
        for (int entity : entities) {
            transforms.setPosition(ids[entity], x, 2, 3);
        }
    }

    @Override
    public void replace(int[] entities) {
        for (int entity : entities) {
            world.destroy(ids[entity]);
        }
        for (int entity : entities) {
            ids[entity] = transforms.create();
        }
        world.flush();
    }

    @Override
    public void setTagged(int[] entities, boolean tagged) {
        for (int entity : entities) {
            if (tagged) {
                world.add(ids[entity], TAG);
            } else {
                world.remove(ids[entity], TAG);
            }
        }
        world.flush();
    }

    /** Gives as many leaves of a nested world a parent that depends on the round. */
    void reparent(int[] entities, int round) {
        for (int entity : entities) {
            hierarchy.setParent(ids[PARENTS + entity % (ENTITIES - PARENTS)], ids[(entity + round) % PARENTS]);
        }
        world.flush();
    }

    @Override
    public float x(int entity) {
        return transforms.position(ids[entity], new Vector3f()).x;
    }

    @Override
    public boolean isTagged(int entity) {
        return world.has(ids[entity], TAG);
    }

    @Override
    public int count() {
        return world.entityCount();
    }
}
