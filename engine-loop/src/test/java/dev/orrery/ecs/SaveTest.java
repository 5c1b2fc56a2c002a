package dev.orrery.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SaveTest {
    private static final ComponentType<FloatColumn> HEALTH = ComponentType.floats("Health", 2);
    private static final ComponentType<EntityColumn> TARGET = ComponentType.entities("Target", 1);
    private static final ComponentType<Column> BOSS = ComponentType.tag("Boss");
    private static final ComponentType<ObjectColumn<Order>> ORDER = ComponentType.objects("Order");
    private static final Codec<ObjectColumn<Order>> ORDERS = Codec.objects(
            ORDER,
            (order, out) -> {
                out.writeString(order.verb);
                out.writeEntity(order.whom);
            },
            in -> new Order(in.readString(), in.readEntity()));

    private record Order(String verb, long whom) {}

    private final World world = new World();
    private final World other = new World();
    private final SaveFormat format = builder().build();

    private static SaveFormat.Builder builder() {
        return SaveFormat.builder()
                .component("health", HEALTH)
                .component("target", TARGET)
                .component("boss", BOSS)
                .component("order", ORDERS);
    }

    private static SaveFormat only(Codec<?> codec) {
        return SaveFormat.builder().component("health", codec).build();
    }

    private byte[] savedHealth() throws IOException {
        world.setFloat(world.create(HEALTH), HEALTH, 1, 7);
        return format.toBytes(world);
    }

    private void assertRefused(SaveFormat reader, byte[] save, String... words) {
        assertThatThrownBy(() -> reader.load(other, save))
                .isInstanceOf(SaveException.class)
                .hasMessageContainingAll(words);
        assertThat(other.create()).isEqualTo(new World().create());
    }

    @Test
    void everyKindOfFieldKeepsItsBitsAndPartitionsStay() throws IOException {
        var doubles = ComponentType.doubles("D", 1);
        var ints = ComponentType.ints("I", 1).partitioned();
        var longs = ComponentType.longs("L", 1);
        SaveFormat all = builder()
                .component("d", doubles)
                .component("i", ints)
                .component("l", longs)
                .build();
        world.create();
        long entity = world.create(HEALTH, BOSS, ORDER, doubles, ints, longs);
        world.setFloat(entity, HEALTH, 0, -0f);
        world.setFloat(entity, HEALTH, 1, Float.POSITIVE_INFINITY);
        world.setDouble(entity, doubles, 0, Double.MIN_VALUE);
        world.setInt(entity, ints, 0, -5);
        world.setLong(entity, longs, 0, Long.MIN_VALUE + 1);
        world.setPartition(entity, ints, -9);

        long[] loaded = all.load(other, all.toBytes(world));

        assertThat(other.componentsOf(loaded[0])).isEmpty();
        assertThat(other.componentsOf(loaded[1])).containsExactlyInAnyOrderElementsOf(world.componentsOf(entity));
        assertThat(Float.floatToRawIntBits(other.getFloat(loaded[1], HEALTH, 0)))
                .isEqualTo(Integer.MIN_VALUE);
        assertThat(other.getFloat(loaded[1], HEALTH, 1)).isInfinite();
        assertThat(other.getDouble(loaded[1], doubles, 0)).isEqualTo(Double.MIN_VALUE);
        assertThat(other.getInt(loaded[1], ints, 0)).isEqualTo(-5);
        assertThat(other.getLong(loaded[1], longs, 0)).isEqualTo(Long.MIN_VALUE + 1);
        assertThat(other.getObject(loaded[1], ORDER)).isNull();
        assertThat(other.chunkOf(loaded[1]).partition(ints)).isEqualTo(-9);
    }

    @Test
    void referencesLeadToTheLoadedEntitiesHoweverTheWorldHasUsedItsIds() throws IOException {
        long[] ring =
                LongStream.range(0, 3000).map(i -> world.create(TARGET, ORDER)).toArray();
        for (int i = 0; i < ring.length; i++) {
            world.setEntity(ring[i], TARGET, 0, ring[(i + 1) % ring.length]);
            world.setObject(ring[i], ORDER, new Order("grüß 🪐", ring[i / 2]));
        }
        byte[] save = format.toBytes(world);
        Random random = new Random(1);
        List<Long> living = new ArrayList<>();
        for (int round = 0; round < 24; round++) {
            long[] loaded = format.load(other, save);
            for (int i = 0; i < loaded.length; i++) {
                assertThat(other.getEntity(loaded[i], TARGET, 0) == loaded[(i + 1) % loaded.length]
                                && new Order("grüß 🪐", loaded[i / 2]).equals(other.getObject(loaded[i], ORDER)))
                        .isTrue();
                living.add(loaded[i]);
            }
            double dying = round % 6 == 5 ? 0.98 : 0.1;
            living.stream().filter(entity -> random.nextDouble() < dying).forEach(other::destroy);
            living.removeIf(entity -> !other.isAlive(entity));
            other.flush();
            assertThat(other.entityCount()).isEqualTo(living.size());
        }
    }

    @Test
    void aReferenceOutOfTheSaveIsRefusedUnlessItIsCutOrDead() throws IOException {
        long outside = world.create();
        long[] hunter = {world.create(TARGET)};
        world.setEntity(hunter[0], TARGET, 0, outside);
        assertThatThrownBy(() -> format.toBytes(world, hunter))
                .isInstanceOf(SaveException.class)
                .hasMessageContainingAll("'target'", Entity.toString(outside), "cutOutsideReferences");

        byte[] cut = builder().cutOutsideReferences().build().toBytes(world, hunter);
        assertThat(world.getEntity(format.load(world, cut)[0], TARGET, 0)).isEqualTo(Entity.NONE);
        world.destroy(outside);
        assertThat(format.toBytes(world, hunter)).isEqualTo(cut);
        assertThatIllegalArgumentException().isThrownBy(() -> format.toBytes(world, new long[] {outside}));
        assertThatIllegalArgumentException().isThrownBy(() -> format.toBytes(world, new long[] {hunter[0], hunter[0]}));
    }

    @Test
    void aReferenceToADeadEntityDoesNotLeadToTheOneThatHasItsIndexNow() throws IOException {
        long hunter = world.create(TARGET, ORDER);
        long prey = world.create();
        world.setEntity(hunter, TARGET, 0, prey);
        world.setObject(hunter, ORDER, new Order("an id that never was", Integer.MAX_VALUE));
        world.destroy(prey);
        assertThat(Entity.index(world.create())).isEqualTo(Entity.index(prey));
        long loaded = format.load(other, format.toBytes(world))[0];
        assertThat(other.getEntity(loaded, TARGET, 0)).isEqualTo(Entity.NONE);
        assertThat(other.getObject(loaded, ORDER).whom).isEqualTo(Entity.NONE);
    }

    @Test
    void neitherMoreTypesNorAnotherOrderOfThemChangesASave() throws IOException {
        world.setFloat(world.create(BOSS, TARGET, HEALTH), HEALTH, 1, 7);
        var mana = ComponentType.floats("Mana", 2);
        var renamed = ComponentType.floats("Life", 2);
        SaveFormat later = SaveFormat.builder()
                .component("a", mana)
                .component("boss", BOSS)
                .component("target", TARGET)
                .component("health", renamed)
                .build();
        other.destroy(other.create(mana, renamed, TARGET, BOSS));

        long loaded = later.load(other, format.toBytes(world))[0];

        assertThat(other.getFloat(loaded, renamed, 1)).isEqualTo(7);
        assertThat(later.toBytes(other)).isEqualTo(format.toBytes(world));
    }

    @Test
    void aComponentWithNoNameIsRefusedUnlessItIsTransient() throws IOException {
        var sound = ComponentType.objects("Sound").asTransient();
        long entity = world.create(BOSS, sound);
        assertThat(other.componentsOf(format.load(other, format.toBytes(world))[0]))
                .containsExactly(BOSS);

        world.add(entity, ComponentType.ints("Secret", 1).owned());
        assertThatThrownBy(() -> format.toBytes(world))
                .isInstanceOf(SaveException.class)
                .hasMessageContainingAll("Secret", "asTransient");
    }

    @Test
    void anUnknownComponentIsRefusedUnlessItIsDropped() throws IOException {
        world.create(BOSS, TARGET);
        byte[] save = format.toBytes(world);
        assertRefused(SaveFormat.builder().component("boss", BOSS).build(), save, "'target'", "unknown");
        SaveFormat dropping =
                SaveFormat.builder().component("boss", BOSS).drop("target").build();
        assertThat(other.componentsOf(dropping.load(other, save)[0])).containsExactly(BOSS);
    }

    @Test
    void fieldsOfAnotherKindAreRefusedThoughTheyHaveTheSameSize() throws IOException {
        assertRefused(only(Codec.of(ComponentType.ints("Health", 2))), savedHealth(), "'health'", "float[2]", "int[2]");
    }

    @Test
    void anOlderVersionNeedsAMigration() throws IOException {
        var wider = ComponentType.doubles("Health", 3);
        Codec<DoubleColumn> third = Codec.of(wider).withVersion(3);
        byte[] save = savedHealth();
        assertRefused(only(third), save, "'health'", "version 1", "migration");

        SaveFormat migrating = only(third.withMigration(1, (column, row, in) -> {
            column.set(row, 0, in.readFloat());
            column.set(row, 2, in.readFloat());
        }));
        assertThat(other.getDouble(migrating.load(other, save)[0], wider, 2)).isEqualTo(7);
        assertThatThrownBy(() -> format.load(world, migrating.toBytes(other)))
                .hasMessageContainingAll("'health'", "version 3", "newer program");
    }

    @Test
    void aMigrationOfObjectsIsSparedTheNulls() throws IOException {
        world.create(ORDER);
        world.setObject(world.create(ORDER), ORDER, new Order("go", Entity.NONE));
        Codec<ObjectColumn<Order>> second = ORDERS.withVersion(2)
                .withMigration(
                        1, (column, row, in) -> column.set(row, new Order(in.readString() + "!", in.readEntity())));
        long[] loaded = SaveFormat.builder().component("order", second).build().load(other, format.toBytes(world));
        assertThat(other.getObject(loaded[0], ORDER)).isNull();
        assertThat(other.getObject(loaded[1], ORDER).verb).isEqualTo("go!");
    }

    @Test
    void aReaderThatLeavesValuesOverIsRefused() throws IOException {
        Codec<FloatColumn> lazy = Codec.of(HEALTH).withVersion(2).withMigration(1, (column, row, in) -> in.readFloat());
        assertRefused(only(lazy), savedHealth(), "'health'", "4 bytes are left over");
    }

    @Test
    void aReaderThatChangesStructureIsRefused() throws IOException {
        Codec<FloatColumn> busy = Codec.of(HEALTH).withVersion(2).withMigration(1, (column, row, in) -> other.create());
        assertRefused(only(busy), savedHealth(), "'health' of saved entity 0", "create");
    }

    @Test
    void whatCouldNotBeLoadedIsNotSaved() {
        long entity = world.create(HEALTH, ORDER);
        world.setObject(entity, ORDER, new Order("\ud83e", Entity.NONE));
        assertThatThrownBy(() -> format.toBytes(world)).hasMessageContainingAll("'order'", "surrogate");
        world.setFloat(entity, HEALTH, 1, Float.NaN);
        assertThatThrownBy(() -> format.toBytes(world))
                .isInstanceOf(SaveException.class)
                .hasMessage("Cannot save 'health' of " + Entity.toString(entity) + ". A value is NaN.");
    }

    @Test
    void anAssetGoesByItsFirstNameAndLoadsByAny() throws IOException {
        Order shared = new Order("wait", Entity.NONE);
        var byName = Codec.objects(ORDER, (order, out) -> out.writeAsset(order), in -> in.readAsset(Order.class));
        world.setObject(world.create(ORDER), ORDER, shared);
        SaveFormat.Builder builder = SaveFormat.builder().component("order", byName);
        SaveFormat without = builder.build();
        assertThatThrownBy(() -> without.toBytes(world)).hasMessageContainingAll("'order'", "no name");

        byte[] save = builder.asset("old", shared).build().toBytes(world);
        assertRefused(without, save, "No Order is called 'old'");
        SaveFormat later = SaveFormat.builder()
                .component("order", byName)
                .asset("new", shared)
                .asset("old", shared)
                .build();
        assertThat(other.getObject(later.load(other, save)[0], ORDER)).isSameAs(shared);
    }

    @Test
    void addHooksSeeTheLoadedValuesAndOneThatThrowsUndoesTheLoad() throws IOException {
        byte[] save = savedHealth();
        List<Float> seen = new ArrayList<>();
        other.onAdd(HEALTH, entity -> seen.add(other.getFloat(entity, HEALTH, 1)));
        format.load(other, save);
        assertThat(seen).containsExactly(7f);

        other.onAdd(HEALTH, entity -> {
            throw new IllegalStateException("no");
        });
        assertThatIllegalStateException()
                .isThrownBy(() -> format.load(other, save))
                .withMessage("no");
        assertThat(other.entityCount()).isOne();
    }

    @Test
    void aSaveThatDoesNotFitTheWorldIsRefused() throws IOException {
        World small = new World(0, 1);
        small.create();
        assertThatThrownBy(() -> format.load(small, savedHealth()))
                .isInstanceOf(SaveException.class)
                .hasMessageContaining("at most 1 entities");
    }

    @Test
    void loadingDuringAVisitIsRefused() throws IOException {
        byte[] save = savedHealth();
        Query query = world.query().all(HEALTH).build();
        query.forEach((chunk, rows) -> assertThatIllegalStateException().isThrownBy(() -> format.load(world, save)));
        assertThat(world.entityCount()).isOne();
    }

    @Test
    void aRegistrationThatCannotWorkIsRefusedAtOnce() {
        List<Runnable> mistakes = List.of(
                () -> builder().component("health", ComponentType.tag("Other")),
                () -> builder().component("again", HEALTH),
                () -> builder().drop("health"),
                () -> builder().component("objects", ComponentType.objects("Objects")),
                () -> builder().component("cache", ComponentType.tag("Cache").asTransient()),
                () -> builder()
                        .component("owned", ComponentType.tag("Owned").owned().publicType()),
                () -> builder().asset("a", HEALTH).asset("a", BOSS),
                () -> ORDERS.withVersion(0),
                () -> ORDERS.withMigration(1, (column, row, in) -> {}));
        mistakes.forEach(mistake -> assertThatIllegalArgumentException().isThrownBy(mistake::run));
    }
}
