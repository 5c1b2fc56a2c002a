package dev.orrery.animation;

import static dev.orrery.animation.Puppet.drain;
import static dev.orrery.animation.Puppet.floats;
import static dev.orrery.animation.Puppet.slide;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.orrery.ecs.WorldSnapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventTest {
    private final Clip walk = slide("walk", "leg", 1, 1)
            .event(0.5, "middle")
            .event(0, "start")
            .event(1, "end")
            .build();
    private final Clip wave = slide("wave", "arm", 2, 1).event(1, "hello").build();
    private final Puppet p = new Puppet(ClipSet.of(walk, wave).withBlend("both", floats(0, 1), "walk", "wave"));
    private final AnimationEvents events = p.animators.newEventQueue();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 13, 26, 195, 1000})
    void eachEventFiresOnceInEachLoopHoweverTimeIsCut(int ticks) {
        for (int speed : new int[] {1, -1}) {
            p.animators.play(p.root, "walk");
            p.animators.setSpeed(p.root, speed);
            for (int tick = 0; tick < ticks; tick++) {
                p.advance(3.25 / ticks);
            }
            List<String> loop = speed > 0 ? List.of("start", "middle", "end") : List.of("end", "middle", "start");
            List<String> expected = new ArrayList<>();
            Collections.nCopies(4, loop).forEach(expected::addAll);
            assertThat(drain(events)).isEqualTo(expected.subList(0, 10));
        }
    }

    @Test
    void aClipThatPlaysOnceFiresEachEventOnceInATickLongerThanItself() {
        p.animators.playOnce(p.root, "walk");
        p.advance(0);
        p.advance(50);
        p.animators.setWeight(p.root, 0.5);
        p.advance(50);
        assertThat(drain(events)).containsExactly("start", "middle", "end");
    }

    @Test
    void turningRoundOnAnEventDoesNotFireItAgain() {
        p.animators.play(p.root, "wave");
        p.advance(1);
        p.animators.setSpeed(p.root, -1);
        p.advance(0.5);
        assertThat(drain(events)).containsExactly("hello");
    }

    @Test
    void aSeekSkipsTheEventsOnTheWay() {
        p.animators.playOnce(p.root, "walk");
        p.animators.seek(p.root, 0.75);
        p.advance(1);
        assertThat(drain(events)).containsExactly("end");
    }

    @Test
    void onlyTheCurrentClipOfAFadeAndTheHeavierOneOfABlendFire() {
        p.animators.play(p.root, "walk");
        p.animators.crossFade(p.root, "both", 10);
        p.animators.setParameter(p.root, 0.75);
        p.advance(1.75);
        assertThat(events.next()).isTrue();
        assertThat(List.of(events.entity(), events.clip(), events.name())).containsExactly(p.root, wave, "hello");
        assertThat(events.next()).isFalse();
        assertThatIllegalStateException().isThrownBy(events::name);
    }

    @Test
    void eachQueueGetsEveryEventUntilItIsClosed() {
        AnimationEvents second = p.animators.newEventQueue();
        p.animators.play(p.root, "wave");
        for (int tick = 0; tick < 100; tick++) {
            p.advance(4);
            assertThat(events.next()).isTrue();
        }
        assertThat(drain(events)).hasSize(100);
        assertThat(drain(second)).hasSize(200);
        second.close();
        p.advance(2);
        assertThat(drain(second)).isEmpty();
        assertThat(drain(events)).hasSize(1);
    }

    @Test
    void aTickOfAMillionLoopsLosesNoEvent() {
        p.animators.play(p.root, "wave");
        p.advance(2e6);
        int count = 0;
        while (events.next()) {
            count++;
        }
        assertThat(count).isEqualTo(1_000_000);
    }

    @Test
    void aRestoreBringsBackTheEventsThatWaitedAndDropsThoseOfTheAbandonedSteps() {
        p.animators.play(p.root, "walk");
        p.advance(0.75);
        assertThat(events.next()).isTrue();
        WorldSnapshot saved = new WorldSnapshot();
        p.world.snapshot(saved);
        AnimationEvents later = p.animators.newEventQueue();
        for (int round = 0; round < 2; round++) {
            p.advance(3);
            p.world.restore(saved);
            p.advance(0.5);
            assertThat(drain(events)).containsExactly("middle", "end", "start");
            assertThat(drain(later)).containsExactly("end", "start");
        }
    }
}
