package dev.orrery.ecs;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** What the world's tests share. */
final class Fixtures {
    static final ComponentType<IntColumn> HEALTH = ComponentType.ints("Health", 1);
    static final ComponentType<FloatColumn> VELOCITY = ComponentType.floats("Velocity", 3);
    static final ComponentType<EntityColumn> TARGET = ComponentType.entities("Target", 2);
    static final ComponentType<Column> FROZEN = ComponentType.tag("Frozen");
    static final ComponentType<Column> TEAM = ComponentType.tag("Team").partitioned();

    private Fixtures() {}

    static long[] createMany(World world, int count, ComponentType<?>... types) {
        return LongStream.range(0, count).map(unused -> world.create(types)).toArray();
    }

    static int health(World world, long entity) {
        return world.read(entity, HEALTH).get(world.rowOf(entity), 0);
    }

    static void setHealth(World world, long entity, int value) {
        world.write(entity, HEALTH).set(world.rowOf(entity), 0, value);
    }

    static ChunkVisitor into(List<Long> entities) {
        return (chunk, rows) -> {
            for (int row = rows.first(); row >= 0; row = rows.next(row)) {
                entities.add(chunk.entity(row));
            }
        };
    }

    /** Runs a query, and returns what it selected. */
    static List<Long> run(Query query) {
        List<Long> entities = new ArrayList<>();
        query.forEach(into(entities));
        return entities;
    }

    /** Returns a reader of changes that has seen everything so far. */
    static Query caughtUp(World world, ComponentType<?>... types) {
        Query query = world.query().changed(types).build();
        run(query);
        return query;
    }
}
