package dev.orrery.ecs;

import static dev.orrery.ecs.Fixtures.FROZEN;
import static dev.orrery.ecs.Fixtures.HEALTH;
import static dev.orrery.ecs.Fixtures.TARGET;
import static dev.orrery.ecs.Fixtures.TEAM;
import static dev.orrery.ecs.Fixtures.VELOCITY;
import static dev.orrery.ecs.Fixtures.caughtUp;
import static dev.orrery.ecs.Fixtures.createMany;
import static dev.orrery.ecs.Fixtures.health;
import static dev.orrery.ecs.Fixtures.run;
import static dev.orrery.ecs.Fixtures.setHealth;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorldTest {
    private final World world = new World();

    @Test
    void aStaleIdIsRefusedAfterAnotherEntityTakesItsIndex() {
        long first = world.create(HEALTH);
        world.destroy(first);
        long second = world.create(HEALTH);

        assertThat(Entity.index(second)).isEqualTo(Entity.index(first));
        assertThat(world.entityAt(Entity.index(first))).isEqualTo(second);
        assertThat(world.isAlive(first)).isFalse();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> setHealth(world, first, 1))
                .withMessageContainingAll("entity 1v1", "not alive");
        assertThat(health(world, second)).isZero();
    }

    @Test
    void everyKindOfColumnKeepsItsValuesThroughMovesAndStartsAtItsDefault() {
        ComponentType<DoubleColumn> mass = ComponentType.doubles("Mass", 2);
        ComponentType<LongColumn> seed = ComponentType.longs("Seed", 2);
        ComponentType<ObjectColumn<String>> name = ComponentType.objects("Name");
        ComponentType<CounterColumn> hits = ComponentType.of("Hits", CounterColumn::new);
        ComponentType<?>[] all = {HEALTH, VELOCITY, TARGET, mass, seed, name, hits};
        long gone = world.create(all);
        long kept = world.create(all);
        setHealth(world, kept, 7);
        world.write(kept, VELOCITY).set(1, 2, 1.5f);
        world.write(kept, TARGET).set(1, 1, gone);
        world.write(kept, mass).set(1, 1, 2.5);
        world.write(kept, seed).set(1, 1, 1L << 40);
        world.write(kept, name).set(1, "kept");
        world.write(kept, hits).increment(1);
        LongFunction<List<Object>> values = entity -> Arrays.asList(
                health(world, entity),
                world.read(entity, VELOCITY).get(world.rowOf(entity), 2),
                world.read(entity, TARGET).get(world.rowOf(entity), 1),
                world.read(entity, mass).get(world.rowOf(entity), 1),
                world.read(entity, seed).get(world.rowOf(entity), 1),
                world.read(entity, name).get(world.rowOf(entity)),
                world.read(entity, hits).count(world.rowOf(entity)));

        world.destroy(gone);
        world.add(kept, FROZEN);

        assertThat(values.apply(kept)).containsExactly(7, 1.5f, gone, 2.5, 1L << 40, "kept", 1);
        assertThat(values.apply(world.create(all))).containsExactly(0, 0f, Entity.NONE, 0.0, 0L, null, 0);
    }

    @Test
    void settingByEntityChangesOneFieldOfOneEntityAndGettingChangesNothing() {
        ComponentType<DoubleColumn> mass = ComponentType.doubles("Mass", 2);
        ComponentType<LongColumn> seed = ComponentType.longs("Seed", 2);
        ComponentType<ObjectColumn<String>> name = ComponentType.objects("Name");
        ComponentType<?>[] all = {HEALTH, VELOCITY, TARGET, mass, seed, name};
        long other = world.create(all);
        long entity = world.create(all);
        List<Query> readers =
                Arrays.stream(all).map(type -> caughtUp(world, type)).toList();
        LongFunction<List<Object>> values = of -> Arrays.asList(
                world.getInt(of, HEALTH, 0),
                world.getFloat(of, VELOCITY, 2),
                world.getEntity(of, TARGET, 1),
                world.getDouble(of, mass, 1),
                world.getLong(of, seed, 1),
                world.getObject(of, name));

        world.setInt(entity, HEALTH, 0, 7);
        world.setFloat(entity, VELOCITY, 2, 1.5f);
        world.setEntity(entity, TARGET, 1, other);
        world.setDouble(entity, mass, 1, 0.1);
        world.setLong(entity, seed, 1, 1L << 40);
        world.setObject(entity, name, "named");

        assertThat(values.apply(entity)).containsExactly(7, 1.5f, other, 0.1, 1L << 40, "named");
        assertThat(values.apply(other)).containsExactly(0, 0f, Entity.NONE, 0.0, 0L, null);
        assertThat(world.getFloat(entity, VELOCITY, 0)).isZero();
        assertThat(world.getEntity(entity, TARGET, 0)).isEqualTo(Entity.NONE);
        assertThat(world.getDouble(entity, mass, 0)).isZero();
        assertThat(world.getLong(entity, seed, 0)).isZero();
        assertThat(readers).allSatisfy(reader -> assertThat(run(reader)).containsExactly(entity));
    }

    @Test
    void removingSaysWhetherItRemovedAndAnAbsentComponentIsNoChange() {
        long entity = world.create(HEALTH, FROZEN);
        List<String> calls = new ArrayList<>();
        world.onRemove(HEALTH, unused -> calls.add("hook"));
        world.onStructureChanged(() -> calls.add("callback"));
        world.flush();
        calls.clear();

        assertThat(world.remove(entity, HEALTH)).isTrue();
        world.flush();
        assertThat(world.remove(entity, HEALTH)).isFalse();
        world.flush();

        assertThat(calls).containsExactly("hook", "callback");
        assertThat(world.has(entity, FROZEN)).isTrue();
    }

    @Test
    void aPackedColumnsWidthCanBeAskedByReflectionFromAnyPackage() throws ReflectiveOperationException {
        MethodHandle width = MethodHandles.publicLookup().unreflect(FloatColumn.class.getMethod("width"));
        assertThat(width.type().parameterType(0)).isEqualTo(PackedColumn.class);
    }

    @Test
    void entitiesWithTheSameComponentsShareAChunkWhateverTheOrderOfAdding() {
        long a = world.create(HEALTH, FROZEN);
        long b = world.create(FROZEN);
        world.add(b, HEALTH);
        assertThat(world.chunkOf(b)).isSameAs(world.chunkOf(a));
        assertThat(world.chunkOf(world.create(HEALTH))).isNotSameAs(world.chunkOf(a));
    }

    @Test
    void addingAComponentAgainKeepsItsValueAndAddingItAfterRemovalDoesNot() {
        long entity = world.create(HEALTH);
        setHealth(world, entity, 5);
        assertThat(world.add(entity, HEALTH)).isFalse();
        assertThat(health(world, entity)).isEqualTo(5);
        world.remove(entity, HEALTH);
        assertThat(world.add(entity, HEALTH)).isTrue();
        assertThat(health(world, entity)).isZero();
    }

    @Test
    void aPartitionSeparatesChunksAndSurvivesOtherChanges() {
        long[] entities = createMany(world, 2, TEAM, HEALTH);
        world.setPartition(entities[0], TEAM, -3);
        assertThat(world.chunkOf(entities[0])).isNotSameAs(world.chunkOf(entities[1]));
        world.remove(entities[0], HEALTH);
        world.add(entities[0], VELOCITY);
        assertThat(world.chunkOf(entities[0]).partition(TEAM)).isEqualTo(-3);
        assertThat(world.chunkOf(entities[1]).partition(TEAM)).isZero();
    }

    @Test
    void anEntityCanStartInAPartition() {
        for (int value : new int[] {0, 5, 69, 5, -1}) {
            long rows = world.rowVersion();
            long entity = world.createInPartition(TEAM, value, HEALTH);
            assertThat(world.rowVersion()).isEqualTo(rows + 1);
            assertThat(world.chunkOf(entity).partition(TEAM)).isEqualTo(value);
            assertThat(world.has(entity, HEALTH)).isTrue();
            assertThat(world.has(world.create(HEALTH), TEAM)).isFalse();
        }
        long finished = world.createInPartition(TEAM, 9, HEALTH, entity -> setHealth(world, entity, 4));
        assertThat(world.chunkOf(finished).partition(TEAM)).isEqualTo(9);
        assertThat(health(world, finished)).isEqualTo(4);
        assertThatIllegalArgumentException().isThrownBy(() -> world.createInPartition(HEALTH, 1));
    }

    @Test
    void aChunksRowVersionGrowsOnlyWhenOneOfItsRowsLeavesOrMoves() {
        long[] entities = createMany(world, 3, HEALTH);
        Chunk chunk = world.chunkOf(entities[0]);
        long seen = world.rowVersion();
        world.create(HEALTH);
        world.destroy(world.create(VELOCITY));
        assertThat(chunk.rowVersion()).isLessThanOrEqualTo(seen);
        world.add(entities[0], FROZEN);
        assertThat(chunk.rowVersion()).isGreaterThan(seen);
    }

    @Test
    void aCopierGivesEachCopyAnObjectOfItsOwn() {
        ComponentType<ObjectColumn<StringBuilder>> log = ComponentType.objects("Log", StringBuilder::new);
        World prefab = new World();
        long[] originals = createMany(prefab, 2, log);
        prefab.setObject(originals[0], log, new StringBuilder("made"));
        long[] first = world.copyFrom(prefab, originals);
        long[] second = world.copyFrom(prefab, originals);
        StringBuilder own = world.getObject(first[0], log).append(", hit");
        world.add(first[0], FROZEN);

        assertThat(world.getObject(first[0], log)).isSameAs(own);
        assertThat(world.getObject(second[0], log)).hasToString("made");
        assertThat(prefab.getObject(originals[0], log)).hasToString("made");
        assertThat(world.getObject(first[1], log)).isNull();
    }

    @Test
    void flushingPacksSparseChunksAndKeepsEveryValue() {
        long[] entities = createMany(world, 8 * Chunk.MAX_ROWS, HEALTH);
        for (int i = 0; i < entities.length; i++) {
            setHealth(world, entities[i], i);
            if (i % 16 != 0) {
                world.destroy(entities[i]);
            }
        }
        long rows = world.rowVersion();
        long layout = world.chunkVersion();
        world.flush();

        assertThat(world.rowVersion()).isGreaterThan(rows);
        assertThat(world.chunkVersion()).isGreaterThan(layout);
        for (int i = 0; i < entities.length; i += 16) {
            assertThat(world.chunkOf(entities[i])).isSameAs(world.chunkOf(entities[0]));
            assertThat(health(world, entities[i])).isEqualTo(i);
        }
    }

    @Test
    void aServiceIsMadeOnceForEachWorldAndMayAskForOthers() {
        record Physics(StringBuilder log) {}
        Physics physics = world.service(
                Physics.class, owner -> new Physics(owner.service(StringBuilder.class, unused -> new StringBuilder())));
        assertThat(world.service(Physics.class, unused -> new Physics(null))).isSameAs(physics);
        assertThat(world.service(StringBuilder.class, unused -> null)).isSameAs(physics.log());
        assertThat(new World().service(Physics.class, unused -> new Physics(null)))
                .isNotSameAs(physics);
    }

    @Test
    void aFactoryThatAsksForItsOwnServiceIsRefused() {
        assertThatIllegalStateException()
                .isThrownBy(() -> world.service(String.class, owner -> owner.service(String.class, unused -> "inner")))
                .withMessageContaining("asked for that same service");
        assertThat(world.service(String.class, unused -> "later")).isEqualTo("later");
    }

    @Test
    void requiredComponentsComeWithTheirsAndTheOwnedOnesLeaveWithTheLast() {
        ComponentType<Column> cache = ComponentType.tag("Cache").owned();
        ComponentType<Column> body = ComponentType.tag("Body").requiring(VELOCITY, cache);
        ComponentType<Column> joint = ComponentType.tag("Joint").requiring(body);
        long entity = world.create(joint);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.remove(entity, body))
                .withMessageContaining("Joint requires it");
        world.remove(entity, joint);
        assertThat(world.has(entity, cache)).isTrue();
        world.remove(entity, body);
        assertThat(world.has(entity, cache)).isFalse();
        assertThat(world.has(entity, VELOCITY)).isTrue();
    }

    @Test
    void onlyItsOwnerAddsRemovesOrWritesAnOwnedComponent() {
        ComponentType<IntColumn> key = ComponentType.ints("Score", 1).owned();
        ComponentType<IntColumn> score = key.publicType();
        long entity = world.create(key);
        world.write(entity, key).set(0, 0, 9);

        List<ThrowingCallable> calls = List.of(
                () -> world.create(score),
                () -> world.add(world.create(), score),
                () -> world.remove(entity, score),
                () -> world.write(entity, score),
                () -> world.setInt(entity, score, 0, 1),
                () -> world.read(entity, score).set(0, 0, 1),
                () -> world.newCommandBuffer().setInt(entity, score, 0, 1),
                () -> FROZEN.requiring(score));
        assertThat(calls).allSatisfy(call -> assertThatThrownBy(call).hasMessageContainingAll("Score", "only read"));
        assertThat(world.read(entity, score).get(0, 0)).isEqualTo(9);
        assertThat(List.of(key, score, HEALTH)).map(ComponentType::isWritable).containsExactly(true, false, true);
    }

    @Test
    void aStandInShowsThroughInReadsQueriesAndChanges() {
        ComponentType<IntColumn> key = ComponentType.ints("Shown", 1).ownedWithStandIn(HEALTH);
        long plain = world.create(HEALTH);
        long overridden = world.create(HEALTH, key);
        Query changed = caughtUp(world, key.publicType());
        setHealth(world, plain, 1);
        world.write(overridden, key).set(0, 0, 2);

        assertThat(run(changed)).containsExactly(plain, overridden);
        assertThat(world.read(plain, key.publicType()).get(0, 0)).isEqualTo(1);
        assertThat(world.read(overridden, key.publicType()).get(0, 0)).isEqualTo(2);
        assertThat(world.has(plain, key)).isFalse();
        assertThat(world.getInt(plain, key.publicType(), 0)).isEqualTo(1);
        assertThat(world.remove(plain, key)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void copiesReferToEachOtherAndKeepOutsideReferencesOnlyWithinAWorld(boolean sameWorld) {
        ComponentType<Column> handle = ComponentType.tag("Handle").owned();
        long outsider = world.create();
        long prey = world.create(HEALTH, TEAM, handle);
        long hunter = world.create(TARGET);
        setHealth(world, prey, 3);
        world.setPartition(prey, TEAM, 4);
        world.write(hunter, TARGET).set(0, 0, prey);
        world.write(hunter, TARGET).set(0, 1, outsider);
        World target = sameWorld ? world : new World();
        List<Integer> seenByHook = new ArrayList<>();
        target.onAdd(HEALTH, entity -> seenByHook.add(health(target, entity)));

        long[] copies = target.copyFrom(world, new long[] {hunter, prey});

        EntityColumn targets = target.read(copies[0], TARGET);
        assertThat(targets.get(target.rowOf(copies[0]), 0)).isEqualTo(copies[1]);
        assertThat(targets.get(target.rowOf(copies[0]), 1)).isEqualTo(sameWorld ? outsider : Entity.NONE);
        assertThat(target.chunkOf(copies[1]).partition(TEAM)).isEqualTo(4);
        assertThat(target.has(copies[1], handle)).isFalse();
        assertThat(seenByHook).containsExactly(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 3})
    void aFieldOutOfRangeNamesItsComponentByEveryRoute(int field) {
        long entity = world.create(VELOCITY);
        List<ThrowingCallable> calls = List.of(
                () -> world.setFloat(entity, VELOCITY, field, 1),
                () -> world.getFloat(entity, VELOCITY, field),
                () -> world.write(entity, VELOCITY).set(0, field, 1),
                () -> world.read(entity, VELOCITY).get(0, field),
                () -> world.newCommandBuffer().setFloat(entity, VELOCITY, field, 1));
        assertThat(calls)
                .allSatisfy(call -> assertThatThrownBy(call)
                        .isInstanceOf(IndexOutOfBoundsException.class)
                        .hasMessage("Velocity has no field " + field + ". Its fields are 0 to 2."));
    }
}
