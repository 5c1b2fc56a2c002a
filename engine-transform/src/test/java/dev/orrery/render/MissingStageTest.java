package dev.orrery.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.StageSystem;
import dev.orrery.loop.SystemAccess;
import dev.orrery.motion.Interpolated;
import dev.orrery.motion.PoseSnapshotSystem;
import dev.orrery.motion.PredictionSmoothingSystem;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.RenderTransformSystem;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MissingStageTest {
    private final Studio studio = new Studio();
    private final World world = studio.world;
    private final Transforms transforms = studio.transforms;
    private final long body = world.create(Interpolated.TYPE);
    private final long child = studio.childBox(body);

    private float drawnZ(long entity) {
        return transforms.renderMatrix(entity, new Matrix4x3f()).m32();
    }

    private float listedZ() {
        assertThat(studio.draw()).containsExactly(child);
        return studio.list().matrices().get(11);
    }

    private void interpolate() {
        studio.chain.transform().resolve(world);
        studio.chain.motion().interpolation().resolve(world, 1);
    }

    private void resolvePlainly() {
        studio.chain.transform().resolve(world);
        new RenderTransformSystem().resolve(world);
    }

    private void giveRenderPose(long entity, float z) {
        world.add(entity, RenderTransform.POSE);
        world.write(entity, RenderTransform.POSE).setPosition(world.rowOf(entity), 0, 0, z);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 10_000})
    void aLoopWithOnlyTheTransformPassKeepsRenderMatricesAtTheWorldMatrices(int count) {
        long[] bodies = LongStream.range(0, count)
                .map(i -> world.create(Interpolated.TYPE))
                .toArray();
        try (EngineLoop loop = EngineLoop.builder()
                .world(world)
                .workers(1)
                .add(new TransformSystem())
                .build()) {
            for (int stride = 1; stride <= 3; stride++) {
                for (int i = 0; i < count; i += stride) {
                    transforms.setPosition(bodies[i], 0, 0, i + stride);
                }
                loop.tick(Studio.TICK);
                for (long each : bodies) {
                    assertThat(drawnZ(each))
                            .isEqualTo(transforms
                                    .worldMatrix(each, new Matrix4x3f())
                                    .m32());
                }
                assertThat(drawnZ(bodies[0])).isEqualTo(stride);
            }
        }
    }

    @Test
    void theStagesWithNoRenderPassDrawABodyAndAPosedEntityWhereTheyAre() {
        world.add(child, RenderTransform.POSE);
        transforms.setPosition(child, 0, 0, -1);
        for (int z = -10; z >= -30; z -= 10) {
            transforms.setPosition(body, 0, 0, z);
            assertThat(listedZ()).isEqualTo(z - 1);
        }
    }

    @Test
    void aRenderPassWithoutInterpolationDrawsABodyAtItsLocalPoseUntilInterpolationTakesOver() {
        for (int z = -10; z >= -20; z -= 10) {
            transforms.setPosition(body, 0, 0, z);
            resolvePlainly();
            assertThat(listedZ()).isEqualTo(z);
        }
        studio.chain.motion().beforeStep().record(world);
        transforms.setPosition(body, 0, 0, -40);
        studio.chain.motion().afterStep().record(world);
        studio.chain.transform().resolve(world);
        studio.chain.motion().interpolation().resolve(world, 0.5f);
        assertThat(listedZ()).isEqualTo(-30);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBodyThatMovesAfterInterpolationHasStoppedIsDrawnWhereItIs(boolean plainRenderPass) {
        transforms.setPosition(body, 0, 0, -10);
        interpolate();
        assertThat(listedZ()).isEqualTo(-10);

        transforms.setPosition(body, 0, 0, -7);
        if (plainRenderPass) {
            resolvePlainly();
        }
        assertThat(listedZ()).isEqualTo(-7);
        assertThat(drawnZ(body)).isEqualTo(-7);

        interpolate();
        assertThat(listedZ()).isEqualTo(-7);
    }

    @Test
    void aBodyThatIsCreatedAfterInterpolationIsDrawnAtItsPoseByAPlainRenderPass() {
        interpolate();
        long late = world.create(Interpolated.TYPE);
        transforms.setPosition(late, 0, 0, 9);
        resolvePlainly();
        assertThat(drawnZ(late)).isEqualTo(9);
    }

    @Test
    void aBodysRenderPoseThatAProgramOnceSetLapsesWithTheBlendThatOverwroteIt() {
        giveRenderPose(body, -77);
        interpolate();
        transforms.setPosition(body, 0, 0, 9);
        resolvePlainly();
        assertThat(drawnZ(body)).isEqualTo(9);
    }

    @Test
    void aPlainRenderPassAfterInterpolationKeepsTheBlend() {
        transforms.setPosition(body, 0, 0, -20);
        studio.chain.motion().beforeStep().record(world);
        transforms.setPosition(body, 0, 0, -40);
        studio.chain.motion().afterStep().record(world);
        studio.chain.transform().resolve(world);
        studio.chain.motion().interpolation().resolve(world, 0.5f);

        transforms.setPosition(child, 0, 0, -1);
        resolvePlainly();

        assertThat(listedZ()).isEqualTo(-31);
    }

    @Test
    void noRenderPassIsNeededWhileOnlyOrdinaryEntitiesMove() {
        transforms.setPosition(body, 0, 0, -10);
        interpolate();
        assertThat(listedZ()).isEqualTo(-10);
        transforms.setPosition(studio.camera, 0, 0, 1);
        assertThat(listedZ()).isEqualTo(-10);

        transforms.setPosition(body, 0, 0, -20);
        studio.chain.transform().resolve(world);
        world.remove(body, Interpolated.TYPE);
        assertThat(listedZ()).isEqualTo(-20);
    }

    @Test
    void aBodyThatIsMovedAndResolvedBetweenTheStagesIsDrawnThereAtOnce() {
        TransformSystem again = new TransformSystem();
        var late = Studio.system(
                Phase.PRE_RENDER,
                SystemAccess.builder().write(LocalTransform.TYPE).include(again.access()),
                context -> {
                    transforms.setPosition(body, 0, 0, drawnZ(body) - 10);
                    again.resolve(world);
                });
        studio.builder.workers(0).add(late);
        studio.builder.order(studio.chain.motion().interpolation(), late).order(late, studio.chain.bounds());
        try (EngineLoop loop = studio.builder.build()) {
            for (int tick = 0; tick < 4; tick++) {
                loop.tick(Studio.TICK);
                assertThat(drawnZ(child)).isEqualTo(-10 * (tick + 1));
            }
        }
    }

    @Test
    void aBodyThatIsCopiedAfterInterpolationIsDrawnAtItsPoseByAPlainRenderPass() {
        World prefabs = new World();
        long prefab = prefabs.create(Interpolated.TYPE);
        Transforms.of(prefabs).setPosition(prefab, 0, 0, -40);
        interpolate();

        long copy = Hierarchy.of(world).instantiate(prefabs, prefab);
        resolvePlainly();
        assertThat(drawnZ(copy)).isEqualTo(-40);
    }

    @Test
    void aWorldsOnlyBodyMayBeSpawnedBetweenTheStages() {
        interpolate();
        studio.draw();
        world.destroy(body);
        long[] spawned = {Entity.NONE};
        var late = EngineSystem.of("Spawn", Phase.PRE_RENDER, SystemAccess.EXCLUSIVE, (context, dependency) -> {
            if (spawned[0] == Entity.NONE) {
                long parent = world.create(Interpolated.TYPE);
                transforms.setPosition(parent, 0, 0, -9);
                spawned[0] = studio.childBox(parent);
                new TransformSystem().resolve(world);
            }
            return dependency;
        });
        studio.builder.workers(0).add(late);
        studio.builder.order(studio.chain.motion().interpolation(), late).order(late, studio.chain.bounds());
        try (EngineLoop loop = studio.builder.build()) {
            loop.tick(Studio.TICK);
            loop.tick(Studio.TICK);
        }
        assertThat(drawnZ(spawned[0])).isEqualTo(-9);
    }

    @Test
    void anEntityThatBecomesABodyIsNoLongerDrawnAtItsOwnRenderPose() {
        transforms.setPosition(child, 0, 0, -10);
        giveRenderPose(child, -77);
        resolvePlainly();
        assertThat(drawnZ(child)).isEqualTo(-77);

        world.add(child, Interpolated.TYPE);
        resolvePlainly();
        assertThat(drawnZ(child)).isEqualTo(-10);
    }

    static Stream<SystemAccess> accessOfOtherStages() {
        return Stream.of(
                SystemAccess.NONE,
                PoseSnapshotSystem.afterStep().access(),
                new PredictionSmoothingSystem().access(),
                new TransformSystem().access());
    }

    @ParameterizedTest
    @MethodSource("accessOfOtherStages")
    void aRenderPassThatIsRefusedAccessLeavesRenderMatricesToTheTransformPass(SystemAccess declared) {
        new TransformSystem().resolve(world);
        runRefused(declared, () -> new RenderTransformSystem().resolve(world));

        transforms.setPosition(body, 0, 0, -10);
        new TransformSystem().resolve(world);
        assertThat(drawnZ(child)).isEqualTo(-10);
    }

    @ParameterizedTest
    @MethodSource("accessOfOtherStages")
    void anInterpolationThatIsRefusedAccessLeavesBodiesToThePlainRenderPass(SystemAccess declared) {
        resolvePlainly();
        runRefused(declared, () -> studio.chain.motion().interpolation().resolve(world, 1));

        transforms.setPosition(body, 0, 0, -10);
        resolvePlainly();
        assertThat(listedZ()).isEqualTo(-10);
    }

    @Test
    void boundsCheckAccessEvenWithNothingToBound() {
        world.destroy(child);
        interpolate();
        runRefused(SystemAccess.NONE, () -> studio.chain.bounds().resolve(world));
    }

    static Stream<StageSystem> stages() {
        return Stream.of(
                new TransformSystem(),
                new RenderTransformSystem(),
                new BoundsSystem(),
                new CullingSystem(),
                new InstanceSystem());
    }

    @ParameterizedTest
    @MethodSource("stages")
    void aSystemThatIncludesAStagesAccessMayRunIt(StageSystem stage) {
        studio.draw();
        runRefused(SystemAccess.NONE, () -> stage.resolve(world));
        var declared = Studio.system(
                Phase.PRE_RENDER, SystemAccess.builder().include(stage.access()), context -> stage.resolve(world));
        try (EngineLoop loop =
                EngineLoop.builder().world(world).workers(0).add(declared).build()) {
            assertThatCode(() -> loop.tick(0)).doesNotThrowAnyException();
        }
    }

    @Test
    void aSystemThatRunsThePassUndeclaredIsToldToIncludeItsAccess() {
        var undeclared = Studio.system(
                Phase.UPDATE,
                SystemAccess.builder(),
                context -> studio.chain.transform().resolve(world));
        try (EngineLoop loop =
                EngineLoop.builder().world(world).workers(0).add(undeclared).build()) {
            assertThatThrownBy(() -> loop.tick(0))
                    .cause()
                    .hasMessageContaining("include()")
                    .hasMessageNotContaining("write()");
        }
    }

    /** Runs a call from a system that declares too little. */
    private void runRefused(SystemAccess declared, Runnable call) {
        var undeclared =
                Studio.system(Phase.PRE_RENDER, SystemAccess.builder().include(declared), context -> call.run());
        try (EngineLoop loop =
                EngineLoop.builder().world(world).workers(0).add(undeclared).build()) {
            assertThatThrownBy(() -> loop.tick(0)).cause().hasMessageContaining("declare");
        }
    }
}
