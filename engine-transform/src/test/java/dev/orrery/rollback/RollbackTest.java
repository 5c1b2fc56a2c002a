package dev.orrery.rollback;

import static dev.orrery.rollback.RandomGame.STEP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.orrery.animation.*;
import dev.orrery.ecs.*;
import dev.orrery.loop.*;
import dev.orrery.motion.Interpolated;
import dev.orrery.motion.Smoothed;
import dev.orrery.render.*;
import dev.orrery.transform.*;
import java.lang.management.ManagementFactory;
import java.util.function.Consumer;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class RollbackTest {
    private final World world = new World();
    private final Transforms transforms = Transforms.of(world);
    private final WorldSnapshot saved = new WorldSnapshot();
    private final EngineLoop.Builder builder =
            EngineLoop.builder().world(world).workers(0).fixedRate(50);
    private final RenderChain chain = RenderChain.install(builder);

    private EngineLoop stepping(Consumer<LoopTime> step) {
        return builder.add(
                        EngineSystem.of("Game", Phase.FIXED_UPDATE, SystemAccess.EXCLUSIVE, (context, dependency) -> {
                            step.accept(context.time());
                            return dependency;
                        }))
                .build();
    }

    private float drawnX(long entity) {
        return transforms.renderMatrix(entity, new Matrix4x3f()).m30();
    }

    private float x(long entity) {
        return transforms.position(entity, new Vector3f()).x;
    }

    @Test
    void aSmoothedBodyStaysWhereItIsDrawnAndThenCatchesUp() {
        long near = world.create(Smoothed.TYPE);
        long far = world.create(Smoothed.TYPE);
        float[] push = {0};
        try (EngineLoop loop = stepping(time -> {
            float extra = time.stepCount() == 4 ? push[0] : 0;
            transforms.setPosition(near, x(near) + 0.25f + extra, 0, 0);
            transforms.setPosition(far, x(far) + 10 * extra, 0, 0);
        })) {
            loop.tick(3 * STEP);
            world.snapshot(saved);
            loop.tick(4 * STEP + STEP / 2);
            float before = drawnX(near);

            push[0] = 1;
            for (int round = 0; round < 2; round++) {
                world.restore(saved);
                loop.replay(4);
                loop.tick(0);
                assertThat(x(near)).isEqualTo(2.75f);
                assertThat(drawnX(near)).isCloseTo(before, within(1e-5f));
                assertThat(drawnX(far)).as("past the snap distance").isEqualTo(10);
            }

            loop.tick(5 * STEP);
            assertThat(drawnX(near)).as("after a half-life").isCloseTo(x(near) - 0.125f - 0.5f, within(1e-4f));
        }
    }

    @Test
    void aStepThatIsReplayedFromItsOwnSnapshotPlacesANewBodyWithNoStreak() {
        long[] body = {0};
        try (EngineLoop loop = stepping(time -> {
            world.snapshot(saved);
            if (time.stepCount() == 1) {
                body[0] = world.create(Interpolated.TYPE);
            } else {
                transforms.setPosition(body[0], 1000, 0, 0);
            }
        })) {
            loop.tick(2 * STEP + STEP / 4);
            world.restore(saved);
            loop.replay(1);
            loop.tick(0);
            assertThat(drawnX(body[0])).isEqualTo(1000);
        }
    }

    @Test
    void aSubtreeIsHiddenAgainByASnapshotFromBeforeTheWorldFirstDrew() {
        World fresh = new World();
        long child = Transforms.of(fresh).create(Transforms.of(fresh).create());
        long root = Hierarchy.of(fresh).parent(child);
        fresh.add(root, Renderable.HIDDEN);
        fresh.snapshot(saved);
        Renderables renderables = Renderables.of(fresh);
        for (int round = 0; round < 2; round++) {
            renderables.setHidden(root, false);
            assertThat(renderables.isHiddenInHierarchy(child)).isFalse();
            fresh.restore(saved);
            assertThat(renderables.isHiddenInHierarchy(child)).isTrue();
        }
    }

    @Test
    void aRollbackInTheMiddleOfACrossFadeReplaysToTheSamePose() {
        long character = transforms.create();
        long hand = transforms.create(character);
        Names.of(world).set(hand, "Hand");
        Animators animators = Animators.of(world);
        animators.add(character, ClipSet.of(reach("Walk", 1), reach("Run", 8), reach("Fall", -5)));
        AnimationChain.install(builder, chain, Phase.FIXED_UPDATE);
        try (EngineLoop loop = builder.build()) {
            animators.play(character, "Walk");
            loop.tick(5 * STEP);
            animators.crossFade(character, "Run", 0.4);
            loop.tick(7 * STEP);
            world.snapshot(saved);
            long early = world.digest();
            loop.tick(6 * STEP);
            long digest = world.digest();
            float drawn = drawnX(hand);
            assertThat(drawn).isStrictlyBetween(0.36f, 8 * 0.26f);

            world.restore(saved);
            animators.crossFade(character, "Fall", 0.1);
            assertThat(world.digest()).isNotEqualTo(early);
            loop.replay(6);
            assertThat(x(hand)).isNegative();
            world.destroy(character);

            world.restore(saved);
            loop.replay(6);
            loop.tick(0);
            assertThat(world.digest()).isEqualTo(digest);
            assertThat(drawnX(hand)).isEqualTo(drawn);
        }
    }

    private static Clip reach(String name, float x) {
        return Clip.builder(name)
                .position("Hand", Interpolation.LINEAR, new float[] {0, 1}, new float[] {0, 0, 0, x, 0, 0})
                .build();
    }

    @Test
    void camerasAndTheOriginComeBack() {
        Cameras cameras = Cameras.of(world);
        LargeWorld large = LargeWorld.of(world);
        long camera = cameras.create();
        cameras.setPerspective(camera, 1, 1, 1, 100, DepthRange.ZERO_TO_ONE);
        long ship = world.create(Renderable.TYPE);
        large.setAnchor(camera, 4.5e12, 0, 0);
        large.setAnchor(ship, 4.5e12, 0, -10);
        large.follow(camera);
        Vector3d shifts = new Vector3d();
        large.onOriginShift(shifts::add);
        try (EngineLoop loop = builder.build()) {
            loop.tick(STEP);
            world.snapshot(saved);
            Vector3d origin = large.origin(new Vector3d());
            world.destroy(camera);
            long other = cameras.create();
            large.follow(other);
            loop.tick(STEP);

            world.restore(saved);
            loop.tick(0);

            assertThat(large.origin(new Vector3d())).isEqualTo(origin).isEqualTo(shifts);
            assertThat(large.followed()).isEqualTo(camera);
            assertThat(cameras.drawList(camera).entity(0)).isEqualTo(ship);
            assertThatIllegalArgumentException().isThrownBy(() -> cameras.drawList(other));
        }
    }

    @Test
    void aSteadyRollbackMakesNoGarbage() {
        long[] bodies = new long[50];
        for (int i = 0; i < bodies.length; i++) {
            bodies[i] = world.create(Smoothed.TYPE, Renderable.TYPE);
            transforms.create(bodies[i]);
        }
        ComputedTransforms.of(world).set(transforms.create(), (matrix, references) -> {}, bodies[0]);
        Hierarchy hierarchy = Hierarchy.of(world);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (EngineLoop loop = stepping(time -> {
            long body = bodies[(int) (time.stepCount() % bodies.length)];
            transforms.setPosition(body, (float) (time.stepCount() % 7), 0, 0);
            transforms.create(body);
            world.destroy(hierarchy.firstChild(body));
        })) {
            long least = Long.MAX_VALUE;
            for (int batch = 0; batch < 8; batch++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int round = 0; round < 100; round++) {
                    world.snapshot(saved);
                    loop.tick(2 * STEP);
                    world.restore(saved);
                    loop.replay(2);
                }
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
            assertThat(least).isZero();
        }
    }
}
