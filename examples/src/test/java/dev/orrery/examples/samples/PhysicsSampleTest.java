package dev.orrery.examples.samples;

import static dev.orrery.examples.samples.PhysicsSample.TICKS_PER_SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.transform.Hierarchy;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class PhysicsSampleTest {
    @Test
    void withInterpolationAFallingCrateMovesInEveryTick() {
        try (PhysicsSample sample = new PhysicsSample(true)) {
            assertThat(sample.ticksWithMovement(sample.crates[0])).isEqualTo(TICKS_PER_SECOND);
            // A second of free fall is five metres.
            assertThat(sample.drawnAt(sample.crates[0]).y).isCloseTo(15, within(0.3f));
        }
    }

    @Test
    void withoutInterpolationItMovesOnlyInTheTicksThatHaveAStep() {
        try (PhysicsSample sample = new PhysicsSample(false)) {
            assertThat(sample.ticksWithMovement(sample.crates[0])).isEqualTo(30);
        }
    }

    @Test
    void theLampAndTheCameraStayWithTheCrateUntilItLiesOnTheGround() {
        try (PhysicsSample sample = new PhysicsSample(true)) {
            long crate = sample.crates[0];
            long lamp = Hierarchy.of(sample.world).firstChild(crate);
            for (int tick = 0; tick < 8 * TICKS_PER_SECOND; tick++) {
                sample.tick();
                Vector3f drawn = sample.drawnAt(crate);
                assertThat(sample.drawnAt(lamp).distance(drawn)).isCloseTo(0.75f, within(1e-4f));
                assertThat(sample.drawnAt(sample.camera).sub(drawn).distance(0, 2, 10))
                        .isLessThan(1e-4f);
            }
            assertThat(sample.drawnAt(crate).y).isCloseTo(0.5f, within(0.05f));
        }
    }
}
