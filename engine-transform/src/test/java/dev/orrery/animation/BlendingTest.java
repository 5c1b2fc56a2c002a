package dev.orrery.animation;

import static dev.orrery.animation.Interpolation.STEP;
import static dev.orrery.animation.Puppet.BONES;
import static dev.orrery.animation.Puppet.floats;
import static dev.orrery.animation.Puppet.slide;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.joml.Quaterniond;
import org.junit.jupiter.api.Test;

class BlendingTest {
    private final RandomClip idle = new RandomClip("idle", 3);
    private final RandomClip walk = new RandomClip("walk", 2);
    private final RandomClip run = new RandomClip("run", 1);
    private final ClipSet clips = ClipSet.of(idle.clip, walk.clip, run.clip);

    @Test
    void oppositeQuaternionsOfOneRotationBlendToThatRotation() {
        Puppet p = new Puppet(
                Clip.builder("a")
                        .rotation("arm", STEP, floats(0), floats(0.6, 0, 0, 0.8))
                        .build(),
                Clip.builder("b")
                        .rotation("arm", STEP, floats(0), floats(-0.6, 0, 0, -0.8))
                        .build());
        p.animators.play(p.root, "a");
        p.animators.crossFade(p.root, "b", 1);
        for (int tick = 0; tick < 4; tick++) {
            p.advance(0.25);
            p.assertPose("arm", new Pose(Pose.REST.position(), new Quaterniond(0.6, 0, 0, 0.8), Pose.REST.scale()));
        }
    }

    @Test
    void anInterruptedCrossFadeGoesOnFromWhatWasShown() {
        Puppet p = new Puppet(clips);
        p.animators.play(p.root, "idle");
        p.advance(0.25);
        p.animators.crossFade(p.root, "walk", 1);
        p.advance(0.5);
        List<Float> before = p.bits(p.root);
        p.animators.crossFade(p.root, "run", 0.75);
        p.advance(0);
        assertThat(p.bits(p.root)).isEqualTo(before);
        for (double t = 1 / 32.0; t < 1; t += 1 / 32.0) {
            p.advance(1 / 32.0);
            for (String bone : BONES) {
                Pose under = idle.at(bone, 0.75 + t).mix(walk.at(bone, 0.5 + t), Math.min(1, 0.5 + t));
                p.assertPose(bone, under.mix(run.at(bone, t), Math.min(1, t / 0.75)));
            }
        }
    }

    @Test
    void aFadeThatIsInterruptedInEveryTickNeitherPopsNorPilesUp() {
        Puppet p = new Puppet(
                Clip.builder("0")
                        .position("arm", STEP, floats(0), floats(0, 0, 0))
                        .build(),
                Clip.builder("1")
                        .position("arm", STEP, floats(0), floats(1, 0, 0))
                        .build());
        for (int tick = 0; tick < 2000; tick++) {
            float before = p.x(p.arm);
            p.animators.crossFade(p.root, Integer.toString(tick % 2), 10);
            p.advance(0.01);
            assertThat(p.x(p.arm)).isCloseTo(before, within(0.03f));
        }
        assertThat(p.animators.read(p.root).layers[0].count).isBetween(2, 200);
    }

    @Test
    void askingForTheLoopingClipAgainDoesNotRestartIt() {
        Puppet p = new Puppet(clips);
        for (int tick = 0; tick < 3; tick++) {
            p.animators.crossFade(p.root, "walk", 0.5);
            p.advance(0.25);
        }
        p.assertPose("arm", walk.at("arm", 0.75));
    }

    @Test
    void aBlendKeepsItsClipsAtTheSameShareOfTheirLengths() {
        Puppet p = new Puppet(clips.withBlend("move", floats(0, 2, 6), "idle", "walk", "run"));
        p.animators.play(p.root, "move");
        p.animators.setParameter(p.root, 3);
        p.advance(1.75 * 1.25);
        BONES.forEach(bone -> p.assertPose(bone, walk.at(bone, 0.5).mix(run.at(bone, 0.25), 0.25)));
        p.animators.setParameter(p.root, 99);
        p.advance(0.25);
        p.assertPose("arm", run.at("arm", 0.5));
        p.animators.setParameter(p.root, -99);
        p.advance(0.75);
        p.assertPose("arm", idle.at("arm", 2.25));
    }

    @Test
    void aFadeBetweenBlendsUnderAFadingLayerMixesRotationsOfUnitLength() {
        Puppet p = new Puppet(clips.withBlend("a", floats(0, 1), "idle", "run")
                .withBlend("b", floats(0, 1), "run", "idle")
                .withLayer("over"));
        p.animators.setParameter(p.root, 0.25);
        p.animators.play(p.root, "a");
        p.animators.crossFade(p.root, "b", 3);
        p.animators.layer("over").crossFade(p.root, "walk", 5);
        p.advance(1.875);
        for (String bone : BONES) {
            Pose a = idle.at(bone, 2.25).mix(run.at(bone, 0.75), 0.25);
            Pose b = run.at(bone, 0.25).mix(idle.at(bone, 0.75), 0.25);
            p.assertPose(bone, a.mix(b, 0.625).mix(walk.at(bone, 1.875), 0.375));
        }
    }

    @Test
    void aMaskedLayerCoversItsBonesAndTheirDescendantsAlone() {
        Puppet p = new Puppet(clips.withLayer("upper", "spine"));
        AnimationLayer upper = p.animators.layer("upper");
        p.animators.play(p.root, "walk");
        upper.crossFade(p.root, "idle", 1);
        upper.setWeight(p.root, 0.75);
        p.advance(0.5);
        for (String bone : BONES) {
            Pose base = walk.at(bone, 0.5);
            boolean covered = bone.equals("spine") || bone.equals("arm");
            p.assertPose(bone, covered ? base.mix(base.mix(idle.at(bone, 0.5), 0.5), 0.75) : base);
        }
        upper.fadeOut(p.root, 0.25);
        p.advance(0.25);
        BONES.forEach(bone -> p.assertPose(bone, walk.at(bone, 0.75)));
    }

    @Test
    void anAdditiveLayerAddsTheWayFromItsFirstFrame() {
        Puppet p = new Puppet(clips.withAdditiveLayer("breath", "spine"));
        p.animators.play(p.root, "walk");
        p.animators.layer("breath").play(p.root, "idle");
        p.animators.layer("breath").setWeight(p.root, 0.25);
        for (double t = 0.375; t < 4; t += 0.375) {
            p.advance(0.375);
            p.assertPose("leg", walk.at("leg", t));
            p.assertPose("arm", walk.at("arm", t).plus(idle.at("arm", 0), idle.at("arm", t), 0.25));
        }
    }

    @Test
    void anAdditiveLayerOverNothingAddsToTheRestPoseAndDoesNotPileUp() {
        Puppet p = new Puppet(clips.withAdditiveLayer("breath"));
        p.animators.layer("breath").play(p.root, "idle");
        p.advance(0.5);
        p.advance(0.5);
        p.assertPose("arm", Pose.REST.plus(idle.at("arm", 0), idle.at("arm", 1), 1));
    }

    @Test
    void aBoneThatTheNextClipLacksFadesToRestAndIsThenLeftAlone() {
        Puppet p = new Puppet(clips.with(slide("kick", "leg", 1, 1).build()));
        p.animators.play(p.root, "walk");
        p.animators.crossFade(p.root, "kick", 1);
        p.advance(0.5);
        p.assertPose("arm", walk.at("arm", 0.5).mix(Pose.REST, 0.5));
        p.advance(0.75);
        p.assertPose("arm", Pose.REST);
        p.transforms.setPosition(p.arm, 7, 0, 0);
        p.transforms.setScale(p.leg, 3, 3, 3);
        p.advance(0.25);
        assertThat(p.x(p.arm)).isEqualTo(7);
        assertThat(p.pose(p.leg)).containsExactly(0.5f, 0, 0, 0, 0, 0, 1, 3, 3, 3);
    }

    @Test
    void aBlendThatOverflowsLeavesTheBoneFinite() {
        Puppet p = new Puppet(ClipSet.of(slide("far", "arm", 1, 3e38).build()).withAdditiveLayer("more"));
        p.animators.playOnce(p.root, "far");
        p.animators.layer("more").playOnce(p.root, "far");
        p.advance(1);
        assertThat(p.x(p.arm)).isFinite();
    }
}
