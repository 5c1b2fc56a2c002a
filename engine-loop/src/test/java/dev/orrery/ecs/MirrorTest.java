package dev.orrery.ecs;

import static dev.orrery.ecs.Fixtures.FROZEN;
import static dev.orrery.ecs.Fixtures.HEALTH;
import static dev.orrery.ecs.Fixtures.TEAM;
import static dev.orrery.ecs.Fixtures.VELOCITY;
import static dev.orrery.ecs.Fixtures.run;
import static dev.orrery.ecs.Fixtures.setHealth;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScheduler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A copy of the world that is kept through a reader of changes, whatever the reader's filters. */
class MirrorTest {
    private static final ComponentType<IntColumn> ARMOUR = ComponentType.ints("Armour", 1);
    private static final ComponentType<IntColumn> BOOST =
            ComponentType.ints("Boost", 1).ownedWithStandIn(HEALTH);
    private static final ComponentType<Column> SHIELDED =
            ComponentType.tag("Shielded").requiring(ARMOUR);
    private static final List<ComponentType<IntColumn>> VALUES = List.of(HEALTH, ARMOUR, BOOST);
    private static final List<ComponentType<?>> ALL = List.of(HEALTH, ARMOUR, BOOST, FROZEN, SHIELDED, TEAM);

    private final World world = new World();
    private final List<Long> living = new ArrayList<>();

    @Test
    void anEntityThatComesToMatchIsReportedOnceAndOneThatGoesOnMatchingIsNot() {
        long entity = world.create(HEALTH, TEAM);
        Query awake = world.query().changed(HEALTH).all(TEAM).none(FROZEN).build();
        run(awake);
        world.add(entity, FROZEN);
        setHealth(world, entity, 50);
        assertThat(run(awake)).isEmpty();

        world.remove(entity, FROZEN);
        assertThat(awake.mayHaveChanges()).isTrue();
        assertThat(run(awake)).containsExactly(entity);

        world.add(entity, VELOCITY);
        world.setPartition(entity, TEAM, 3);
        assertThat(awake.mayHaveChanges()).isFalse();
        assertThat(run(awake)).isEmpty();

        world.remove(entity, TEAM);
        world.add(entity, TEAM);
        world.remove(entity, VELOCITY);
        assertThat(run(awake)).containsExactly(entity);
        assertThat(run(awake)).isEmpty();
    }

    private final class Mirror {
        final List<ComponentType<IntColumn>> watched = new ArrayList<>();
        final List<ComponentType<?>> all = new ArrayList<>();
        final List<ComponentType<?>> none = new ArrayList<>();
        final Map<Long, List<Integer>> copy = new ConcurrentHashMap<>();
        final int laziness;
        final Query query;

        Mirror(Random random) {
            laziness = 1 + random.nextInt(10);
            watched.add(VALUES.get(random.nextInt(3)).publicType());
            if (random.nextInt(3) == 0) {
                watched.add(VALUES.get(random.nextInt(3)).publicType());
            }
            all.addAll(watched);
            for (ComponentType<?> type : ALL) {
                int role = random.nextInt(6);
                if (role < 2 && !all.contains(type.publicType())) {
                    (role == 0 ? all : none).add(type.publicType());
                }
            }
            query = world.query()
                    .changed(watched.toArray(ComponentType<?>[]::new))
                    .all(all.toArray(ComponentType<?>[]::new))
                    .none(none.toArray(ComponentType<?>[]::new))
                    .build();
        }

        boolean matches(long entity) {
            return world.isAlive(entity)
                    && all.stream().allMatch(type -> world.has(entity, type))
                    && none.stream().noneMatch(type -> world.has(entity, type));
        }

        List<Integer> valuesOf(long entity) {
            return watched.stream().map(type -> world.getInt(entity, type, 0)).toList();
        }

        void catchUp(JobScheduler jobs, boolean parallel) {
            List<Long> seen = Collections.synchronizedList(new ArrayList<>());
            if (parallel) {
                query.schedule(jobs, JobOptions.DEFAULT.withBatchSize(1), Fixtures.into(seen), JobHandle.DONE)
                        .complete();
            } else if (query.mayHaveChanges()) {
                query.forEach(Fixtures.into(seen));
            }
            assertThat(seen).doesNotHaveDuplicates();
            seen.forEach(entity -> copy.put(entity, valuesOf(entity)));
            Map<Long, List<Integer>> expected = new HashMap<>();
            living.stream().filter(this::matches).forEach(entity -> expected.put(entity, valuesOf(entity)));
            assertThat(copy)
                    .as("changed %s, all %s, none %s", watched, all, none)
                    .isEqualTo(expected);
            assertThat(run(query)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
    void aMirrorKeptThroughAnyReaderEqualsTheMatchingEntities(long seed) {
        Random random = new Random(seed);
        List<Mirror> mirrors = new ArrayList<>();
        try (JobScheduler jobs = JobScheduler.create((int) (seed % 2))) {
            for (int step = 0; step < 500; step++) {
                if (step % 20 == 0 && mirrors.size() < 12) {
                    mirrors.add(new Mirror(random));
                }
                for (int edits = random.nextInt(6); edits > 0; edits--) {
                    long entity = edit(random);
                    // As a remove hook would: a reader is not told who leaves.
                    mirrors.stream().filter(each -> !each.matches(entity)).forEach(each -> each.copy.remove(entity));
                }
                for (Mirror mirror : mirrors) {
                    if (random.nextInt(mirror.laziness) == 0) {
                        mirror.catchUp(jobs, random.nextInt(8) == 0);
                    }
                }
            }
        }
    }

    private long edit(Random random) {
        ComponentType<?> type = ALL.get(random.nextInt(ALL.size()));
        ComponentType<IntColumn> value = VALUES.get(random.nextInt(3));
        if (living.size() < 10) {
            living.add(world.create(type, value));
        }
        long entity = living.get(random.nextInt(living.size()));
        switch (random.nextInt(14)) {
            case 0 -> living.add(world.copyFrom(world, new long[] {entity})[0]);
            case 1 -> {
                living.remove(entity);
                world.destroy(entity);
            }
            case 2 -> world.trim();
            case 3 -> {
                if (world.has(entity, TEAM)) {
                    world.setPartition(entity, TEAM, random.nextInt(100));
                }
            }
            case 4, 5, 6, 7 -> {
                if (world.has(entity, value)) {
                    world.setInt(entity, value, 0, random.nextInt());
                }
            }
            default -> {
                if (!world.add(entity, type) && !(type == ARMOUR && world.has(entity, SHIELDED))) {
                    world.remove(entity, type);
                }
            }
        }
        return entity;
    }
}
