package dev.orrery.motion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.World;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.RenderTransformSystem;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import org.joml.Matrix4x3f;
import org.junit.jupiter.api.Test;

class FormerBodyTest {
    private static final ComponentType<Column> SHAKE =
            ComponentType.tag("Shake").requiring(RenderTransform.POSE);

    private final World world = new World();

    private long bodyAt(float z) {
        long body = world.create(Interpolated.TYPE);
        world.write(body, LocalTransform.TYPE).setPosition(world.rowOf(body), 0, 0, z);
        return body;
    }

    private float drawnZ(long entity) {
        new TransformSystem().resolve(world);
        new RenderTransformSystem().resolve(world);
        return Transforms.of(world).renderMatrix(entity, new Matrix4x3f()).m32();
    }

    private void setRenderPose(long entity, float z) {
        world.write(entity, RenderTransform.POSE).setPosition(world.rowOf(entity), 0, 0, z);
    }

    @Test
    void itLosesItsRenderPoseWithNoMotionSystemAndCanHaveOneOfItsOwn() {
        long body = bodyAt(-10);
        long child = world.create(LocalTransform.TYPE);
        Hierarchy.of(world).setParent(child, body);
        assertThat(drawnZ(child)).isEqualTo(-10);
        world.remove(body, Interpolated.TYPE);
        assertThat(drawnZ(child)).isEqualTo(-10);
        assertThat(world.has(body, RenderTransform.POSE)).isFalse();

        world.add(body, RenderTransform.POSE);
        setRenderPose(body, -77);
        assertThat(drawnZ(child)).isEqualTo(-77);
        new PhysicsInterpolationSystem().resolve(world, 1);
        assertThat(drawnZ(child)).isEqualTo(-77);
    }

    @Test
    void oneThatWasFlushedBeforeAnyServiceExistedIsDrawnAtItsLocalPose() {
        long body = bodyAt(-5);
        world.remove(body, Interpolated.TYPE);
        world.flush();

        assertThat(drawnZ(body)).isEqualTo(-5);
        assertThat(world.has(body, RenderTransform.POSE)).isFalse();
    }

    @Test
    void itKeepsARenderPoseThatAnotherComponentRequiresAndThatStartsAtItsLocalPose() {
        long shaken = bodyAt(-5);
        long other = bodyAt(-6);
        world.add(shaken, SHAKE);
        assertThat(drawnZ(shaken)).isEqualTo(-5);

        world.remove(shaken, Interpolated.TYPE);
        world.remove(other, Interpolated.TYPE);
        assertThat(drawnZ(shaken)).isEqualTo(-5);
        assertThat(world.has(other, RenderTransform.POSE)).isFalse();

        setRenderPose(shaken, -77);
        bodyAt(0);
        assertThat(drawnZ(shaken)).isEqualTo(-77);
    }

    @Test
    void whatARemoveHookOfTheRenderPoseThrowsComesOutOfTheRemoval() {
        long body = bodyAt(-5);
        assertThat(drawnZ(body)).isEqualTo(-5);
        world.onRemove(RenderTransform.POSE, entity -> {
            throw new IllegalArgumentException("from the hook");
        });

        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.remove(body, Interpolated.TYPE))
                .withMessage("from the hook");
        assertThat(drawnZ(body)).isEqualTo(-5);

        world.add(body, RenderTransform.POSE);
        setRenderPose(body, -77);
        assertThat(drawnZ(body)).isEqualTo(-77);
    }
}
