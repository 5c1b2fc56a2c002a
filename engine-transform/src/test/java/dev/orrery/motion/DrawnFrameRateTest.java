package dev.orrery.motion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.Disabling;
import dev.orrery.transform.LargeWorld;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

/** What is drawn at a moment does not depend on the frames before it, whatever the steps did to the bodies. */
class DrawnFrameRateTest {
    private static final int MOMENTS = 8;
    private static final int MOST_ENTITIES = 10;

    @Test
    void aRandomGameIsDrawnTheSameAtAnyFrameRate() {
        for (int seed = 0; seed < 40; seed++) {
            SplittableRandom jitter = new SplittableRandom(seed);
            float[] expected = new Game(seed).play(() -> Long.MAX_VALUE);
            assertThat(new Game(seed).play(() -> jitter.nextLong(Rig.STEP_NANOS)))
                    .as("seed %d", seed)
                    .containsExactly(expected, within(1e-3f));
        }
    }

    private static final class Game {
        private final Rig rig = new Rig();
        private final World world = rig.world;
        private final List<Long> entities = new ArrayList<>();
        private final SplittableRandom random;

        Game(int seed) {
            random = new SplittableRandom(seed);
            rig.inStep = context -> {
                for (int edits = random.nextInt(5); edits > 0; edits--) {
                    context.commands().record((unused, in) -> edit());
                }
            };
        }

        /** Returns the render matrices at moments that lie between steps. */
        float[] play(LongSupplier tickNanos) {
            float[] drawn = new float[MOMENTS * MOST_ENTITIES * 16];
            try (rig) {
                for (int moment = 0; moment < MOMENTS; moment++) {
                    for (long left = Rig.STEP_NANOS * 31 / 10, nanos; left > 0; left -= nanos) {
                        nanos = Math.min(left, tickNanos.getAsLong());
                        rig.loop.tick(nanos);
                    }
                    for (int i = 0; i < entities.size(); i++) {
                        rig.transforms.renderMatrix4x4(entities.get(i), drawn, (moment * MOST_ENTITIES + i) * 16);
                    }
                }
            }
            return drawn;
        }

        private void edit() {
            while (entities.size() < MOST_ENTITIES) {
                entities.add(world.create(Interpolated.TYPE));
            }
            long entity = entities.get(random.nextInt(MOST_ENTITIES));
            long other = entities.get(random.nextInt(MOST_ENTITIES));
            long parent = rig.hierarchy.root(other) == rig.hierarchy.root(entity) ? Entity.NONE : other;
            int value = random.nextInt(20);
            switch (random.nextInt(16)) {
                case 0 -> rig.hierarchy.setParentKeepingWorld(entity, parent);
                case 1 -> rig.hierarchy.setParent(entity, parent);
                case 2 -> Disabling.of(world).setEnabled(entity, value < 10);
                case 3 -> world.destroy(entity);
                case 4 -> world.remove(entity, Interpolated.TYPE);
                case 5 -> {
                    world.add(entity, Interpolated.TYPE);
                    Interpolated.teleport(world, entity);
                }
                case 6 -> {
                    world.add(entity, Interpolated.TYPE);
                    Interpolated.blendFrom(world, entity, other);
                }
                case 7 -> LargeWorld.of(world).setAnchor(rig.hierarchy.root(entity), value, 0, 0);
                case 8 -> LargeWorld.of(world).setOrigin(value, 0, 0);
                case 9 -> rig.transforms.setScale(entity, value < 10 ? 1 : -1, 1, 1);
                case 10 -> rig.transforms.setRotation(entity, Rig.aboutZ(5 * value));
                default -> rig.transforms.setPosition(entity, value, 1, 0);
            }
            entities.removeIf(each -> !world.isAlive(each));
        }
    }
}
