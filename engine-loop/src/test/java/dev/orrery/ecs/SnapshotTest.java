package dev.orrery.ecs;

import static dev.orrery.ecs.Fixtures.FROZEN;
import static dev.orrery.ecs.Fixtures.HEALTH;
import static dev.orrery.ecs.Fixtures.VELOCITY;
import static dev.orrery.ecs.Fixtures.caughtUp;
import static dev.orrery.ecs.Fixtures.createMany;
import static dev.orrery.ecs.Fixtures.health;
import static dev.orrery.ecs.Fixtures.run;
import static dev.orrery.ecs.Fixtures.setHealth;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotTest {
    private final World world = new World();
    private final WorldSnapshot saved = new WorldSnapshot();

    @Test
    void anEntitysComponentsAreListed() {
        long entity = world.create(HEALTH, FROZEN);
        world.add(entity, VELOCITY);
        world.remove(entity, FROZEN);

        assertThat(world.componentsOf(entity)).containsExactly(HEALTH, VELOCITY);
    }

    @Test
    void restoringRunsNoHookAndSaysOnceWhoCameAndWent() {
        long[] old = createMany(world, 3, HEALTH);
        setHealth(world, old[0], 7);
        world.snapshot(saved);
        world.destroy(old[0]);
        long fresh = world.create(HEALTH);
        world.remove(old[1], HEALTH);
        List<String> calls = new ArrayList<>();
        world.onAdd(HEALTH, entity -> calls.add("add"));
        world.onRemove(HEALTH, entity -> calls.add("remove"));
        world.onDestroy(entity -> calls.add("destroy"));
        world.onRestore((came, went) -> calls.add(list(came) + " " + list(went)));

        world.restore(saved);

        assertThat(calls).containsExactly(List.of(old[0]) + " " + List.of(fresh));
        assertThat(health(world, old[0])).isEqualTo(7);
        assertThat(run(world.query().all(HEALTH).build())).containsExactly(old[0], old[1], old[2]);
        world.destroy(old[0]);
        assertThat(world.create(HEALTH)).isEqualTo(fresh);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anIdThatWasIssuedAgainGoesAndComesWhenItsFirstEntityReturns(boolean inAnotherRow) {
        ComponentType<ObjectColumn<String>> sound =
                ComponentType.<String>objects("Sound").asTransient();
        long old = world.create(HEALTH, sound);
        world.setObject(old, sound, "wind");
        world.snapshot(saved);
        long torch = world.create(HEALTH, sound);
        WorldSnapshot withTorch = new WorldSnapshot();
        world.snapshot(withTorch);
        world.restore(saved);
        long fountain = world.create(HEALTH, sound);
        world.setObject(fountain, sound, "splash");
        if (inAnotherRow) {
            world.add(fountain, FROZEN);
        }
        assertThat(fountain).isEqualTo(torch);
        List<String> calls = new ArrayList<>();
        world.onRestore(HEALTH, entity -> calls.add("loses"), entity -> calls.add("gains"));
        world.onRestore((came, went) -> calls.add(list(came) + " " + list(went)));

        world.restore(withTorch);
        world.restore(withTorch);

        assertThat(calls).containsExactly("loses", "gains", List.of(torch) + " " + List.of(fountain), "[] []");
        assertThat(world.getObject(torch, sound)).isNull();
        assertThat(world.getObject(old, sound)).isEqualTo("wind");
    }

    @Test
    void theListenerKeepsAnOutsideTableRightThroughRandomJumps() {
        record Moment(WorldSnapshot snapshot, Map<Long, Integer> serials) {}
        Random random = new Random(1);
        List<Moment> moments = new ArrayList<>();
        Map<Long, Integer> outside = new HashMap<>();
        world.onRestore((came, went) -> {
            list(went).forEach(entity -> assertThat(outside.remove(entity)).isNotNull());
            list(came)
                    .forEach(entity -> assertThat(outside.put(entity, health(world, entity)))
                            .isNull());
        });
        for (int serial = 0; serial < 4000; serial++) {
            long some = world.entityAt(random.nextInt(12));
            int choice = random.nextInt(8);
            if (choice < 2 && !moments.isEmpty()) {
                Moment moment = moments.get(random.nextInt(moments.size()));
                world.restore(moment.snapshot);
                assertThat(outside).isEqualTo(moment.serials);
            } else if (choice < 4) {
                WorldSnapshot into =
                        moments.size() < 5 ? new WorldSnapshot() : moments.remove(random.nextInt(5)).snapshot;
                world.snapshot(into);
                moments.add(new Moment(into, Map.copyOf(outside)));
            } else if (some == Entity.NONE) {
                long fresh = world.create(HEALTH);
                setHealth(world, fresh, serial);
                outside.put(fresh, serial);
            } else if (!world.add(some, FROZEN)) {
                world.destroy(some);
                outside.remove(some);
            }
        }
    }

    @Test
    void threadsThatTakeDigestsAndSnapshotsAtOnceAllGetTheRightOnes() {
        createMany(world, 3000, HEALTH);
        long digest = world.digest();
        Runnable reader = () -> {
            for (int i = 0; i < 50; i++) {
                assertThat(world.digest()).isEqualTo(digest);
                world.snapshot(new WorldSnapshot());
            }
        };
        CompletableFuture<Void> other = CompletableFuture.runAsync(reader, task -> new Thread(task).start());
        reader.run();
        other.join();
    }

    private static List<Long> list(LongBuffer ids) {
        return LongStream.generate(ids::get).limit(ids.remaining()).boxed().toList();
    }

    @Test
    void aReaderSeesWhatDiffersAndWhatItHadYetToSee() {
        long[] entities = createMany(world, 3000, HEALTH);
        Query reader = caughtUp(world, HEALTH);
        setHealth(world, entities[5], 1);
        world.snapshot(saved);
        setHealth(world, entities[2000], 2);
        world.destroy(entities[2999]);
        run(reader);

        world.restore(saved);

        assertThat(run(reader)).containsExactly(entities[5], entities[2000], entities[2999]);
        assertThat(run(reader)).isEmpty();
    }

    @Test
    void aUsedSnapshotAndARestoreCopyOnlyTheRowsThatChanged() {
        int[] copies = {0};
        ComponentType<Watched> type = ComponentType.of("Watched", () -> new Watched(copies));
        long[] entities = createMany(world, 5000, type);
        world.snapshot(saved);
        assertThat(copies[0]).isEqualTo(5000);

        world.write(entities[17], type).touch(17);
        world.snapshot(saved);
        assertThat(copies[0]).isEqualTo(5001);

        world.write(entities[18], type).touch(18);
        world.restore(saved);
        world.restore(saved);
        world.snapshot(saved);
        assertThat(copies[0]).isEqualTo(5002);
    }

    @Test
    void idsAndRowsComeBackAfterTheWorldHasGivenItsMemoryBack() {
        long[] entities = createMany(world, 100_000, HEALTH);
        Arrays.stream(entities).filter(entity -> entity % 3 == 0).forEach(world::destroy);
        world.snapshot(saved);
        world.flush();
        long[] next = createMany(world, 50_000, HEALTH);
        Query all = world.query().all(HEALTH).build();
        List<Long> rows = run(all);
        rows.forEach(world::destroy);
        world.trim();
        createMany(world, 10, VELOCITY);
        world.trim();
        assertThat(world.entityIndexLimit()).isLessThan(10_000);

        world.restore(saved);
        world.flush();

        assertThat(createMany(world, 50_000, HEALTH)).isEqualTo(next);
        assertThat(run(all)).isEqualTo(rows);
    }

    @Test
    void aTransientValueStaysWithItsEntityAndOutOfTheDigest() {
        ComponentType<ObjectColumn<Object>> sound =
                ComponentType.objects("Sound").asTransient();
        long[] entities = createMany(world, 3, sound);
        world.setObject(entities[0], sound, new Object());
        world.snapshot(saved);
        long digest = world.digest();
        Object playing = new Object();
        world.destroy(entities[0]);
        world.add(entities[2], FROZEN);
        world.setObject(entities[2], sound, playing);

        world.restore(saved);

        assertThat(world.getObject(entities[2], sound)).isSameAs(playing);
        assertThat(world.getObject(entities[0], sound)).isNull();
        assertThat(world.digest()).isEqualTo(digest);
    }

    @Test
    void anObjectThatMightChangeIsRefusedByNameAndTheSnapshotIsKept() {
        ComponentType<ObjectColumn<Object>> bag = ComponentType.objects("Bag");
        long entity = world.create(bag);
        world.setObject(entity, bag, "empty");
        world.snapshot(saved);
        world.setObject(entity, bag, new ArrayList<>());

        assertThatIllegalStateException()
                .isThrownBy(() -> world.snapshot(saved))
                .withMessageContaining("copy Bag");
        assertThatIllegalStateException().isThrownBy(world::digest).withMessageContaining("digest Bag");
        world.restore(saved);
        assertThat(world.getObject(entity, bag)).isEqualTo("empty");
    }

    @Test
    void anObjectWithACopierComesBackEvenIfItChangedUnmarked() {
        ComponentType<ObjectColumn<StringBuilder>> log =
                ComponentType.objects("Log", StringBuilder::new, (text, digest) -> digest.add(text.toString()));
        long entity = world.create(log);
        world.setObject(entity, log, new StringBuilder("a"));
        world.snapshot(saved);
        long digest = world.digest();

        for (int round = 0; round < 2; round++) {
            world.getObject(entity, log).append("b");
            assertThat(world.digest()).isNotEqualTo(digest);
            world.restore(saved);
            assertThat(world.getObject(entity, log)).hasToString("a");
        }
    }

    @Test
    void objectsThatTheirCopierSharesCostOnlyWhenTheyAreSet() {
        int[] calls = {0};
        ComponentType<ObjectColumn<List<String>>> items = ComponentType.objects("Items", list -> {
            calls[0]++;
            return list;
        });
        long[] entities = createMany(world, 100, items);
        Arrays.stream(entities).forEach(entity -> world.setObject(entity, items, List.of("key")));
        Query reader = caughtUp(world, items);
        world.snapshot(saved);
        world.snapshot(saved);
        world.setObject(entities[7], items, List.of());

        world.restore(saved);

        assertThat(world.getObject(entities[7], items)).containsExactly("key");
        assertThat(run(reader)).containsExactly(entities[7]);
        assertThat(calls[0]).isEqualTo(101);
    }

    @Test
    void aColumnThatDoesNotSayHowIsRefusedByName() {
        world.create(ComponentType.of("Counter", CounterColumn::new));
        assertThatIllegalStateException().isThrownBy(world::digest).withMessageContaining("digest Counter");

        world.create(ComponentType.of("Sharing", () -> new Watched(new int[1]) {
            @Override
            protected void afterDuplicate(int row, LongUnaryOperator remap) {}
        }));
        assertThatIllegalStateException()
                .isThrownBy(() -> world.snapshot(saved))
                .withMessageContaining("copy Sharing");
    }

    @Test
    void aDigestFollowsValuesAndNotRowsNanBitsOrTheDrawing() {
        World other = new World();
        long[] ours = {world.create(HEALTH, VELOCITY), world.create(HEALTH, VELOCITY)};
        long[] theirs = {other.create(VELOCITY), other.create(VELOCITY, HEALTH)};
        assertThat(other.digest()).isNotEqualTo(world.digest());
        other.add(theirs[0], HEALTH);
        other.add(theirs[0], ComponentType.floats("Tint", 4).asCosmetic());
        other.create(HEALTH, Digest.IGNORED);
        world.setFloat(ours[0], VELOCITY, 1, Float.intBitsToFloat(0x7FC00000));
        assertThat(other.digest()).isNotEqualTo(world.digest());
        other.setFloat(theirs[0], VELOCITY, 1, Float.intBitsToFloat(0xFFC00000));

        assertThat(other.digest()).isEqualTo(world.digest());
    }

    @Test
    void aWrongSnapshotOrAWrongMomentIsRefused() {
        long entity = world.create(HEALTH);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.restore(saved))
                .withMessageContaining("empty");
        new World().snapshot(saved);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.restore(saved))
                .withMessageContaining("another");
        world.snapshot(saved);
        assertThatIllegalStateException()
                .isThrownBy(() -> world.query().all(HEALTH).build().forEach((chunk, rows) -> world.restore(saved)));
        world.onAdd(VELOCITY, unused -> world.snapshot(saved));
        assertThatIllegalStateException()
                .isThrownBy(() -> world.create(VELOCITY))
                .withMessageContaining("hook");

        world.restore(saved);
        assertThat(world.isAlive(entity)).isTrue();
    }

    @Test
    void aListenerThatThrowsLeavesTheWorldRestored() {
        world.snapshot(saved);
        long entity = world.create(HEALTH);
        world.onRestore((came, went) -> {
            throw new IllegalArgumentException("no such sound");
        });

        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.restore(saved))
                .withMessage("no such sound");
        assertThat(world.create(HEALTH)).isEqualTo(entity);
    }

    private static class Watched extends Column {
        private final int[] copies;

        Watched(int[] copies) {
            this.copies = copies;
        }

        void touch(int row) {
            markChanged(row);
        }

        @Override
        protected void resize(int capacity) {}

        @Override
        protected void copyRow(int row, Column source, int sourceRow) {
            copies[0]++;
        }

        @Override
        protected void clearRow(int row) {}
    }
}
