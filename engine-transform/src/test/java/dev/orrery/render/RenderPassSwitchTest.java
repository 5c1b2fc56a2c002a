package dev.orrery.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.motion.Interpolated;
import dev.orrery.motion.PhysicsInterpolationSystem;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.RenderTransformSystem;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Edits a scene at random while each frame has no render pass, a plain one, or interpolation. */
class RenderPassSwitchTest {

    @Test
    void everyEntityIsDrawnWhereTheManualSays() {
        for (int seed = 0; seed < 100; seed++) {
            Scene scene = new Scene(seed);
            for (int frame = 0; frame < 24; frame++) {
                for (int i = 0; i < 6; i++) {
                    scene.edit();
                }
                int mode = scene.random.nextInt(3);
                new TransformSystem().resolve(scene.world);
                if (mode == 1) {
                    new RenderTransformSystem().resolve(scene.world);
                } else if (mode == 2) {
                    new PhysicsInterpolationSystem().resolve(scene.world, 1);
                }
                for (long entity : scene.entities) {
                    // With no render pass, a render pose shows only on what has not moved since the last one.
                    if (mode == 0 && scene.isPosed(entity)) {
                        continue;
                    }
                    assertThat(scene.transforms
                                    .renderMatrix(entity, new Matrix4x3f())
                                    .m30())
                            .as("seed %d, frame %d", seed, frame)
                            .isEqualTo(scene.expectedX(entity));
                }
            }
        }
    }

    /** Poses are whole steps along X, so a matrix is an exact sum. */
    private static final class Scene {
        final World world = new World();
        final Transforms transforms = Transforms.of(world);
        final List<Long> entities = new ArrayList<>();

        private final Hierarchy hierarchy = Hierarchy.of(world);
        private final Map<Long, Float> ownPoses = new HashMap<>();
        private final SplittableRandom random;

        Scene(int seed) {
            random = new SplittableRandom(seed);
            for (int i = 0; i < 12; i++) {
                entities.add(transforms.create());
            }
        }

        boolean isPosed(long entity) {
            return entity != Entity.NONE && (ownPoses.containsKey(entity) || isPosed(hierarchy.parent(entity)));
        }

        float expectedX(long entity) {
            float x = 0;
            for (long at = entity; at != Entity.NONE; at = hierarchy.parent(at)) {
                x += ownPoses.containsKey(at) ? ownPoses.get(at) : transforms.position(at, new Vector3f()).x;
            }
            return x;
        }

        void edit() {
            int index = random.nextInt(entities.size());
            long entity = entities.get(index);
            switch (random.nextInt(4)) {
                case 0 -> transforms.setPosition(entity, random.nextInt(100), 0, 0);
                // A parent always comes earlier in the list, so there is no cycle.
                case 1 -> hierarchy.setParent(entity, index == 0 ? Entity.NONE : entities.get(random.nextInt(index)));
                case 2 -> toggleBody(entity);
                default -> toggleOwnPose(entity);
            }
        }

        private void toggleBody(long entity) {
            ownPoses.remove(entity);
            if (!world.add(entity, Interpolated.TYPE)) {
                world.remove(entity, Interpolated.TYPE);
                world.flush();
            }
        }

        private void toggleOwnPose(long entity) {
            if (ownPoses.remove(entity) != null) {
                world.remove(entity, RenderTransform.POSE);
            } else if (world.add(entity, RenderTransform.POSE)) {
                float x = random.nextInt(100);
                world.write(entity, RenderTransform.POSE).setPosition(world.rowOf(entity), x, 0, 0);
                ownPoses.put(entity, x);
            }
        }
    }
}
