package dev.orrery.animation;

import static dev.orrery.animation.Interpolation.CUBIC;
import static dev.orrery.animation.Interpolation.LINEAR;
import static dev.orrery.animation.Interpolation.STEP;
import static dev.orrery.animation.Puppet.BONES;
import static dev.orrery.animation.Puppet.floats;
import static dev.orrery.animation.Puppet.slide;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class ClipTest {
    private static float[] poseAt(Clip.Builder clip, double time) {
        Puppet p = new Puppet(clip.build());
        p.animators.playOnce(p.root, "c");
        p.advance(time);
        return p.pose(p.arm);
    }

    @Test
    void linearKeysMatchSlerpInDoublesForArcsOfAnyLength() {
        RandomClip walk = new RandomClip("walk", 2);
        Puppet p = new Puppet(walk.clip);
        p.animators.play(p.root, "walk");
        for (int tick = 1; tick < 600; tick++) {
            p.advance(1 / 256.0);
            for (String bone : BONES) {
                p.assertPose(bone, walk.at(bone, tick / 256.0));
                long entity = p.names.find(p.root, bone);
                float[] written = p.pose(entity);
                p.transforms.setPose(entity, written, 0);
                assertThat(p.pose(entity)).as("a pose that is set again").containsExactly(written);
            }
        }
    }

    @Test
    void aStepHappensAtTheDecimalTimeOfItsKeyAndTracksHoldOutsideTheirKeys() {
        Clip.Builder clip = Clip.builder("c")
                .duration(2)
                .position("arm", STEP, floats(0.1, 0.4, 1), floats(1, 0, 0, 2, 0, 0, 3, 0, 0));
        assertThat(List.of(0.0, 0.39, 0.4, 1.5))
                .map(time -> poseAt(clip, time)[0])
                .containsExactly(1f, 1f, 2f, 3f);
    }

    @Test
    void equalTimesMakeAJump() {
        Clip.Builder clip = Clip.builder("c")
                .position("arm", LINEAR, floats(0, 1, 1, 2), floats(0, 0, 0, 1, 0, 0, 5, 0, 0, 7, 0, 0));
        assertThat(List.of(0.5, 1.0, 1.5)).map(time -> poseAt(clip, time)[0]).containsExactly(0.5f, 5f, 6f);
    }

    @Test
    void cubicKeysReproduceACubicFromItsTangentsPerSecond() {
        Clip.Builder cube = Clip.builder("c")
                .position("arm", CUBIC, floats(1, 3), floats(9, 9, 9, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 9, 9, 9));
        assertThat(poseAt(cube, 1.5)[0]).isCloseTo(3.375f, within(1e-6f));
    }

    @Test
    void aSplineBetweenOppositeQuaternionsStaysARotation() {
        float[] keys = new float[24];
        keys[4] = 2;
        keys[16] = -2;
        assertThat(poseAt(Clip.builder("c").rotation("arm", CUBIC, floats(0, 1), keys), 0.5))
                .containsExactly(0, 1, 0, 1, 0, 0, 0, 1, 1, 1);
    }

    @Test
    void plainFloatsNeedNoEntityAndFadeFromTheirRestValues() {
        Clip smile = Clip.builder("smile")
                .floats("face", LINEAR, floats(0, 2), floats(0, 4, 2, 8))
                .build();
        Puppet p = new Puppet(ClipSet.of(smile).withRestFloats("face", 3, 0));
        assertThat(p.animators.getFloat(p.root, "face", 0)).isEqualTo(3);
        p.animators.crossFade(p.root, "smile", 2);
        p.advance(1);
        assertThat(p.animators.getFloat(p.root, "face", 0)).isEqualTo(2);
        assertThat(p.animators.getFloat(p.root, "face", 1)).isEqualTo(3);
        assertThatThrownBy(() -> p.animators.getFloat(p.root, "face", 2)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void badKeysAreRefusedWithTheClipTheBoneAndTheKey() {
        Clip.Builder clip = Clip.builder("walk");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clip.position("arm", LINEAR, floats(0, 2, 1), new float[9]))
                .withMessage("The position track of 'arm' in clip 'walk' has key times that go backwards, at key 2.");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clip.rotation("arm", STEP, floats(0), new float[4]))
                .withMessageContaining("a zero quaternion at key 0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clip.scale("arm", CUBIC, floats(0, 1), new float[6]))
                .withMessageContaining("2 output values, but 2 CUBIC keys need 6");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clip.scale("arm", STEP, floats(Double.NaN), new float[3]))
                .withMessageContaining("not finite");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clip.floats("face", CUBIC, floats(0, 100), floats(0, 0, 3e38, 0, 0, 0)))
                .withMessageContaining("tangents too large");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clip.floats("face", STEP, floats(), floats()))
                .withMessageContaining("no keys");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clip.build().withEvent(1, "late"))
                .withMessageContaining("after the end");
    }

    @Test
    void aClipKeepsItsKeysWhenTheCallerReusesTheArrays() {
        float[] values = {1, 2, 3};
        Clip.Builder clip = Clip.builder("c").position("arm", STEP, floats(0), values);
        values[0] = 9;
        assertThat(poseAt(clip, 0)[0]).isEqualTo(1);
    }

    @Test
    void aBadSetIsRefused() {
        Clip a = slide("a", "arm", 1, 1).build();
        ClipSet set = ClipSet.of(a, a.withName("b"));
        assertThatIllegalArgumentException().isThrownBy(() -> ClipSet.of(a, a)).withMessageContaining("Two clips");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> set.withBlend("move", floats(1, 0), "a", "b"))
                .withMessageContaining("rising order");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> set.withBlend("move", floats(0, 1), "a", "c"))
                .withMessageContaining("no clip called 'c'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> set.withRootMotion("tail", true))
                .withMessageContaining("no bone called 'tail'");
    }

    @Test
    void aTrackThatNeverMovesIsExactAndStillGivesTheClipItsLength() {
        Clip still = Clip.builder("still")
                .position("arm", Interpolation.LINEAR, floats(1, 7), floats(0.1, 0.2, 0.3, 0.1, 0.2, 0.3))
                .build();
        assertThat(still.duration()).isEqualTo(7);
        Puppet p = new Puppet(still);
        p.animators.play(p.root, "still");
        for (int tick = 0; tick < 50; tick++) {
            p.advance(0.13);
            assertThat(p.pose(p.arm)).startsWith(0.1f, 0.2f, 0.3f);
        }
    }
}
