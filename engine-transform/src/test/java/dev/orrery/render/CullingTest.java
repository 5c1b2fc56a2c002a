package dev.orrery.render;

import static dev.orrery.render.Studio.RIGHT_ANGLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.ComponentType;
import dev.orrery.transform.RenderTransform;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CullingTest {
    private final Studio studio = new Studio();
    private final Cameras cameras = studio.cameras;
    private final long camera = studio.camera;

    @ParameterizedTest
    @ValueSource(floats = {100, -13})
    void aScaledBoxThatJustTouchesTheFrustumIsVisibleAndOneJustOutsideIsNot(float scale) {
        float half = Math.abs(scale);
        // The right plane is x = -z, and the box's far left edge lies in it.
        float x = 2 * half + 50;
        long touching = studio.box(0, x, 0, -50);
        long outside = studio.box(0, x + 0.01f, 0, -50);
        studio.transforms.setScale(touching, scale, scale, scale);
        studio.transforms.setScale(outside, scale, scale, scale);
        cameras.setPerspective(camera, RIGHT_ANGLE, 1, 1, 1000, DepthRange.NEGATIVE_ONE_TO_ONE);

        assertThat(studio.draw()).containsExactly(touching);
    }

    @Test
    void aShearedBoxThatJustTouchesTheFrustumIsVisibleAndOneJustOutsideIsNot() {
        float reach = (float) (2 * Math.sqrt(2));
        long touching = shearedBox(51 + reach);
        shearedBox(51.01f + reach);

        assertThat(studio.draw()).containsExactly(touching);
    }

    private long shearedBox(float x) {
        long parent = studio.transforms.create();
        studio.transforms.setPosition(parent, x, 0, -50);
        studio.transforms.setScale(parent, 2, 1, 1);
        long child = studio.childBox(parent);
        studio.transforms.setRotation(child, new Quaternionf().rotationZ(RIGHT_ANGLE / 2));
        return child;
    }

    @ParameterizedTest
    @EnumSource
    void whatIsInViewIsVisibleUnderEveryDepthRangeAndAnInfiniteFarPlane(DepthRange range) {
        long atNear = studio.box(0, 0, 0, 0);
        long middle = studio.box(0, 0, 0, -50);
        long atFar = studio.box(0, 0, 0, -101);
        long beyond = studio.box(0, 0, 0, -101.1f);
        long remote = studio.box(0, 0, 0, -1e30f);
        studio.box(0, 0, 0, 0.1f);
        studio.box(0, 0, 0, 1e30f);
        studio.box(0, 0, 60, -50);

        cameras.setPerspective(camera, RIGHT_ANGLE, 1, 1, 100, range);
        assertThat(studio.draw()).containsExactly(atNear, middle, atFar);
        assertDepths(range, 1, 100);

        cameras.setPerspective(camera, RIGHT_ANGLE, 1, 1, Float.POSITIVE_INFINITY, range);
        assertThat(studio.draw()).containsExactly(atNear, middle, atFar, beyond, remote);
        assertDepths(range, 1, 1e9f);

        cameras.setOrthographic(camera, 10, 10, 1, 100, range);
        assertThat(studio.draw()).containsExactly(atNear, middle, atFar);
        assertDepths(range, 1, 100);
    }

    private void assertDepths(DepthRange range, float near, float far) {
        float[] expected = switch (range) {
            case NEGATIVE_ONE_TO_ONE -> new float[] {-1, 1};
            case ZERO_TO_ONE -> new float[] {0, 1};
            case ONE_TO_NEGATIVE_ONE -> new float[] {1, -1};
            case ONE_TO_ZERO -> new float[] {1, 0};
        };
        Matrix4f projection = studio.list().projection(new Matrix4f());
        float[] depths = {
            projection.transformProject(new Vector3f(0, 0, -near)).z,
            projection.transformProject(new Vector3f(0, 0, -far)).z
        };
        assertThat(depths).containsExactly(expected, within(1e-5f));
    }

    @Test
    void projectionsAreTheOnesThatJomlBuilds() {
        cameras.setPerspective(camera, 1, 1.5f, 0.5f, 80, DepthRange.NEGATIVE_ONE_TO_ONE);
        assertThat(cameras.projection(camera, new Matrix4f()).get(new float[16]))
                .containsExactly(
                        new Matrix4f().setPerspective(1, 1.5f, 0.5f, 80).get(new float[16]), within(1e-6f));

        cameras.setOrthographic(camera, 8, 6, -2, 30, DepthRange.ZERO_TO_ONE);
        assertThat(cameras.projection(camera, new Matrix4f()).get(new float[16]))
                .containsExactly(
                        new Matrix4f().setOrthoSymmetric(8, 6, -2, 30, true).get(new float[16]), within(1e-6f));
    }

    @Test
    void anOffCentreProjectionOfOnesOwnIsCulledAsGiven() {
        studio.box(0, 0, 0, -10);
        long aside = studio.box(0, 15, 0, -10);
        cameras.setProjection(camera, new Matrix4f().setFrustum(1, 2, -1, 1, 1, 50), DepthRange.NEGATIVE_ONE_TO_ONE);

        assertThat(studio.draw()).containsExactly(aside);
    }

    @Test
    void aGivenViewMatrixReplacesTheCamerasOwnUntilItIsCleared() {
        long ahead = studio.box(0, 0, 0, -10);
        long aside = studio.box(0, 500, 0, 0);

        cameras.setView(camera, new Matrix4x3f().lookAt(480, 0, 0, 500, 0, 0, 0, 1, 0));
        assertThat(studio.draw()).containsExactly(aside);
        assertThat(studio.list().distance(0)).isEqualTo(20);
        assertThat(studio.list().cameraPosition(new Vector3f()).distance(480, 0, 0))
                .isZero();

        cameras.clearView(camera);
        assertThat(studio.draw()).containsExactly(ahead);
    }

    @Test
    void camerasAndBoundsFollowRenderMatricesRatherThanWorldMatrices() {
        long box = studio.box(0, 0, 0, 0);
        for (long entity : new long[] {box, camera}) {
            studio.world.add(entity, RenderTransform.POSE);
            studio.world
                    .write(entity, RenderTransform.POSE)
                    .setPosition(studio.world.rowOf(entity), 700, 0, entity == box ? -30 : 0);
        }
        studio.chain.transform().resolve(studio.world);
        studio.chain.motion().interpolation().resolve(studio.world, 0);

        assertThat(studio.draw()).containsExactly(box);
        assertThat(studio.list().distance(0)).isEqualTo(30);
        assertThat(studio.list().matrices().get(9)).isEqualTo(700);
    }

    @Test
    void aCameraWithZeroScaleSeesNothingUntilItHasAScaleAgain() {
        long box = studio.box(0, 0, 0, -10);
        studio.draw();

        studio.transforms.setScale(camera, 1, 0, 1);
        assertThat(studio.draw()).isEmpty();
        assertThat(studio.list().view(new Matrix4x3f()).isFinite()).isTrue();

        studio.transforms.setScale(camera, 1, 1, 1);
        assertThat(studio.draw()).containsExactly(box);
    }

    @Test
    void eachCameraSeesTheEntitiesThatShareALayerWithIt() {
        long plain = studio.box(0, 0, 0, -10);
        long top = studio.box(0, 0, 0, -10);
        long both = studio.box(0, 0, 0, -10);
        studio.renderables.setLayers(top, 1 << 31);
        studio.renderables.setLayers(both, 1 << 31 | 1);
        studio.renderables.setLayers(studio.box(0, 0, 0, -10), 0);
        long second = cameras.create();
        cameras.setLayers(second, 1 << 31);

        assertThat(studio.draw()).containsExactly(plain, top, both);
        assertThat(Studio.entities(cameras.drawList(second))).containsExactly(top, both);

        cameras.setLayers(camera, 0);
        assertThat(studio.draw()).isEmpty();
        assertThat(studio.list().batchCount()).isZero();
    }

    @Test
    void boundsThatFloatsCannotHoldAreKeptAndSpoilNoNeighbour() {
        long sky = studio.box(0, 0, 0, 1000);
        float most = Float.MAX_VALUE;
        studio.renderables.setBounds(sky, -most, -most, -most, most, most, most);
        long parent = studio.transforms.create();
        studio.transforms.setScale(parent, 1e30f, 1e30f, 1e30f);
        long behind = studio.childBox(parent);
        studio.transforms.setPosition(behind, 0, 0, 5);
        long flat = studio.box(0, 0, 0, -10);
        studio.transforms.setScale(flat, 0, 0, 0);

        assertThat(studio.draw()).containsExactlyInAnyOrder(sky, flat);
        assertThat(cameras.visibility(camera).distance(sky)).isEqualTo(1000);
    }

    @Test
    void aMatrixThatOverflowsIsNotDrawnUntilItIsFiniteAgain() {
        long parent = studio.box(0, 0, 0, -10);
        long child = studio.childBox(parent);
        studio.transforms.setScale(parent, 1e20f, 1e20f, 1e20f);
        studio.transforms.setScale(child, 1e20f, 1e20f, 1e20f);

        assertThat(studio.draw()).containsExactly(parent);
        assertThat(cameras.visibility(camera).contains(child)).isFalse();

        studio.transforms.setScale(parent, 1e-20f, 1e-20f, 1e-20f);
        assertThat(studio.draw()).containsExactly(parent, child);
    }

    @Test
    void underAnOrthographicCameraDistanceIsDepthAndNegativeBehindTheEye() {
        long near = studio.box(0, 10.4f, 0, -1);
        studio.box(0, 10, 0, -2.5f);
        studio.box(0, 3, 0, 4);
        studio.transforms.setScale(camera, 2, 2, 2);
        for (DepthRange range : DepthRange.values()) {
            cameras.setOrthographic(camera, 50, 50, -10, 10, range);
            studio.draw();

            assertThat(IntStream.range(0, 3).mapToObj(studio.list()::distance)).containsExactly(1f, 2.5f, -4f);
            assertThat(cameras.visibility(camera).distance(near)).isEqualTo(1);
        }

        cameras.setProjection(
                camera, new Matrix4f().setOrthoSymmetricLH(50, 50, -10, 10), DepthRange.NEGATIVE_ONE_TO_ONE);
        studio.draw();
        assertThat(IntStream.range(0, 3).mapToObj(studio.list()::distance)).containsExactly(-1f, -2.5f, 4f);
    }

    @Test
    void onlyWhatMovedOrWasEditedHasItsBoundsComputed() {
        long[] boxes = studio.boxes(100, 0, 0, -50);
        long child = studio.childBox(boxes[7]);
        studio.draw();
        assertThat(studio.chain.bounds().resolvedCount()).isEqualTo(101);

        studio.transforms.setPosition(boxes[7], 3, 0, -50);
        studio.renderables.setBounds(boxes[90], 0, 0, 0, 2, 4, 6);
        studio.transforms.setPosition(camera, 1, 0, 0);
        studio.draw();

        assertThat(studio.chain.bounds().resolvedCount()).isEqualTo(3);
        Vector3f center = new Vector3f();
        Vector3f half = new Vector3f();
        studio.renderables.worldBoundsCenter(child, center);
        studio.renderables.worldBoundsHalfSize(child, half);
        assertThat(center).isEqualTo(new Vector3f(3, 0, -50));
        studio.renderables.worldBoundsCenter(boxes[90], center);
        studio.renderables.worldBoundsHalfSize(boxes[90], half);
        assertThat(center).isEqualTo(new Vector3f(1, 2, -47));
        assertThat(half.distance(1, 2, 3)).isLessThan(1e-4f);
    }

    @Test
    void anUnchangedRowThatMovesIntoAChunkOutOfViewStaysVisible() {
        long seen = studio.box(0, 0, 0, -10);
        long unseen = studio.box(0, 0, 0, 50);
        ComponentType<?> tag = ComponentType.tag("Tag");
        studio.world.add(unseen, tag);
        studio.draw();

        studio.world.add(seen, tag);

        assertThat(studio.draw()).containsExactly(seen);
        assertThat(studio.chain.bounds().resolvedCount()).isZero();
    }

    @Test
    void boundsAreSetFromCornersByEntityByRowAndByCommand() {
        long[] boxes = studio.boxes(3, 0, 0, -10);
        Vector3f min = new Vector3f(1, 2, 3);
        Vector3f max = new Vector3f(4, 5, 6);
        studio.renderables.setBounds(boxes[0], min, max);
        studio.world.write(boxes[1], Renderable.TYPE).setBounds(studio.world.rowOf(boxes[1]), min, max);
        CommandBuffer commands = studio.world.newCommandBuffer();
        RenderCommands.setBounds(commands, boxes[2], min, max);
        commands.playback();
        studio.draw();

        Vector3f dest = new Vector3f();
        for (long box : boxes) {
            assertThatIllegalArgumentException().isThrownBy(() -> studio.renderables.setBounds(box, max, min));
            assertThat(studio.renderables.boundsMin(box, dest)).isSameAs(dest).isEqualTo(min);
            assertThat(studio.renderables.boundsMax(box, dest)).isSameAs(dest).isEqualTo(max);
            assertThat(studio.renderables.worldBoundsCenter(box, dest))
                    .isSameAs(dest)
                    .isEqualTo(new Vector3f(2.5f, 3.5f, -5.5f));
            assertThat(studio.renderables.worldBoundsHalfSize(box, dest).distance(1.5f, 1.5f, 1.5f))
                    .isLessThan(1e-4f);
        }
    }
}
