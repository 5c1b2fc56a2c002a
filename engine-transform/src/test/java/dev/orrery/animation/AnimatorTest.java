package dev.orrery.animation;

import static dev.orrery.animation.Interpolation.STEP;
import static dev.orrery.animation.Puppet.floats;
import static dev.orrery.animation.Puppet.slide;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.Query;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.Phase;
import dev.orrery.transform.LocalTransform;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnimatorTest {
    private final Clip reach = slide("reach", "arm", 2, 2).build();
    private final Puppet p = new Puppet(reach);

    private static int count(Query reader) {
        int[] count = {0};
        reader.forEach((chunk, rows) -> count[0] += rows.count());
        return count[0];
    }

    @Test
    void aClipLoopsAtAnySpeedAndBackwards() {
        p.animators.play(p.root, "reach");
        p.animators.setSpeed(p.root, 3);
        p.advance(1.5);
        assertThat(p.x(p.arm)).isEqualTo(0.5f);
        p.animators.setSpeed(p.root, -1);
        p.advance(0.75);
        assertThat(p.x(p.arm)).isEqualTo(1.75f);
        assertThat(p.animators.time(p.root)).isEqualTo(1.75);
        assertThat(p.animators.isFinished(p.root)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void playingOnceBackwardsStartsAtTheEndWhicheverIsSaidFirst(boolean speedFirst) {
        p.animators.setSpeed(p.root, speedFirst ? -1 : 1);
        p.animators.playOnce(p.root, "reach");
        p.animators.setSpeed(p.root, -1);
        p.advance(0.5);
        assertThat(p.x(p.arm)).isEqualTo(1.5f);
        p.advance(5);
        assertThat(p.x(p.arm)).isZero();
        assertThat(p.animators.isFinished(p.root)).isTrue();
    }

    @Test
    void seekingWrapsInALoopClampsOtherwiseAndShowsWhilePaused() {
        p.animators.play(p.root, "reach");
        p.animators.setPaused(p.root, true);
        p.animators.seek(p.root, -0.5);
        p.advance(1);
        assertThat(p.x(p.arm)).isEqualTo(1.5f);
        p.animators.playOnce(p.root, "reach");
        p.animators.seek(p.root, 9);
        p.advance(1);
        assertThat(p.x(p.arm)).isEqualTo(2);
    }

    @Test
    void aPausedOrFinishedAnimatorTouchesNothing() {
        Query changes = p.world.query().changed(LocalTransform.TYPE).build();
        Query states = p.world.query().changed(Animators.TYPE).build();
        p.animators.playOnce(p.root, "reach");
        count(changes);
        p.advance(0.5);
        assertThat(count(changes)).isEqualTo(1);
        p.animators.setPaused(p.root, true);
        for (int round = 0; round < 2; round++) {
            p.advance(9);
            count(changes);
            count(states);
            p.advance(9);
            assertThat(count(changes) + count(states)).isZero();
            assertThat(p.x(p.arm)).isEqualTo(round == 0 ? 0.5f : 2);
            p.animators.setPaused(p.root, false);
        }
    }

    @Test
    void bonesAndAnimatorsAreFollowedWhenTheirRowsMove() {
        long other = p.hierarchy.duplicate(p.root);
        p.animators.play(p.root, "reach");
        p.animators.play(other, "reach");
        p.animators.setSpeed(other, 2);
        p.advance(0.25);
        ComponentType<?> tag = ComponentType.tag("Tag");
        p.world.add(p.arm, tag);
        p.world.add(p.root, tag);
        p.advance(0.25);
        p.world.trim();
        p.advance(0.25);
        assertThat(p.x(p.arm)).isEqualTo(0.75f);
        assertThat(p.x(p.names.find(other, "arm"))).isEqualTo(1.5f);
    }

    @Test
    void aCopyMadeInMidFadeGoesOnWithTheSameBitsAndItsOwnState() {
        p.animators.add(
                p.root,
                ClipSet.of(new RandomClip("a", 1).clip, new RandomClip("b", 2).clip)
                        .withRootMotion("hips", true));
        p.animators.play(p.root, "a");
        p.animators.crossFade(p.root, "b", 1);
        p.advance(0.3);
        Puppet elsewhere = new Puppet();
        long copy = elsewhere.hierarchy.instantiate(p.world, p.root);
        p.advance(0.3);
        List<Float> expected = p.bits(p.root);
        p.animators.play(p.root, "a");
        elsewhere.advance(0.3);
        assertThat(elsewhere.bits(copy)).isEqualTo(expected);
        elsewhere.assertPose("arm", Pose.REST);
    }

    @Test
    void aDeadBoneIsPassedOverAndWhatTakesItsIndexIsLeftAlone() {
        p.animators.add(
                p.root,
                ClipSet.of(slide("both", "arm", 1, 1)
                        .position("leg", STEP, floats(0), floats(5, 0, 0))
                        .build()));
        p.animators.play(p.root, "both");
        p.advance(0.25);
        p.world.destroy(p.leg);
        long successor = p.bone(p.hips, "leg");
        p.advance(0.25);
        assertThat(p.x(p.arm)).isEqualTo(0.5f);
        assertThat(p.x(successor)).isZero();
    }

    @Test
    void clipsForAnotherRigAreRefusedByNameAndTheAnimatorPlaysOn() {
        p.animators.play(p.root, "reach");
        ClipSet dragon = ClipSet.of(slide("fly", "wing", 1, 1)
                .position("arm", STEP, floats(0), floats(4, 0, 0))
                .build());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> p.animators.add(p.root, dragon))
                .withMessageContainingAll("'wing'", "another rig");
        p.advance(0.5);
        assertThat(p.x(p.arm)).isEqualTo(0.5f);

        p.animators.add(p.root, dragon, bone -> p.names.find(p.root, bone));
        p.animators.play(p.root, "fly");
        p.advance(0.5);
        assertThat(p.x(p.arm)).isEqualTo(4);
    }

    @Test
    void badCallsAreRefusedAndChangeNothing() {
        assertThatIllegalStateException().isThrownBy(() -> p.animators.seek(p.root, 0));
        p.animators.play(p.root, "reach");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> p.animators.crossFade(p.root, "Reach", 1))
                .withMessage("There is no clip called 'Reach'. The set has 'reach'.");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> p.animators.layer("upper").play(p.root, "reach"))
                .withMessageContaining("no layer called 'upper'");
        assertThatIllegalArgumentException().isThrownBy(() -> p.animators.play(p.arm, "reach"));
        assertThatIllegalArgumentException().isThrownBy(() -> p.animators.crossFadeOnce(p.root, "reach", -1));
        assertThatIllegalArgumentException().isThrownBy(() -> p.animators.setSpeed(p.root, Double.NaN));
        assertThatIllegalArgumentException().isThrownBy(() -> p.animators.setWeight(p.root, 2));
        assertThatIllegalArgumentException().isThrownBy(() -> p.advance(-1));
        p.advance(0.5);
        assertThat(p.x(p.arm)).isEqualTo(0.5f);
    }

    @Test
    void replacingTheClipsInMidPlayKeepsTheRestPose() {
        p.animators.play(p.root, "reach");
        p.advance(1);
        p.animators.add(p.root, p.animators.clips(p.root).withLayer("upper", "spine"));
        p.advance(1);
        p.assertPose("arm", Pose.REST);
        assertThat(p.animators.current(p.root)).isNull();
    }

    @Test
    void aPathLeadsToTheNearestDescendantOfEachName() {
        long deep = p.bone(p.bone(p.leg, "shin"), "end");
        long near = p.bone(p.spine, "end");
        assertThat(p.names.find(p.root, "end")).isEqualTo(near);
        assertThat(p.names.find(p.root, "leg/end")).isEqualTo(deep);
        assertThat(List.of("tail/end", "leg/arm", "", "leg/"))
                .allMatch(path -> p.names.find(p.root, path) == Entity.NONE);
        p.animators.add(p.root, ClipSet.of(slide("tap", "leg/end", 1, 1).build()));
        p.animators.play(p.root, "tap");
        p.advance(0.5);
        assertThat(p.x(deep)).isEqualTo(0.5f);
    }

    @Test
    void inTheFixedStepOnlyWholeStepsPass() {
        p.animators.play(p.root, "reach");
        EngineLoop.Builder builder = EngineLoop.builder()
                .world(p.world)
                .workers(0)
                .fixedRate(8)
                .add(new AnimationSystem(Phase.FIXED_UPDATE));
        try (EngineLoop loop = builder.build()) {
            loop.tick(200_000_000);
            loop.tick(100_000_000);
            assertThat(p.x(p.arm)).isEqualTo(0.25f);
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.add(new AnimationSystem()).build())
                .withMessageContaining("two AnimationSystems");
    }
}
