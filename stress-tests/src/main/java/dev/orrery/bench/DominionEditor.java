package dev.orrery.bench;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import java.util.Arrays;
import org.joml.Vector3f;

/** Edits in Dominion, by its fastest means: prepared compositions, and one tag object for all. */
final class DominionEditor implements Editor {
    private static final Tag TAG = new Tag();

    private final Dominion world = create();
    private final Composition.Of1<Vector3f> posed = world.composition().of(Vector3f.class);
    private final Composition.ByAdding1AndRemoving<Tag> tagging =
            world.composition().byAdding1AndRemoving(Tag.class);
    private final Composition.ByRemoving untagging = world.composition().byRemoving(Tag.class);
    private final Entity[] ids = new Entity[ENTITIES];

    DominionEditor() {
        Arrays.setAll(ids, i -> world.createPreparedEntity(posed.withValue(new Vector3f())));
    }

    private static Dominion create() {
        System.setProperty("dominion.show-banner", "false");
        return Dominion.create();
    }

    @Override
    public void write(int[] entities, float x) {
        for (int entity : entities) {
            ids[entity].get(Vector3f.class).set(x, 2, 3);
        }
    }

    @Override
    public void replace(int[] entities) {
        for (int entity : entities) {
            world.deleteEntity(ids[entity]);
        }
        for (int entity : entities) {
            ids[entity] = world.createPreparedEntity(posed.withValue(new Vector3f()));
        }
    }

    @Override
    public void setTagged(int[] entities, boolean tagged) {
        for (int entity : entities) {
            world.modifyEntity(tagged ? tagging.withValue(ids[entity], TAG) : untagging.withValue(ids[entity]));
        }
    }

    @Override
    public float x(int entity) {
        return ids[entity].get(Vector3f.class).x;
    }

    @Override
    public boolean isTagged(int entity) {
        return ids[entity].has(Tag.class);
    }

    @Override
    public int count() {
        return (int) world.findEntitiesWith(Vector3f.class).stream().count();
    }

    @Override
    public void close() {
        world.close();
    }

    private static final class Tag {}
}
