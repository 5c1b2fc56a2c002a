package dev.orrery.animation;

import static dev.orrery.animation.Interpolation.LINEAR;
import static dev.orrery.animation.Puppet.floats;
import static dev.orrery.animation.Puppet.slide;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RootMotionTest {
    private static final double TURN = 0.3;

    /** In one second, the hips go one forward and a quarter aside, bob, and turn. */
    private final Clip curve = Clip.builder("curve")
            .position("hips", LINEAR, floats(0, 0.5, 1), floats(0.5, 1, 0, 0.5, 1.25, -0.5, 0.25, 1, -1))
            .rotation("hips", LINEAR, floats(0, 1), floats(0, 0, 0, 1, 0, Math.sin(TURN / 2), 0, Math.cos(TURN / 2)))
            .build();

    private static Matrix4x3f worldOf(Puppet p, long entity) {
        return p.transforms.freshWorldMatrix(entity, new Matrix4x3f());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 60_000, -1, -777})
    void aThousandLoopsEndWhereTheReferenceDoesHoweverTimeIsCut(int ticks) {
        Puppet p = new Puppet(ClipSet.of(curve).withRootMotion("hips", true));
        p.animators.play(p.root, "curve");
        p.animators.setSpeed(p.root, Math.signum(ticks));
        for (int tick = 0; tick < Math.abs(ticks); tick++) {
            p.advance(1000.0 / Math.abs(ticks));
        }
        Matrix4x3d loop = new Matrix4x3d().translate(0.25, 0, -1).rotateY(TURN).translate(-0.5, 0, 0);
        Matrix4x3d expected = new Matrix4x3d();
        for (int i = 0; i < 1000; i++) {
            expected.mul(loop);
        }
        Matrix4x3d found = new Matrix4x3d().set(worldOf(p, p.root));
        assertThat(found.equals(ticks > 0 ? expected : expected.invert(), 1e-4))
                .as("%s", found)
                .isTrue();
    }

    @Test
    void smallStepsFarFromTheOriginDoNotDrift() {
        Puppet p = new Puppet(ClipSet.of(slide("walk", "hips", 1, 1.5).build()).withRootMotion("hips", false));
        p.transforms.setPosition(p.root, 10_000, 0, 0);
        p.animators.play(p.root, "walk");
        for (int tick = 0; tick < 60_000; tick++) {
            p.advance(1 / 60.0);
        }
        assertThat(p.x(p.root)).isCloseTo(11_500, within(0.002f));
        p.transforms.setPosition(p.root, 0, 0, 0);
        p.advance(0.5);
        assertThat(p.x(p.root)).isCloseTo(0.75f, within(1e-6f));
    }

    @ParameterizedTest
    @ValueSource(floats = {1, -1})
    void theBonesAreWhereTheClipAloneWouldPutThemUnderATurnedAndScaledArmature(float mirror) {
        RandomClip tumble = new RandomClip("tumble", 1);
        List<Puppet> both = List.of(new Puppet(), new Puppet());
        for (Puppet p : both) {
            long armature = p.bone(p.root, "armature");
            p.hierarchy.setParent(p.hips, armature);
            p.transforms.setRotation(armature, -1, 0, 0, 1);
            p.transforms.setScale(armature, 0.5f * mirror, 0.5f, 0.5f);
            p.transforms.setRotation(p.root, 0.1f, 1, 0, 1);
            p.transforms.setScale(p.root, 2, 2, 2 * mirror);
            ClipSet clips = ClipSet.of(tumble.clip);
            p.animators.add(p.root, p == both.get(0) ? clips.withRootMotion("hips", true) : clips);
            p.animators.playOnce(p.root, "tumble");
        }
        Puppet moved = both.get(0);
        for (int tick = 0; tick < 10; tick++) {
            both.forEach(p -> p.advance(0.11));
            assertThat(worldOf(moved, moved.arm).equals(worldOf(both.get(1), both.get(1).arm), 1e-4f))
                    .isTrue();
            Pose first = tumble.at("hips", 0);
            assertThat(moved.pose(moved.hips)[0]).isCloseTo((float) first.position().x, within(1e-5f));
            assertThat(moved.pose(moved.hips)[1]).isCloseTo((float) first.position().y, within(1e-5f));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 64})
    void aCrossFadeBlendsTheSpeedsAndASeekMovesNothing(int ticks) {
        Puppet p = new Puppet(ClipSet.of(
                        slide("walk", "hips", 1, 1).build(),
                        slide("run", "hips", 0.5, 2).build())
                .withRootMotion("hips", false));
        p.animators.play(p.root, "walk");
        p.animators.seek(p.root, 0.75);
        p.animators.crossFade(p.root, "run", 1);
        for (int tick = 0; tick < ticks; tick++) {
            p.advance(2.0 / ticks);
        }
        assertThat(p.x(p.root)).isCloseTo(2.5f + 4, within(1e-5f));
        assertThat(p.x(p.hips)).isZero();
    }

    @Test
    void theBoneMustLieUnderTheAnimator() {
        Puppet p = new Puppet();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> p.animators.add(p.hips, ClipSet.of(curve).withRootMotion("hips", true)))
                .withMessageContaining("descendant");
        assertThat(p.world.has(p.hips, Animators.TYPE)).isFalse();
    }
}
