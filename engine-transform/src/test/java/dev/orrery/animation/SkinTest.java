package dev.orrery.animation;

import static dev.orrery.animation.Puppet.floats;
import static dev.orrery.animation.Puppet.slide;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.WorldSnapshot;
import dev.orrery.loop.EngineLoop;
import dev.orrery.render.DepthRange;
import dev.orrery.render.Renderable;
import dev.orrery.render.Renderables;
import dev.orrery.transform.Disabling;
import dev.orrery.transform.RenderTransform;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SkinTest {
    private static final long TICK = 125_000_000;
    private static final List<Matrix4x3d> INVERSE_BINDS = List.of(
            new Matrix4x3d().translate(0, -2, 0),
            new Matrix4x3d().rotateZ(Math.PI / 2).translate(0, -3, 0));

    private final Puppet p = new Puppet(
            new RandomClip("dance", 2).clip, slide("reach", "arm", 1, -40).build());
    private final Stagehand s = new Stagehand(p);
    private final EngineLoop loop = s.builder.workers(0).build();

    @AfterEach
    void close() {
        loop.close();
    }

    private Matrix4x3d palette(long mesh, int joint) {
        double[] m = new double[12];
        for (int i = 0; i < m.length; i++) {
            m[i] = s.skins.palette().get(12 * (s.skins.paletteOffset(mesh) + joint) + i);
        }
        return new Matrix4x3d().set(m).assume(0);
    }

    private Matrix4x3d render(long entity) {
        return new Matrix4x3d().set(p.transforms.renderMatrix(entity, new Matrix4x3f()));
    }

    private void assertCurrent(long mesh) {
        Vector3f centre = Renderables.of(p.world).worldBoundsCenter(mesh, new Vector3f());
        Vector3f half = Renderables.of(p.world).worldBoundsHalfSize(mesh, new Vector3f());
        for (int joint = 0; joint < 2; joint++) {
            long bone = s.skins.joint(mesh, joint);
            Matrix4x3d expected = p.world.isAlive(bone) ? render(bone).mul(INVERSE_BINDS.get(joint)) : render(mesh);
            assertThat(palette(mesh, joint).equals(expected, 1e-5)).isTrue();
            assertThat(new Matrix4x3d()
                            .set(s.skins.jointMatrix(mesh, joint, new Matrix4x3f()))
                            .equals(expected, 1e-5))
                    .isTrue();
            float[] v = Stagehand.VERTICES;
            Vector3d vertex =
                    expected.transformPosition(new Vector3d(v[3 * joint], v[3 * joint + 1], v[3 * joint + 2]));
            for (int axis = 0; axis < 3; axis++) {
                assertThat(vertex.get(axis)).isCloseTo(centre.get(axis), within(half.get(axis) + 1e-6));
            }
        }
    }

    @Test
    void thePaletteAndTheBoundsFollowTheJointsWhateverTheMeshDoes() {
        p.animators.play(p.root, "dance");
        for (int tick = 0; tick < 20; tick++) {
            p.transforms.setRotation(s.mesh, 1, tick, 0, 2);
            loop.tick(TICK);
            assertCurrent(s.mesh);
        }
        assertThat(s.skins.palette().isDirect()).isTrue();
        assertThat(s.skins.palette().remaining()).isEqualTo(24);
    }

    @Test
    void aLimbThatSwingsIntoViewFromACulledRestPoseIsDrawnInThatTick() {
        p.transforms.setPosition(p.root, 30, 0, 0);
        p.animators.playOnce(p.root, "reach");
        for (int tick = 1; tick <= 5; tick++) {
            loop.tick(TICK);
            boolean inView = 30 - 5 * tick <= 10;
            assertThat(s.cameras.drawList(s.camera).instanceCount()).isEqualTo(inView ? 1 : 0);
            assertThat(s.skins.paletteOffset(s.mesh)).isEqualTo(inView ? 0 : -1);
            assertThat(s.chain.palette().writtenCount()).isEqualTo(inView ? 2 : 0);
        }
        assertCurrent(s.mesh);
    }

    @Test
    void thePaletteUsesRenderMatrices() {
        p.world.add(p.spine, RenderTransform.POSE);
        loop.tick(TICK);
        p.world.write(p.spine, RenderTransform.POSE).setPosition(p.world.rowOf(p.spine), 5, 1, 0);
        loop.tick(TICK);
        assertThat(palette(s.mesh, 0).m30()).isEqualTo(5);
        assertCurrent(s.mesh);
    }

    @Test
    void aStillSkinIsNotComputedWhileOthersMove() {
        long other = p.hierarchy.duplicate(p.root);
        p.animators.playOnce(other, "dance");
        loop.tick(TICK);
        loop.tick(TICK);
        assertThat(s.chain.bounds().resolvedCount()).isEqualTo(1);
        assertThat(s.chain.palette().writtenCount()).isEqualTo(2);
        p.animators.setPaused(other, true);
        loop.tick(TICK);
        long version = s.skins.paletteVersion();
        loop.tick(TICK);
        assertThat(s.skins.paletteVersion()).isEqualTo(version);
        assertThat(s.chain.bounds().resolvedCount()).isZero();
    }

    @Test
    void aStillSkinGetsItsMatricesWhenAnyCameraComesToSeeIt() {
        p.transforms.setPosition(p.root, 30, 0, 0);
        long second = s.cameras.create();
        s.cameras.setOrthographic(second, 1, 1, -1, 1, DepthRange.ZERO_TO_ONE);
        for (int tick = 0; tick < 4; tick++) {
            loop.tick(TICK);
        }
        assertThat(s.skins.palette().remaining()).isZero();
        s.cameras.setOrthographic(second, 100, 100, -1, 1, DepthRange.ZERO_TO_ONE);
        loop.tick(TICK);
        assertCurrent(s.mesh);
    }

    @Test
    void theMeshesOfOneSkeletonShareTheirMatricesUntilAJointDies() {
        long helmet = s.addMesh("helmet");
        p.transforms.setPosition(helmet, 2, 0, 0);
        loop.tick(TICK);
        assertThat(s.skins.palette().remaining()).isEqualTo(24);
        assertCurrent(helmet);
        p.world.destroy(p.arm);
        loop.tick(TICK);
        assertCurrent(s.mesh);
        assertCurrent(helmet);
    }

    @Test
    void everySkinInViewStaysCurrentThroughRandomEdits() {
        Random random = new Random(5);
        List<Long> crowd = new ArrayList<>();
        Renderables.of(p.world).setHidden(p.root, true);
        int seen = 0;
        for (int tick = 0; tick < 400; tick++) {
            if (crowd.size() < 6) {
                crowd.add(p.hierarchy.duplicate(p.root));
            }
            long one = crowd.get(random.nextInt(crowd.size()));
            switch (random.nextInt(12)) {
                case 0 -> {
                    crowd.remove(one);
                    p.world.destroy(one);
                }
                case 1 -> p.animators.playOnce(one, "dance");
                case 2 -> p.animators.setPaused(one, random.nextBoolean());
                case 3 -> p.transforms.setPosition(one, 30 * random.nextInt(2), 0, 0);
                case 4, 5 -> Renderables.of(p.world).setHidden(one, random.nextInt(4) == 0);
                case 6 -> p.world.add(p.names.find(one, "spine"), RenderTransform.POSE);
                case 7 -> p.world.trim();
                default -> {}
            }
            loop.tick(TICK);
            for (long character : crowd) {
                long mesh = p.names.find(character, "mesh");
                if (s.cameras.visibility(s.camera).contains(mesh)) {
                    assertCurrent(mesh);
                    seen++;
                } else {
                    assertThat(s.skins.paletteOffset(mesh)).isEqualTo(-1);
                }
            }
        }
        assertThat(seen).isGreaterThan(300);
    }

    @Test
    void thePalettesMemoryGoesWithTheSkins() {
        loop.tick(TICK);
        p.world.remove(s.mesh, Renderable.TYPE);
        loop.tick(TICK);
        assertThat(s.skins.paletteOffset(s.mesh)).isEqualTo(-1);
        p.world.trim();
        p.world.trim();
        assertThat(s.skins.palette().capacity()).isZero();
    }

    @Test
    void badSkinsAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> s.skins.add(s.mesh, Stagehand.SKIN, p.arm))
                .withMessageContaining("has 2 joints, but 1");
        p.world.destroy(p.leg);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> s.skins.add(s.mesh, Stagehand.SKIN, p.arm, p.leg))
                .withMessageContaining("dead");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Skin.of(new float[16], new float[3], new int[] {1}, floats(1)))
                .withMessageContaining("hangs on joint 1");
        assertThatIllegalArgumentException().isThrownBy(() -> Skin.of(new float[12], new Vector3f(), new Vector3f()));
    }

    @Test
    void aDisabledCharacterLeavesThePaletteStandsStillAndGoesOnWhenItReturns() {
        p.animators.crossFade(p.root, "dance", 1);
        long twin = p.hierarchy.duplicate(p.root);
        loop.tick(TICK);
        Disabling.of(p.world).setEnabled(p.root, false);
        WorldSnapshot disabled = new WorldSnapshot();
        p.world.snapshot(disabled);
        List<Float> still = p.bits(p.root);
        for (int round = 0; round < 2; round++) {
            loop.tick(TICK);
            assertThat(p.bits(p.root)).isEqualTo(still);
            assertThat(s.skins.paletteOffset(s.mesh)).isEqualTo(-1);
            assertThat(s.skins.palette().remaining()).isEqualTo(2 * 12);
            assertCurrent(p.names.find(twin, "mesh"));

            List<Float> next = p.bits(twin);
            Disabling.of(p.world).setEnabled(p.root, true);
            loop.tick(TICK);
            assertThat(p.bits(p.root)).isEqualTo(next);
            assertCurrent(s.mesh);
            p.world.restore(disabled);
        }
    }
}
