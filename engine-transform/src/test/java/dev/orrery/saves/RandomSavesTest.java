package dev.orrery.saves;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.animation.AnimationLayer;
import dev.orrery.animation.Animators;
import dev.orrery.ecs.Digest;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.World;
import dev.orrery.motion.Interpolated;
import dev.orrery.motion.Smoothed;
import dev.orrery.render.Cameras;
import dev.orrery.render.DepthRange;
import dev.orrery.render.DetailLevels;
import dev.orrery.render.DrawList;
import dev.orrery.render.Renderables;
import dev.orrery.spatial.Volumes;
import dev.orrery.transform.ComputedTransforms;
import dev.orrery.transform.Disabling;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.RenderTransform;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class RandomSavesTest {
    private static final int SEEDS = 12;

    @Test
    void anEditedWorldLoadsIntoAnEmptyAndAPopulatedOneAndGoesOnAsItWouldHave() throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            try (Game source = edited(seed);
                    Game empty = new Game();
                    Game populated = edited(-1 - seed)) {
                long[] originals = source.entities();
                long[] older = populated.entities();
                List<String> olderBefore = populated.describe(older);
                byte[] save = Game.FORMAT.toBytes(source.world);

                long[] first = Game.FORMAT.load(empty.world, save);
                long[] second = Game.FORMAT.load(populated.world, save);

                assertThat(empty.describe(first)).as("seed %d", seed).isEqualTo(source.describe(originals));
                assertThat(populated.describe(second)).as("seed %d", seed).isEqualTo(source.describe(originals));
                assertThat(populated.describe(older)).isEqualTo(olderBefore);
                assertThat(populated.world.entityCount()).isEqualTo(older.length + originals.length);
                assertThat(Game.FORMAT.toBytes(empty.world)).as("seed %d", seed).isEqualTo(save);

                List.of(source, empty, populated).forEach(RandomSavesTest::comeToRest);
                assertThat(seen(empty, first)).as("seed %d", seed).isEqualTo(seen(source, originals));
                assertThat(seen(populated, second)).as("seed %d", seed).isEqualTo(seen(source, originals));
                assertThat(drawn(empty, first)).as("seed %d", seed).isEqualTo(drawn(source, originals));
            }
        }
    }

    @Test
    void aSavedSubtreeLoadsAsItsCopyInAnotherWorldWould() throws IOException {
        SaveFormat cutting = Game.format(Game.CLIPS).cutOutsideReferences().build();
        for (int seed = 0; seed < SEEDS; seed++) {
            try (Game source = edited(seed);
                    Game copied = new Game();
                    Game loaded = new Game()) {
                for (long root : source.entities()) {
                    if (source.hierarchy.childCount(root) > 1) {
                        long copy = copied.hierarchy.instantiate(source.world, root);
                        long[] all = cutting.load(loaded.world, cutting.toBytes(source.world, new long[] {root}));
                        assertThat(loaded.describe(subtree(loaded, all[0])))
                                .as("seed %d", seed)
                                .hasSize(all.length)
                                .isEqualTo(copied.describe(subtree(copied, copy)));
                    }
                }
                assertThat(loaded.entities()).isNotEmpty();
            }
        }
    }

    private static long[] subtree(Game game, long root) {
        return LongStream.iterate(root, e -> e != Entity.NONE, e -> game.hierarchy.nextInSubtree(root, e))
                .toArray();
    }

    /** Lets the animators run on, and then the blends end, which a save does not hold. */
    private static void comeToRest(Game game) {
        for (int tick = 0; tick < 5; tick++) {
            game.tick();
            for (long entity : game.entities()) {
                if (tick == 2 && game.world.has(entity, Animators.TYPE)) {
                    game.animators.setPaused(entity, true);
                }
            }
        }
    }

    private static List<String> seen(Game game, long[] entities) {
        List<String> lines = new ArrayList<>(game.describe(entities));
        for (long entity : entities) {
            if (game.world.has(entity, LocalTransform.TYPE)) {
                lines.add(Arrays.toString(game.transforms.worldMatrix4x4(entity, new float[16], 0)));
                if (Disabling.of(game.world).isEnabledInHierarchy(entity)) {
                    lines.add(Arrays.toString(game.transforms.renderMatrix4x4(entity, new float[16], 0)));
                }
            }
        }
        return lines;
    }

    private static List<Set<Integer>> drawn(Game game, long[] entities) {
        List<Long> numbers = LongStream.of(entities).boxed().toList();
        List<Set<Integer>> lists = new ArrayList<>();
        for (long entity : entities) {
            if (game.world.has(entity, Cameras.TYPE)) {
                DrawList list = Cameras.of(game.world).drawList(entity);
                Set<Integer> instances = new TreeSet<>();
                for (int i = 0; i < list.instanceCount(); i++) {
                    instances.add(numbers.indexOf(list.entity(i)));
                }
                lists.add(instances);
            }
        }
        return lists;
    }

    private static Game edited(int seed) {
        Game game = new Game();
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        for (int i = 0; i < 300; i++) {
            long[] all = game.entities();
            if (all.length < 5) {
                game.transforms.create();
                continue;
            }
            try {
                edit(game, random, all[random.nextInt(all.length)], all[random.nextInt(all.length)]);
            } catch (IllegalArgumentException refused) {
                assertThat(refused).hasMessageFindingMatch("depend|There is no|Cannot anchor");
            }
        }
        return game;
    }

    private static void edit(Game game, Random random, long a, long b) {
        World world = game.world;
        float x = random.nextFloat();
        switch (random.nextInt(26)) {
            case 0 -> world.create();
            case 1 -> game.transforms.create();
            case 2, 3, 4 -> game.named(a, "n" + x);
            case 5 -> world.destroy(a);
            case 6, 7 -> game.hierarchy.setParent(a, b, random.nextInt(Math.max(1, game.hierarchy.childCount(b))));
            case 8, 9 -> game.transforms.setPose(a, new float[] {x, -x, 3 * x, x, 1, 0, x, 1, -1 - x, 0.5f}, 0);
            case 10 -> ComputedTransforms.of(world).set(a, Game.FOLLOW, b);
            case 11 -> world.add(a, Interpolated.TYPE);
            case 12 -> {
                world.add(a, Smoothed.TYPE);
                Smoothed.configure(world, a, 1 + x, x);
            }
            case 13 -> Disabling.of(world).setEnabled(a, random.nextBoolean());
            case 14 -> {
                Renderables.of(world).add(a, random.nextInt(9));
                Renderables.of(world).setLayers(a, random.nextInt());
                Renderables.of(world).setBounds(a, -x, -1, -2, x, 3, 4);
            }
            case 15 -> Renderables.of(world).setHidden(a, random.nextBoolean());
            case 16 -> {
                world.add(a, Cameras.TYPE);
                Cameras.of(world)
                        .setPerspective(
                                a,
                                1 + x,
                                2,
                                x / 9,
                                90,
                                List.of(DepthRange.values()).get(random.nextInt(4)));
                Cameras.of(world).setLayers(a, random.nextInt());
                Cameras.of(world).setBackToFront(a, random.nextBoolean());
                Cameras.of(world)
                        .setDetailLevels(
                                a, DetailLevels.builder().add(1, 200 * x, 2).build(), 1 + x);
                world.add(a, Digest.IGNORED);
            }
            case 17 -> game.large.setAnchor(a, 1e12 * x, x, 0);
            case 18 -> Volumes.of(world).add(a, new Vector3f(-x, -2, -3), new Vector3f(1, 2, x), random.nextInt());
            case 19 -> {
                world.add(a, Game.TARGET);
                world.setEntity(a, Game.TARGET, 0, b);
            }
            case 20 -> {
                world.add(a, Game.TRAIL);
                world.write(a, Game.TRAIL).set(world.rowOf(a), new byte[] {(byte) random.nextInt(), 1});
            }
            case 21 -> {
                if (world.add(a, RenderTransform.POSE)) {
                    world.write(a, RenderTransform.POSE).setPosition(world.rowOf(a), x, x, 1);
                }
            }
            case 22 -> game.character(a);
            case 23 ->
                LongStream.of(game.entities())
                        .filter(entity -> world.has(entity, Animators.TYPE))
                        .forEach(entity -> animate(game, random, entity));
            default -> game.tick();
        }
    }

    private static void animate(Game game, Random random, long entity) {
        AnimationLayer layer = random.nextBoolean() ? game.animators : game.animators.layer("Arms");
        String clip = Game.CLIPS.names().get(random.nextInt(3));
        switch (random.nextInt(7)) {
            case 0 -> layer.crossFade(entity, clip, 2 * random.nextDouble());
            case 1 -> layer.crossFadeOnce(entity, clip, 2 * random.nextDouble());
            case 2 -> layer.fadeOut(entity, random.nextDouble());
            case 3 -> layer.setSpeed(entity, random.nextGaussian());
            case 4 -> layer.setWeight(entity, random.nextDouble());
            case 5 -> layer.setParameter(entity, random.nextDouble());
            default -> game.animators.setPaused(entity, random.nextBoolean());
        }
    }
}
