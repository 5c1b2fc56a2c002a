package dev.orrery.motion;

import static dev.orrery.motion.Rig.aboutZ;
import static dev.orrery.motion.Rig.assertNear;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.Entity;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SmoothingTest {
    /** The default half-life, in steps. */
    private static final double HALF_LIFE = 5;

    private final Rig rig = new Rig();
    private final long body = rig.world.create(Smoothed.TYPE);

    @BeforeEach
    void placeAndDrawOnce() {
        rig.transforms.setPosition(body, 0, 0, 0);
        rig.tick(0);
    }

    @AfterEach
    void close() {
        rig.close();
    }

    private void correct(float x, double degrees) {
        Smoothed.correct(rig.world, body, new Vector3f(x, 0, 0), aboutZ(degrees));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 25})
    void theErrorHalvesInEachHalfLifeAtAnyTickRate(int ticks) {
        long child = rig.childAt(body, 0, 0, 3);
        correct(1, 40);
        assertNear(rig.transforms.position(body, new Vector3f()), 1, 0, 0);

        for (double left = 1; left > 0.1; left /= 2) {
            rig.tick(0);
            rig.assertDrawnAt(child, 1 - left, 0, 3);
            assertThat(rig.drawnDegrees(body)).isCloseTo(40 * (1 - left), within(1e-2));
            for (int i = 0; i < ticks; i++) {
                rig.tick(HALF_LIFE / ticks);
            }
        }
    }

    @Test
    void eachBodyHasItsOwnHalfLife() {
        long slow = rig.world.create(Smoothed.TYPE);
        Smoothed.configure(rig.world, slow, 0.2f, 10);
        rig.tick(0);
        correct(1, 0);
        Smoothed.correct(rig.world, slow, new Vector3f(8, 0, 0), new Quaternionf());
        rig.tick(2 * HALF_LIFE);

        rig.assertDrawnAt(body, 0.75, 0, 0);
        rig.assertDrawnAt(slow, 4, 0, 0);
    }

    @Test
    void correctionsAddUpUntilTheErrorIsPastTheSnapDistance() {
        correct(1, 10);
        correct(2, 20);
        rig.tick(0);
        rig.assertDrawnAt(body, 0, 0, 0);

        correct(2.5f, 30);
        rig.tick(0);
        rig.assertDrawnAt(body, 2.5, 0, 0);
        assertThat(rig.drawnDegrees(body)).isCloseTo(30, within(1e-3));
    }

    @Test
    void aCorrectionInTheMiddleOfABlendLeavesTheDrawnPoseWhereItWas() {
        rig.inStep = context -> {
            rig.transforms.setPosition(body, 1, 0, 0);
            rig.transforms.setRotation(body, new Quaternionf().rotationXYZ(0.3f, 0.2f, 0.1f));
        };
        rig.tick(1.25);
        Matrix4x3f before = rig.drawn(body);
        Smoothed.correct(rig.world, body, new Vector3f(1.5f, 1, 0), new Quaternionf().rotationXYZ(-0.4f, 0.9f, 0));
        rig.tick(0);

        assertThat(rig.drawn(body).equals(before, 1e-5f)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCorrectedBodyKeepsItsPace(boolean insideStep) {
        Smoothed.configure(rig.world, body, 1e9f, 10);
        Runnable pushSideways = () -> Smoothed.correct(
                rig.world, body, rig.transforms.position(body, new Vector3f()).add(0.5f, 3, 0), new Quaternionf());
        rig.inStep = context -> {
            rig.transforms.setPosition(
                    body, rig.transforms.position(body, new Vector3f()).add(1, 0, 0));
            if (insideStep && context.time().stepCount() == 2) {
                pushSideways.run();
            }
        };
        rig.tick(1);
        for (int quarter = 1; quarter < 12; quarter++) {
            if (!insideStep && quarter == 6) {
                pushSideways.run();
            }
            rig.tick(0.25);
            rig.assertDrawnAt(body, quarter / 4.0, 0, 0);
        }
        assertNear(rig.transforms.position(body, new Vector3f()), 3.5, 3, 0);
    }

    @Test
    void anErrorEndsAndThenCostsNothing() {
        correct(1, 170);
        for (int i = 0; i < 20; i++) {
            rig.tick(HALF_LIFE);
        }

        assertThat(rig.drawn(body)).isEqualTo(rig.transforms.worldMatrix(body, new Matrix4x3f()));
        assertThat(rig.motion.interpolation().resolvedCount()).isZero();
    }

    @Test
    void aPauseHoldsTheError() {
        correct(1, 0);
        rig.tick(HALF_LIFE);
        rig.loop.setPaused(true);
        rig.tick(HALF_LIFE);
        rig.assertDrawnAt(body, 0.5, 0, 0);

        rig.loop.setPaused(false);
        rig.tick(HALF_LIFE);
        rig.assertDrawnAt(body, 0.75, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"teleport", "reparent", "remove"})
    void aTeleportANewParentOrRemovingTheComponentDropsTheError(String how) {
        correct(1, 0);
        rig.tick(0);
        switch (how) {
            case "teleport" -> Interpolated.teleport(rig.world, body);
            case "reparent" -> rig.hierarchy.setParent(body, rig.transforms.create());
            default -> rig.world.remove(body, Smoothed.TYPE);
        }
        rig.tick(0);

        rig.assertDrawnAt(body, 1, 0, 0);
    }

    @Test
    void aCopyKeepsTheSettingsAndNotTheError() {
        Smoothed.configure(rig.world, body, 0.5f, 7);
        correct(1, 0);
        long copy = rig.hierarchy.instantiate(rig.world, body);
        rig.tick(0);

        rig.assertDrawnAt(copy, 1, 0, 0);
        assertThat(Smoothed.halfLifeSeconds(rig.world, copy)).isEqualTo(0.5f);
        assertThat(Smoothed.snapDistance(rig.world, copy)).isEqualTo(7);
    }

    @Test
    void aCorrectionCanBeHandedInAsACommand() {
        CommandBuffer commands = rig.world.newCommandBuffer();
        Smoothed.configure(commands, body, 0.05f, 10);
        Smoothed.correct(commands, body, new Vector3f(8, 0, 0), aboutZ(40));
        commands.submit();
        rig.tick(HALF_LIFE);

        rig.assertDrawnAt(body, 6, 0, 0);
        assertThat(rig.drawnDegrees(body)).isCloseTo(30, within(1e-2));
    }

    @Test
    void aBadCorrectionIsRefusedAndChangesNothing() {
        Vector3f position = new Vector3f(1, 0, 0);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Smoothed.correct(rig.world, body, position, new Quaternionf(0, 0, 0, 0)))
                .withMessageContaining(Entity.toString(body));
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> Smoothed.correct(rig.world.newCommandBuffer(), body, new Vector3f(Float.NaN), aboutZ(0)))
                .withMessageContaining(Entity.toString(body));
        rig.tick(1);

        rig.assertDrawnAt(body, 0, 0, 0);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, half-life", "NaN, 1, half-life", "Infinity, 1, half-life", "1, -1, snap", "1, Infinity, snap"})
    void badSettingsAreRefused(float halfLife, float snapDistance, String named) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Smoothed.configure(rig.world, body, halfLife, snapDistance))
                .withMessageContaining(named);
    }

    @Test
    void aPausedBodyKeepsItsErrorWhenItsParentMoves() {
        long parent = rig.transforms.create();
        long corrected = rig.body();
        rig.world.add(corrected, Smoothed.TYPE);
        rig.hierarchy.setParent(corrected, parent);
        rig.tick(2);
        Smoothed.correct(rig.world, corrected, new Vector3f(1, 0, 0), new Quaternionf());
        rig.loop.setPaused(true);
        for (int y = 0; y < 3; y++) {
            rig.transforms.setPosition(parent, 0, y, 0);
            rig.tick(1);
            rig.assertDrawnAt(corrected, 0, y, 0);
        }
    }
}
