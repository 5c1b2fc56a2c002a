package dev.orrery.motion;

import static dev.orrery.motion.Rig.aboutZ;
import static dev.orrery.motion.Rig.assertNear;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.World;
import dev.orrery.loop.Slot;
import dev.orrery.loop.SystemFailedException;
import dev.orrery.transform.ComputedTransforms;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.RenderTransformSystem;
import dev.orrery.transform.TransformCommands;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.util.concurrent.atomic.AtomicBoolean;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InterpolationTest {
    private final Rig rig = new Rig();
    private final long body = rig.body();

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void aBodyIsDrawnBetweenItsLastTwoStepsWhileGameplaySeesTheLast() {
        rig.walk(body);
        rig.tick(1.25);

        rig.assertDrawnAt(body, 0.25, 0, 0);
        assertNear(rig.transforms.position(body, new Vector3f()), 1, 0, 0);
        assertThat(rig.transforms.worldMatrix(body, new Matrix4x3f()).m30()).isEqualTo(1);
    }

    @Test
    void aTickWithNoStepMovesTheBodyOnWithoutATransformPass() {
        rig.walk(body);
        rig.tick(1.25);
        rig.tick(0.5);

        rig.assertDrawnAt(body, 0.75, 0, 0);
        assertThat(rig.pass.resolvedCount()).isZero();
    }

    @Test
    void ofSeveralStepsInATickTheLastTwoAreBlended() {
        rig.inStep = context ->
                rig.transforms.setPosition(body, (float) (1 << context.time().stepCount()), 0, 0);
        rig.tick(3.5);

        rig.assertDrawnAt(body, 6, 0, 0);
    }

    @Test
    void aBodyThatMovedOnlyInAnEarlierStepOfTheTickIsAtRest() {
        rig.inStep = context -> {
            if (context.time().stepCount() == 1) {
                rig.transforms.setPosition(body, 4, 0, 0);
            }
        };
        rig.tick(2.5);

        rig.assertDrawnAt(body, 4, 0, 0);
    }

    @Test
    void aChildOfATurningBodyIsDrawnOnTheArc() {
        long child = rig.childAt(body, 1, 0, 0);
        rig.inStep = context -> rig.transforms.setRotation(body, aboutZ(90));
        rig.tick(1.5);

        rig.assertDrawnAt(child, 0.70711, 0.70711, 0);
    }

    @ParameterizedTest
    @CsvSource({"1, 0.0001", "16, 0.0001", "17, 0.0001", "90, 0.0001", "179, 0.14"})
    void aTurnIsBlendedAtAnEvenPace(double degrees, double tolerance) {
        rig.inStep = context -> rig.transforms.setRotation(body, aboutZ(degrees));
        rig.tick(1);
        for (int i = 1; i < 20; i++) {
            rig.tick(0.05);
            assertThat(rig.drawnDegrees(body)).isCloseTo(degrees * i / 20, within(tolerance));
        }
    }

    @ParameterizedTest
    @CsvSource({"-1, 0", "1, 1e-7", "-1, 1e-7"})
    void blendingARotationWithItsNegativeOrItsNeighbourGivesThatRotation(float sign, float nudge) {
        Quaternionf q = new Quaternionf(0.1f, -0.5f, 0.3f, 0.8f).normalize();
        rig.transforms.setRotation(body, q);
        rig.inStep =
                context -> rig.transforms.setRotation(body, sign * q.x + nudge, sign * q.y, sign * q.z, sign * q.w);
        rig.tick(1);
        for (int i = 0; i < 3; i++) {
            rig.tick(0.25);
            Vector3f expected = q.transform(new Vector3f(1, 2, 3));
            assertNear(rig.drawn(body).transformPosition(new Vector3f(1, 2, 3)), expected.x, expected.y, expected.z);
        }
    }

    @Test
    void aTurnTakesTheShortWayRound() {
        rig.inStep = context -> rig.transforms.setRotation(body, aboutZ(340));
        rig.tick(1.5);

        assertThat(rig.drawnDegrees(body)).isCloseTo(-10, within(1e-3));
    }

    @Test
    void positionsAtOppositeEndsOfTheFloatsBlendWithoutOverflow() {
        rig.transforms.setPosition(body, -3e38f, 0, 0);
        rig.inStep = context -> rig.transforms.setPosition(body, 3e38f, 0, 0);
        rig.tick(1.5);

        rig.assertDrawnAt(body, 0, 0, 0);
    }

    @Test
    void aPausedBodyHoldsStillAtNoCost() {
        rig.walk(body);
        rig.tick(1.4);
        rig.loop.setPaused(true);
        for (int i = 0; i < 100; i++) {
            rig.tick(1);
            rig.assertDrawnAt(body, 0.4, 0, 0);
            assertThat(rig.motion.interpolation().resolvedCount()).isZero();
        }

        rig.tick(1, context -> rig.transforms.setScale(body, 3, 3, 3));
        assertThat(rig.drawn(body).m00()).isEqualTo(3);
        rig.loop.setPaused(false);
        rig.tick(0.2);
        rig.assertDrawnAt(body, 0.6, 0, 0);
    }

    @Test
    void aBodyHoldsStillInTheViewOfAComputedCameraThatFollowsIt() {
        long camera = rig.transforms.create();
        ComputedTransforms.of(rig.world)
                .set(
                        camera,
                        (matrix, targets) ->
                                matrix.setTranslation(targets.get(0).m30(), 2, 10),
                        body);
        rig.walk(body);
        float last = 0;
        for (int tick = 0; tick < 144; tick++) {
            rig.tick(50.0 / 144);
            Vector3f position = rig.drawn(body).getTranslation(new Vector3f());
            if (tick > 2) {
                assertThat(position.x - last).isCloseTo(50f / 144, within(1e-4f));
            }
            last = position.x;
            assertNear(rig.drawn(camera).invert().transformPosition(position), 0, -2, -10);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"position", "rotation", "scale"})
    void aPartWrittenOutsideTheStepIsDrawnAtOnceAndTheOtherTwoGoOnBlending(String part) {
        rig.inStep = context -> {
            rig.transforms.setPosition(body, 4, 0, 0);
            rig.transforms.setRotation(body, aboutZ(40));
            rig.transforms.setScale(body, 5, 5, 5);
        };
        rig.tick(1.25, context -> {
            switch (part) {
                case "position" -> rig.transforms.setPosition(body, 9, 0, 0);
                case "rotation" -> rig.transforms.setRotation(body, aboutZ(70));
                default -> rig.transforms.setScale(body, 7, 7, 7);
            }
        });
        for (int quarters = 1; quarters < 4; quarters++, rig.tick(0.25)) {
            rig.assertDrawnAt(body, part.equals("position") ? 9 : quarters, 0, 0);
            assertThat(rig.drawnDegrees(body)).isCloseTo(part.equals("rotation") ? 70 : 10 * quarters, within(1e-3));
            assertThat(rig.drawn(body).m22()).isCloseTo(part.equals("scale") ? 7 : 1 + quarters, within(1e-4f));
        }
    }

    @Test
    void aWriteJustBeforeAStepIsWhereThatStepBlendsFrom() {
        rig.tick(1);
        rig.transforms.setPosition(body, 100, 0, 0);
        rig.inStep = context -> rig.transforms.setPosition(body, 102, 0, 0);
        rig.tick(1.5);

        rig.assertDrawnAt(body, 101, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBodyAtRestSettlesOnItsWorldMatrixAndThenCostsNothing(boolean stillWritten) {
        rig.childAt(body, 1, 0, 0);
        rig.inStep = context -> {
            if (stillWritten || context.time().stepCount() == 1) {
                rig.transforms.setPosition(body, 0.3f, 0, 0);
                rig.transforms.setRotation(body, aboutZ(33));
            }
        };
        rig.tick(1.5);
        rig.tick(0.25);
        assertThat(rig.motion.interpolation().resolvedCount()).isEqualTo(2);
        rig.tick(0.5);
        assertThat(rig.drawn(body)).isEqualTo(rig.transforms.worldMatrix(body, new Matrix4x3f()));

        rig.tick(0.25);
        assertThat(rig.motion.interpolation().resolvedCount()).isZero();
    }

    @Test
    void anEntityThatDependsOnNoBodyIsDrawnAtItsWorldMatrixWithNoWorkOfItsOwn() {
        long plain = rig.transforms.create();
        rig.tick(1);
        rig.walk(plain);
        rig.tick(1.5);

        rig.assertDrawnAt(plain, 2, 0, 0);
        assertThat(rig.motion.interpolation().resolvedCount()).isZero();
    }

    @Test
    void renderMatricesCanBeReadInBulk() {
        rig.walk(body);
        rig.tick(1.5);

        float[] matrices = new float[12];
        rig.world.chunkOf(body).read(RenderTransform.TYPE).get(rig.world.rowOf(body), 1, matrices, 0);
        assertThat(matrices).containsExactly(1, 0, 0, 0, 1, 0, 0, 0, 1, 0.5f, 0, 0);
    }

    @Test
    void withBlendingOffABodyIsDrawnAtTheLatestStep() {
        rig.walk(body);
        rig.tick(1.25);
        rig.motion.interpolation().setBlending(false);
        rig.tick(0);
        rig.assertDrawnAt(body, 1, 0, 0);
        rig.tick(1);
        rig.assertDrawnAt(body, 2, 0, 0);

        rig.motion.interpolation().setBlending(true);
        rig.tick(0);
        rig.assertDrawnAt(body, 1.25, 0, 0);
    }

    @Test
    void aBodyGoesOnBlendingWhenItsRowMoves() {
        long neighbour = rig.body();
        rig.walk(neighbour);
        rig.tick(1.25);
        rig.world.destroy(body);
        rig.tick(0.25);
        rig.assertDrawnAt(neighbour, 0.5, 0, 0);

        rig.world.add(neighbour, Smoothed.TYPE);
        rig.tick(0.25);
        rig.assertDrawnAt(neighbour, 0.75, 0, 0);
    }

    @Test
    void afterATickThatFailedTheNextOneBlendsOn() {
        AtomicBoolean broken = new AtomicBoolean(true);
        long follower = rig.transforms.create();
        ComputedTransforms.of(rig.world)
                .set(
                        follower,
                        (matrix, targets) -> {
                            // Only the render pass sees the body between two steps.
                            if (broken.get() && targets.get(0).m30() < 1) {
                                throw new IllegalStateException("broken");
                            }
                            matrix.setTranslation(targets.get(0).m30(), 1, 0);
                        },
                        body);
        rig.walk(body);
        assertThatThrownBy(() -> rig.tick(1.25))
                .isInstanceOf(SystemFailedException.class)
                .hasMessageContaining("PhysicsInterpolationSystem");

        broken.set(false);
        rig.tick(1);
        rig.assertDrawnAt(follower, 1.25, 1, 0);
    }

    @ParameterizedTest
    @CsvSource({"FIRST, false", "FIRST, true", "MIDDLE, false", "MIDDLE, true", "LAST, false", "LAST, true"})
    void aWriteOrACommandFromAnySlotOfTheStepIsBlended(Slot slot, boolean byCommand) {
        try (Rig slotted = new Rig(slot)) {
            long walker = slotted.body();
            slotted.walk(walker);
            if (byCommand) {
                slotted.inStep = context -> TransformCommands.setPosition(
                        context.commands(), walker, (float) context.time().stepCount(), 0, 0);
            }
            slotted.tick(2.25);

            slotted.assertDrawnAt(walker, 1.25, 0, 0);
        }
    }

    @ParameterizedTest
    @CsvSource({"MIDDLE, false", "MIDDLE, true", "FIRST, false", "LAST, false", "LAST, true"})
    void afterAStepThatFailedABodyRestsAtItsLatestPose(Slot slot, boolean writesFirst) {
        try (Rig failing = new Rig(slot)) {
            long walker = failing.body();
            // Snapshots of its own give the body a blend whichever slot the script is in.
            failing.tick(1);
            failing.motion.beforeStep().record(failing.world);
            failing.transforms.setPosition(walker, 1, 0, 0);
            failing.motion.afterStep().record(failing.world);
            failing.tick(0.75);
            failing.assertDrawnAt(walker, 0.75, 0, 0);

            failing.inStep = context -> {
                if (writesFirst) {
                    failing.transforms.setScale(walker, 3, 3, 3);
                }
                throw new IllegalStateException("broken");
            };
            assertThatThrownBy(() -> failing.tick(0.25)).isInstanceOf(SystemFailedException.class);
            for (int i = 0; i < 3; i++) {
                failing.tick(0.25);
                failing.assertDrawnAt(walker, 1, 0, 0);
                assertThat(failing.drawn(walker).m00()).isEqualTo(writesFirst ? 3 : 1);
            }
        }
    }

    @Test
    void withoutALoopAStepThatNeverEndsLeavesBodiesAtRestAndTheNextBlendsOn() {
        rig.walk(body);
        rig.tick(1.75);
        rig.motion.beforeStep().record(rig.world);
        rig.motion.interpolation().resolve(rig.world, 0.25f);
        rig.assertDrawnAt(body, 1, 0, 0);

        rig.tick(0.5);
        rig.assertDrawnAt(body, 1.25, 0, 0);
    }

    @Test
    void aBodyMadeBeforeAnyServiceExistsIsDrawnAtItsPose() {
        World world = new World();
        long early = world.create(LocalTransform.TYPE);
        world.write(early, LocalTransform.TYPE).setPosition(world.rowOf(early), 5, 0, 0);
        world.add(early, Interpolated.TYPE);
        assertNear(world.read(early, RenderTransform.POSE).position(world.rowOf(early), new Vector3f()), 5, 0, 0);
        new TransformSystem().resolve(world);
        new PhysicsInterpolationSystem().resolve(world, 0.5f);

        assertThat(Transforms.of(world).renderMatrix(early, new Matrix4x3f()).m30())
                .isEqualTo(5);
    }

    @Test
    void aBlendThatATransformPassEndedDoesNotComeBackUnderAPlainRenderPass() {
        long parent = rig.transforms.create();
        long carried = rig.body();
        rig.hierarchy.setParent(carried, parent);
        rig.walk(carried);
        rig.tick(2.5);
        rig.assertDrawnAt(carried, 1.5, 0, 0);

        rig.transforms.setPosition(parent, 0, 10, 0);
        rig.pass.resolve(rig.world);
        new RenderTransformSystem().resolve(rig.world);
        rig.assertDrawnAt(carried, 2, 10, 0);

        rig.tick(0);
        rig.assertDrawnAt(carried, 1.5, 10, 0);
    }
}
