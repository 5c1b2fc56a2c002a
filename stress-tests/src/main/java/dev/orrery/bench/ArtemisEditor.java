package dev.orrery.bench;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.PooledComponent;
import com.artemis.World;
import java.util.Arrays;

/** Edits in artemis-odb, by its fastest means: pooled components, mappers and an archetype. It makes them by reflection. */
public final class ArtemisEditor implements Editor {
    private final World world = new World();
    private final ComponentMapper<Position> poses = world.getMapper(Position.class);
    private final ComponentMapper<Tag> tags = world.getMapper(Tag.class);
    private final Archetype posed = new ArchetypeBuilder().add(Position.class).build(world);
    private final EntitySubscription all = world.getAspectSubscriptionManager().get(Aspect.all());
    private final int[] ids = new int[ENTITIES];

    ArtemisEditor() {
        Arrays.setAll(ids, i -> world.create(posed));
        world.process();
    }

    @Override
    public void write(int[] entities, float x) {
        for (int entity : entities) {
            poses.get(ids[entity]).set(x, 2, 3);
        }
    }

    @Override
    public void replace(int[] entities) {
        for (int entity : entities) {
            world.delete(ids[entity]);
        }
        for (int entity : entities) {
            ids[entity] = world.create(posed);
        }
        world.process();
    }

    @Override
    public void setTagged(int[] entities, boolean tagged) {
        for (int entity : entities) {
            tags.set(ids[entity], tagged);
        }
        world.process();
    }

    @Override
    public float x(int entity) {
        return poses.get(ids[entity]).x;
    }

    @Override
    public boolean isTagged(int entity) {
        return tags.has(ids[entity]);
    }

    @Override
    public int count() {
        return all.getEntities().size();
    }

    @Override
    public void close() {
        world.dispose();
    }

    /** A position. */
    public static final class Position extends PooledComponent {
        float x;
        float y;
        float z;

        void set(float newX, float newY, float newZ) {
            x = newX;
            y = newY;
            z = newZ;
        }

        @Override
        protected void reset() {
            set(0, 0, 0);
        }
    }

    /** Holds nothing. */
    public static final class Tag extends PooledComponent {
        @Override
        protected void reset() {}
    }
}
