package dev.orrery.spatial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.loop.EngineLoop;
import dev.orrery.render.DepthRange;
import dev.orrery.render.RenderChain;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CameraRayTest extends Arena {
    private final long camera = cameras.create();
    private final Vector3f origin = new Vector3f();
    private final Vector3f direction = new Vector3f();

    @ParameterizedTest
    @EnumSource(DepthRange.class)
    void thePixelOfAPointPicksItUnderEveryProjection(DepthRange range) {
        transforms.setPosition(camera, 40, -7, 12);
        transforms.setRotation(camera, new Quaternionf().rotationXYZ(0.4f, 2, -0.3f));
        transforms.setScale(camera, -1, 1, 1);
        long target = inView(3, 2, -20);
        long beside = inView(-4, 2, -20);
        inView(-3, -2, 20);
        inView(3, 2, 20);
        RenderChain.install(builder);
        try (EngineLoop loop = builder.build()) {
            loop.tick(STEP);
            cameras.setPerspective(camera, 1, 2, 1, 100, range);
            check(target, beside, 100);
            Matrix4f offCenter =
                    cameras.projection(camera, new Matrix4f()).m20(0.3f).m21(-0.2f);
            cameras.setProjection(camera, offCenter, range);
            check(target, beside, 100);
            cameras.setPerspective(camera, 1, 2, 1, Float.POSITIVE_INFINITY, range);
            check(target, beside, Float.POSITIVE_INFINITY);
            cameras.setOrthographic(camera, 30, 15, 1, 100, range);
            check(target, beside, 100);
        }
    }

    private long inView(float x, float y, float z) {
        long entity = box(x, y, z);
        hierarchy.setParent(entity, camera);
        return entity;
    }

    private void check(long target, long beside, float far) {
        Vector3f clip = cameras.projection(camera, new Matrix4f()).transformProject(new Vector3f(3, 2, -20));
        float x = 400 * (1 + clip.x);
        float y = 200 * (1 - clip.y);
        float length = cameras.ray(camera, x, y, 800, 400, origin, direction);

        Matrix4x3f view = transforms.renderMatrix(camera, new Matrix4x3f()).invert();
        Vector3f start = view.transformPosition(origin, new Vector3f());
        Vector3f along = view.transformDirection(direction, new Vector3f());
        assertThat(start.z).isCloseTo(-1, within(1e-4f));
        assertThat(along.distance(new Vector3f(3, 2, -20).sub(start).normalize()))
                .isLessThan(1e-5f);
        assertThat(start.z + length * along.z).isCloseTo(-far, within(0.01f));

        SpatialQueries drawn = SpatialQueries.drawn(world);
        drawn.raycastAll(origin, direction, length, -1, hits);
        assertThat(entities(hits)).containsExactly(target);
        drawn.overlapFrustum(cameras.frustum(camera, x, y, x, y, 800, 400, new Matrix4d()), -1, hits);
        assertThat(entities(hits)).containsExactly(target);
        drawn.overlapFrustum(cameras.frustum(camera, x + 5, y - 5, 0, y + 5, 800, 400, new Matrix4d()), -1, hits);
        assertThat(entities(hits)).containsExactly(target, beside);
        drawn.overlapFrustum(cameras.frustum(camera, 0, y + 60, 800, 400, 800, 400, new Matrix4d()), -1, hits);
        assertThat(entities(hits)).isEmpty();
    }

    @Test
    void aGivenViewCountsInPlaceOfTheEntitysMatrix() {
        cameras.setView(camera, new Matrix4x3f().lookAt(5, 0, 0, 9, 0, 0, 0, 1, 0));
        cameras.ray(camera, 1, 1, 2, 2, origin, direction);
        assertThat(origin.distance(5.1f, 0, 0)).isLessThan(1e-5f);
        assertThat(direction.distance(1, 0, 0)).isLessThan(1e-6f);
    }

    @Test
    void badPixelsAndACameraWithNoPictureAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> cameras.ray(camera, Float.NaN, 1, 2, 2, origin, direction));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> cameras.frustum(camera, 0, 0, 1, 1, 0, 2, new Matrix4d()));
        transforms.setScale(camera, 0, 1, 1);
        resolved();
        assertThatIllegalStateException().isThrownBy(() -> cameras.ray(camera, 1, 1, 2, 2, origin, direction));
    }
}
