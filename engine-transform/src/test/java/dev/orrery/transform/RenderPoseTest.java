package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RenderPoseTest extends SceneFixture {
    private final RenderTransformSystem renderPass = new RenderTransformSystem();

    private void drawAt(long entity, float x) {
        world.add(entity, RenderTransform.POSE);
        world.write(entity, RenderTransform.POSE).setPosition(world.rowOf(entity), x, 0, 0);
    }

    private float drawnX(long entity) {
        resolve();
        renderPass.resolve(world);
        return transforms.renderMatrix(entity, new Matrix4x3f()).m30();
    }

    @Test
    void descendantsAndComputedTransformsFollowARenderPoseWhileGameplaySeesTheLocalOne() {
        long body = root(10);
        long child = child(body, 1);
        long follower = root(0);
        long bystander = root(7);
        computed.set(follower, FOLLOW, child);
        drawAt(body, 5);
        assertThat(drawnX(follower)).isEqualTo(6);
        assertThat(renderPass.resolvedCount()).isEqualTo(3);
        assertThat(x(follower)).isEqualTo(11);
        assertThat(drawnX(bystander)).isEqualTo(7);
        assertThat(renderPass.resolvedCount()).isZero();
    }

    @Test
    void aRenderPoseStartsAsTheLocalPoseWhetherOrNotAServiceExists() {
        for (World each : List.of(world, new World())) {
            long entity = each.create(LocalTransform.TYPE);
            each.write(entity, LocalTransform.TYPE).setPosition(each.rowOf(entity), 5, 0, 0);
            each.add(entity, RenderTransform.POSE);
            assertThat(each.read(entity, RenderTransform.POSE).position(each.rowOf(entity), new Vector3f()))
                    .isEqualTo(new Vector3f(5, 0, 0));
            pass.resolve(each);
            renderPass.resolve(each);
            assertThat(Transforms.of(each).renderMatrix(entity, new Matrix4x3f()))
                    .isEqualTo(new Matrix4x3f().translation(5, 0, 0));
        }
    }

    @Test
    void aRenderPoseFollowsTheLocalPoseUntilItIsSetAndThenReplacesIt() {
        long entity = world.create(RenderTransform.POSE);
        transforms.setPosition(entity, 5, 0, 0);
        assertThat(drawnX(entity)).isEqualTo(5);

        drawAt(entity, 1);
        transforms.setPosition(entity, 6, 0, 0);
        assertThat(drawnX(entity)).isEqualTo(1);
    }

    @Test
    void settingOnePartOfARenderPoseLeavesTheOthersToTheLocalPose() {
        long entity = root(5);
        drawAt(entity, 1);
        transforms.setScale(entity, 2, 2, 2);
        assertThat(drawnX(entity)).isEqualTo(1);
        assertThat(transforms.renderMatrix(entity, new Matrix4x3f()).m00()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoopRunsARenderPassAfterATransformPassHoweverItWasPutTogether(boolean passIsAdded) {
        long entity = root(0);
        long plain = root(5);
        drawAt(entity, 100);
        SystemAccess feedsBack = SystemAccess.builder()
                .read(RenderTransform.TYPE)
                .write(LocalTransform.TYPE)
                .build();
        EngineLoop.Builder builder =
                EngineLoop.builder().world(world).workers(0).add(renderPass);
        builder.add(system(Phase.PRE_RENDER, feedsBack, context -> transforms.setPosition(entity, 2, 0, 0)));
        try (EngineLoop loop = builder.add(passIsAdded ? pass : new TransformSystem(Phase.FIXED_UPDATE))
                .build()) {
            loop.tick(0);
            loop.tick(0);
        }
        assertThat(transforms.renderMatrix(entity, new Matrix4x3f()).m30()).isEqualTo(100);
        assertThat(transforms.renderMatrix(plain, new Matrix4x3f()).m30()).isEqualTo(5);
    }

    @Test
    void anExplicitOrderMayPutAPassAfterTheRenderPass() {
        TransformSystem late = new TransformSystem();
        EngineLoop.Builder builder = EngineLoop.builder()
                .world(world)
                .workers(0)
                .add(late)
                .add(renderPass)
                .add(pass);
        try (EngineLoop loop = builder.order(renderPass, late).build()) {
            assertThat(loop.schedule().systems(Phase.PRE_RENDER)).hasSize(4).endsWith(pass, renderPass, late);
        }
    }

    @Test
    void aCopyIsDrawnWhereItsOriginalIs() {
        long original = root(10);
        drawAt(original, 7);
        assertThat(drawnX(hierarchy.duplicate(original))).isEqualTo(7);

        World other = new World();
        long copy = Hierarchy.of(other).instantiate(world, original);
        pass.resolve(other);
        renderPass.resolve(other);
        assertThat(Transforms.of(other).renderMatrix(copy, new Matrix4x3f()).m30())
                .isEqualTo(7);
    }

    @Test
    void dependentsWithRenderPosesOfTheirOwnNoticeWhenTheirSourceLosesOne() {
        long body = root(10);
        long child = child(body, 1);
        long follower = root(0);
        computed.set(follower, FOLLOW, body);
        drawAt(body, 5);
        drawAt(child, 2);
        drawAt(follower, 0);
        assertThat(drawnX(child)).isEqualTo(7);
        world.remove(body, RenderTransform.POSE);
        assertThat(drawnX(child)).isEqualTo(12);
        assertThat(drawnX(follower)).isEqualTo(10);
    }

    @Test
    void aReaderOfRenderMatricesHearsOfBothKindsOfMove() {
        long body = root(10);
        long plain = root(1);
        root(2);
        drawAt(body, 5);
        drawnX(body);
        Query changes = world.query().changed(RenderTransform.TYPE).build();
        changes.forEach((chunk, rows) -> {});

        drawAt(body, 6);
        transforms.setPosition(plain, 3, 0, 0);
        drawnX(body);
        List<Float> seen = new ArrayList<>();
        changes.forEach((chunk, rows) -> {
            for (int row = rows.first(); row >= 0; row = rows.next(row)) {
                seen.add(chunk.read(RenderTransform.TYPE)
                        .get(row, new Matrix4x3f())
                        .m30());
            }
        });
        assertThat(seen).containsExactlyInAnyOrder(6f, 3f);
    }
}
