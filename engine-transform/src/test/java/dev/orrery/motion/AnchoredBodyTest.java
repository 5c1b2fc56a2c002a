package dev.orrery.motion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.transform.LargeWorld;
import dev.orrery.transform.TransformCommands;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnchoredBodyTest {
    private static final double FAR = 4.5e12;

    private final Rig rig = new Rig();
    private final LargeWorld large = LargeWorld.of(rig.world);

    @AfterEach
    void close() {
        rig.close();
    }

    /** Returns a body at the far origin, which each step moves on by one. It has taken two, and alpha is a half. */
    private long walker() {
        long body = rig.world.create(Smoothed.TYPE);
        large.setAnchor(body, FAR, 0, 0);
        large.setOrigin(FAR, 0, 0);
        rig.inStep = context -> large.setWorldPosition(
                body, large.worldPosition(body, new Vector3d()).add(1, 0, 0));
        rig.tick(2.5);
        rig.assertDrawnAt(body, 1.5, 0, 0);
        return body;
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e7, FAR})
    void aBodyAtTwentyMetresASecondIsDrawnAtAnEvenPaceAcrossShifts(double start) {
        long ship = rig.body();
        large.setAnchor(ship, start, 0, 0);
        large.follow(ship);
        List<Double> shifts = new ArrayList<>();
        rig.inStep = context ->
                large.setAnchor(ship, start + 0.4 * (double) context.time().stepCount(), 0, 0);
        rig.tick(1);
        large.onOriginShift(shift -> shifts.add(shift.x()));
        Vector3d origin = new Vector3d();
        double last = 0;
        for (int tick = 0; tick < 20_000; tick++) {
            rig.tick(0.35);
            double drawn = large.origin(origin).x - start + rig.drawn(ship).m30();
            // A step is as even as the doubles that it is simulated in, and a frame as the floats near the origin.
            assertThat(drawn - last).isCloseTo(0.14, within(0.35 * Math.ulp(start) + 0.00013));
            last = drawn;
        }
        assertThat(shifts).containsExactly(1024.0, 1024.0);
    }

    @Test
    void aBodyThatStopsComesToRestAndAJumpOfTheOriginDoesNotWakeIt() {
        long body = walker();
        large.setOrigin(FAR - 100, 0, 0);
        rig.tick(0);
        rig.assertDrawnAt(body, 101.5, 0, 0);
        rig.inStep = context -> {};
        rig.tick(1);
        large.setOrigin(FAR, 0, 0);
        rig.tick(0.1);
        rig.assertDrawnAt(body, 2, 0, 0);
        rig.tick(0.1);
        assertThat(rig.motion.interpolation().resolvedCount()).isZero();
    }

    @Test
    void anAnchorThatIsSetOutsideTheStepIsDrawnAtOnce() {
        long body = walker();
        rig.tick(0, context -> large.setAnchor(body, FAR + 50, 0, 0));
        rig.assertDrawnAt(body, 50, 0, 0);
        rig.tick(1);
        rig.assertDrawnAt(body, 50.5, 0, 0);
    }

    @Test
    void aTeleportAndANewBodysFirstAnchorLeaveNoStreak() {
        long body = rig.body();
        long unplaced = rig.world.create(Interpolated.TYPE);
        large.follow(body);
        rig.tick(0.5);
        rig.inStep = context -> {
            large.setAnchor(body, FAR, 0, 0);
            Interpolated.teleport(rig.world, body);
            large.setAnchor(unplaced, FAR + 1, 0, 0);
        };
        rig.tick(1);
        rig.assertDrawnAt(body, 0, 0, 0);
        rig.assertDrawnAt(unplaced, 1, 0, 0);
    }

    @Test
    void aBlendSurvivesAMoveToAnotherChunk() {
        long body = walker();
        rig.world.add(body, ComponentType.tag("Tag"));
        rig.tick(0.25);
        rig.assertDrawnAt(body, 1.75, 0, 0);
    }

    @Test
    void aBodyBlendsFromAnEntityAnAbsolutePositionOrItsOwnAnchor() {
        long gun = walker();
        long[] bullets = {rig.body(), rig.body(), rig.body()};
        rig.inStep = context -> {
            large.setAnchor(gun, FAR + 3, 0, 0);
            Interpolated.blendFrom(rig.world, bullets[0], gun);
            Interpolated.blendFrom(context.commands(), bullets[1], new Vector3d(FAR + 4, 0, 0));
            Interpolated.blendFrom(rig.world, bullets[2], -4, 0, 0);
            for (long bullet : bullets) {
                rig.transforms.setWorldPosition(bullet, 10, 0, 0);
            }
        };
        rig.tick(1);
        rig.assertDrawnAt(bullets[0], 6, 0, 0);
        rig.assertDrawnAt(bullets[1], 7, 0, 0);
        rig.assertDrawnAt(bullets[2], 8, 0, 0);
    }

    @Test
    void aBlendGoesOnThroughDockingAndLeaving() {
        long ship = walker();
        long station = rig.transforms.create();
        large.setAnchor(station, FAR + 30, 5, 0);
        rig.hierarchy.setParentKeepingWorld(ship, station);
        rig.tick(0.25);
        rig.assertDrawnAt(ship, 1.75, 0, 0);
        rig.inStep = rig.inStep.andThen(
                context -> TransformCommands.setParentKeepingWorld(context.commands(), ship, Entity.NONE));
        rig.tick(0.5);
        rig.assertDrawnAt(ship, 2.25, 0, 0);
        rig.tick(1);
        rig.assertDrawnAt(ship, 3.25, 0, 0);
    }

    @Test
    void anAbsoluteCorrectionLeavesTheBodyDrawnWhereItWasAndThenFades() {
        long body = walker();
        rig.tick(
                0,
                context -> Smoothed.correct(context.commands(), body, new Vector3d(FAR + 2, 1, 0), new Quaternionf()));
        assertThat(large.worldPosition(body, new Vector3d())).isEqualTo(new Vector3d(FAR + 2, 1, 0));
        rig.assertDrawnAt(body, 1.5, 0, 0);
        rig.tick(5);
        rig.assertDrawnAt(body, 6.5, 0.5, 0);
        Smoothed.correct(rig.world, body, new Vector3d(FAR + 100, 0, 0), new Quaternionf());
        rig.tick(0);
        rig.assertDrawnAt(body, 100, 0, 0);
    }

    @Test
    void writeBackIsRelativeToTheOriginAndLeavesASleepingBodyAlone() {
        long truck = rig.body();
        long cargo = rig.childAt(truck, 0, 0, 0);
        long[] entities = {cargo, truck};
        float[] poses = {11.5f, 0, 0, 0, 0, 0, 1, 10.3f, 0, 0, 0, 0, 0, 1};
        PoseWriteBack writeBack = new PoseWriteBack(rig.world);
        large.setOrigin(FAR, 0, 0);
        writeBack.write(entities, poses, 2);
        rig.tick(0);
        rig.assertDrawnAt(cargo, 11.5, 0, 0);
        assertThat(rig.drawn(truck).m30()).isEqualTo(10.3f);

        large.onOriginShift(shift -> poses[7] -= (float) shift.x());
        large.setOrigin(FAR + 256, 0, 0);
        rig.tick(0);
        writeBack.write(new long[] {truck}, Arrays.copyOfRange(poses, 7, 14), 1);
        rig.tick(0);
        assertThat(rig.pass.resolvedCount()).isZero();
    }

    @Test
    void stepsSeeTheSameFloatsAtAnyFrameRateAndWithAnyNumberOfWorkers() {
        SplittableRandom jitter = new SplittableRandom(1);
        List<Object> expected = chase(0, () -> Rig.STEP_NANOS);
        assertThat(chase(0, () -> Rig.STEP_NANOS / 5)).isEqualTo(expected);
        assertThat(chase(1, () -> 8 * Rig.STEP_NANOS)).isEqualTo(expected);
        assertThat(chase(7, () -> jitter.nextLong(4 * Rig.STEP_NANOS))).isEqualTo(expected);
    }

    /** A fleet steers by world-space floats after a leader that takes the origin along every few steps. */
    private static List<Object> chase(int workers, LongSupplier tickNanos) {
        try (Rig game = new Rig(workers)) {
            LargeWorld far = LargeWorld.of(game.world);
            long[] fleet = new long[3000];
            for (int i = 0; i < fleet.length; i++) {
                fleet[i] = game.body();
                far.setAnchor(fleet[i], FAR + i, 0.1 * i, 0);
            }
            far.follow(fleet[0]);
            List<Object> seen = new ArrayList<>();
            Vector3f leader = new Vector3f();
            Vector3f own = new Vector3f();
            game.inStep = context -> {
                seen.add(far.origin(new Vector3d()));
                game.transforms.worldPosition(fleet[0], leader).add(300.7f, 0.1f, 0);
                game.transforms.setWorldPosition(fleet[0], leader);
                for (int i = 1; i < fleet.length; i++) {
                    game.transforms.setWorldPosition(
                            fleet[i],
                            game.transforms.worldPosition(fleet[i], own).lerp(leader, 0.01f));
                }
            };
            for (long left = 24 * Rig.STEP_NANOS + Rig.STEP_NANOS / 3; left > 0; ) {
                long nanos = Math.min(left, tickNanos.getAsLong());
                game.loop.tick(nanos);
                left -= nanos;
            }
            assertThat(seen.stream().distinct()).hasSizeGreaterThan(4);
            for (long ship : fleet) {
                seen.add(game.drawn(ship));
            }
            return seen;
        }
    }
}
